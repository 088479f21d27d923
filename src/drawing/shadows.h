/* Darkens the hollows of solids. shaders/host/fragment.glsl does the same. */
#pragma once

#include "base/processor.h"
#include "drawing/drawing.h"

/* Fills in the drawing's shadows, if any of its batches has them. */
bool shadows_cast(Drawing *drawing);

/* The share of the light that reaches a point which lies so far behind the blurred depth. */
static inline float shadows_light(const Shadows *shadows, float behind) {
    const float excess = at_least(behind * shadows->strength - 0.03F, 0);
    return 1 - 0.5F * excess / (1 + excess);
}

/* At a place in pixels. */
float shadows_depth_at(const Shadows *shadows, float x, float y);

/* The same at the centres of a row's pixels, from column `from` up to `to`. `row` is the whole row,
 * and may be written for LANES places past `to`. */
void shadows_fill_row(const Shadows *shadows, int y, int from, int to, float *row);
