/* One triangle of a drawing, set up to give its depth and colour at any place on the screen. */
#pragma once

#include "render/image.h"
#include "render/light.h"

typedef struct {
    const Drawing *drawing;
    const Batch *batch;
    const Triangle *source;
    const ScreenPoint *corners[3];
    float shares[2][2]; /* of corners 1 and 2, for each pixel across and down from corner 0 */
    float depth_slope[2];
    bool is_plain; /* all of one colour, which is `plain` */
    Float4 plain;
} ScreenTriangle;

/* False if the triangle has no area. Sets up only the geometry. */
bool screen_triangle_place(ScreenTriangle *triangle, const Drawing *drawing, const Batch *batch,
                           uint32_t index);

/* Sets up the rest, for screen_triangle_color. */
void screen_triangle_paint(ScreenTriangle *triangle);

/* `reach` pushes the triangle back by its change of depth over that many pixels. */
static inline float screen_triangle_depth(const ScreenTriangle *triangle, float x, float y,
                                          float reach) {
    const ScreenPoint *first = triangle->corners[0];
    const float push =
        FACE_BIAS + LAYER_BIAS / FACE_LAYERS * (float)(triangle->source->face % FACE_LAYERS) +
        reach * MAX(fabsf(triangle->depth_slope[0]), fabsf(triangle->depth_slope[1]));
    return first->depth + push + (x - first->x) * triangle->depth_slope[0] +
           (y - first->y) * triangle->depth_slope[1];
}

/* Lit, and not premultiplied. */
Float4 screen_triangle_color(const ScreenTriangle *triangle, float x, float y);
