/* Places and fits the automatic cameras of an animation, once for all its frames. */
#pragma once

#include "drawing/sampler.h"

bool framing_fit(Framing *framing, const FramingRequest *request, Error *error);
