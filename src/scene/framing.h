/* Fits the automatic 3-D camera to a shot, once for all its frames, so the scale never pumps. */
#pragma once

#include "scene/stage.h"

/* Sets the shot's framing. `stage` is only scratch. */
bool framing_fit(Shot *shot, Stage *stage, Error *error);
