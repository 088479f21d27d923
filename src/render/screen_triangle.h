/* One triangle of a drawing, set up to give its depth and colour at any place on the screen. */
#pragma once

#include "render/image.h"
#include "render/light.h"
#include "render/places.h"

typedef struct {
    const Drawing *drawing;
    const Batch *batch;
    const Triangle *source;
    const ScreenPoint *corners[3];
    float shares[2][2]; /* of corners 1 and 2, for each pixel across and down from corner 0 */
    float depth_slope[2];
} ScreenTriangle;

/* False if the triangle has no area. */
bool screen_triangle_place(ScreenTriangle *triangle, const Drawing *drawing, const Batch *batch,
                           uint32_t index);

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

/* Red, green, blue and alpha at each place of a list. */
typedef struct {
    float channels[4][LIST_ROOM];
} Colors;

/* The colours are lit, and not premultiplied. If the batch has shadows, `blurred` holds their depth
 * at each place. */
void screen_triangle_shade(const ScreenTriangle *triangle, const Places *places,
                           const float *blurred, Colors *colors);
