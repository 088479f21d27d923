/* Works out exactly what a drawing's triangles hide, of segments and of one another. */
#pragma once

#include "render/facet.h"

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
    ARRAY(Facet) facets; /* in the order that they are painted */
    Sets grid;           /* the facets that may touch each square of the picture */
    Indices nearby;
} Occluders;

/* Orders the batch's triangles from far to near, those of one face together. */
bool occluders_build(Occluders *occluders, const Drawing *drawing, const Batch *batch);
void occluders_free(Occluders *occluders);

/* The stretches of a segment, as shares of its length on the screen, that are behind a triangle. */
bool occluders_hide_segment(Occluders *occluders, const Projected *a, const Projected *b,
                            Intervals *hidden);

/* The pieces of a facet that no facet before `limit` in the order lies in front of. */
bool occluders_trim_facet(Occluders *occluders, size_t facet, size_t limit, Polygons *pieces);
