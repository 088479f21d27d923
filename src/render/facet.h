/* One triangle of a drawing, set up to give its depth and colour at any place on the screen. */
#pragma once

#include "render/image.h"
#include "render/light.h"

typedef struct {
    const Drawing *drawing;
    const Batch *batch;
    const Triangle *triangle;
    const Image *texture; /* may be NULL */
    const Projected *corners[3];
    float shares[2][2]; /* of corners 1 and 2, for each pixel across and down from corner 0 */
    float depth_slope[2];
    bool is_plain; /* all of one colour, which is `plain` */
    Float4 plain;
} Facet;

/* False if the triangle has no area. Sets up only the geometry. */
bool facet_place(Facet *facet, const Drawing *drawing, const Batch *batch, uint32_t index);

/* Sets up the rest, for facet_color. */
void facet_paint(Facet *facet, const Image *texture);

/* `reach` pushes the triangle back by its change of depth over that many pixels. */
static inline float facet_depth(const Facet *facet, float x, float y, float reach) {
    const Projected *first = facet->corners[0];
    const float push = FACE_BIAS +
                       LAYER_BIAS / FACE_LAYERS * (float)(facet->triangle->face % FACE_LAYERS) +
                       reach * MAX(fabsf(facet->depth_slope[0]), fabsf(facet->depth_slope[1]));
    return first->depth + push + (x - first->x) * facet->depth_slope[0] +
           (y - first->y) * facet->depth_slope[1];
}

/* Lit, and not premultiplied. */
Float4 facet_color(const Facet *facet, float x, float y);
