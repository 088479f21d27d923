/* A few rows of the picture, small enough to stay in the cache while everything in them is drawn.
 */
#pragma once

#include "render/image.h"
#include "render/light.h"

enum { BAND_ROWS = 16 };

/* A pixel that a tube partly covers. */
typedef struct {
    uint32_t at; /* from the start of the band */
    PackedColor color;
    float coverage, depth;
} Rim;

typedef struct {
    const Drawing *drawing;
    DepthMap depth_map;
    Image *image;
    int top, bottom; /* the rows from `top` up to, but not including, `bottom` */
    int samples;
    Floats depths;          /* a row of the picture's width for each sample of each row */
    Indices owners;         /* likewise, the triangle seen at each sample */
    ARRAY(Float4) veil;     /* for each pixel */
    int veil_from, veil_to; /* the columns in which it is not empty */
    ARRAY(Rim) rims;
} Band;

static inline size_t band_offset(const Band *band, int y, int sample) {
    return (size_t)((y - band->top) * band->samples + sample) * (size_t)band->drawing->width;
}

/* Lays `color`, whose alpha is ignored, over a pixel. */
static inline void blend_pixel(PackedColor *pixel, Float4 color, float alpha) {
    const Float4 below = float4_from_color(*pixel);
    color[3] = 1;
    *pixel = float4_to_color(below + (color - below) * alpha);
}

/* The first whole number at or above `value`, within `low` to `high`. */
static inline int ceiling_within(double value, int low, int high) {
    const double held = CLAMP(value, low, high);
    return (int)held + ((int)held < held);
}

/* Each draws those of a batch's primitives that `items` lists. */
void band_draw_triangles(Band *band, const Batch *batch, Span items);
bool band_draw_strokes(Band *band, const Batch *batch, Span items);

/* Lays over the picture what the batches of veils have added up, if anything. */
void band_apply_veil(Band *band);

/* How far from its axis on the screen a segment of this batch can touch a pixel's centre. */
float segment_reach(const Drawing *drawing, const Batch *batch, const Segment *segment);
