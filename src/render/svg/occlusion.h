/* Works out exactly what a drawing's triangles hide, of segments and of one another. */
#pragma once

#include "render/screen_triangle.h"

enum { MAX_CORNERS = 24, GRID_SIDE = 64 };

/* Convex, on the screen. */
typedef struct {
    int count;
    double corners[MAX_CORNERS][2];
} Polygon;

typedef ARRAY(Polygon) Polygons;
typedef ARRAY(Interval) Intervals;

/* The function a x + b y + c on the screen. */
typedef struct {
    double a, b, c;
} Ramp;

/* Keeps the part where the ramp is not negative. */
void polygon_clip(Polygon *polygon, Ramp ramp);

/* All zeros holds no triangles. */
typedef struct {
    const Drawing *drawing;
    ARRAY(ScreenTriangle) triangles; /* in the order that they are painted */
    Sets grid;                       /* the triangles that may touch each square of the picture */
    Indices nearby;
} Occluders;

/* Orders the batch's triangles from far to near, those of one face together. */
bool occluders_build(Occluders *occluders, const Drawing *drawing, const Batch *batch);
void occluders_free(Occluders *occluders);

/* The stretches of a segment, as shares of its length on the screen, that are behind a triangle. */
bool occluders_hide_segment(Occluders *occluders, const ScreenPoint *a, const ScreenPoint *b,
                            Intervals *hidden);

/* The pieces of a triangle that no triangle before `limit` in the order lies in front of. */
bool occluders_trim_triangle(Occluders *occluders, size_t triangle, size_t limit, Polygons *pieces);
