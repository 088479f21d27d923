/* Renders a drawing's batches. */
#pragma once

#include "render/gl/device.h"

/* Renders a step that is a drawing. */
bool device_draw(GlRenderer *gl, const Plan *plan, const Step *step, Error *error);
