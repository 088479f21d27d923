/* What is to be drawn: segments and triangles on points that are still in the shape's own frame. */
#pragma once

#include "base/intern.h"
#include "scene/rig.h"

/* A vertex is a segment whose ends are one point. */
typedef struct {
    uint32_t ends[2];
    PackedColor color;
    uint32_t cell;
} Segment;

typedef struct {
    uint32_t corners[3];
    PackedColor color;
    uint32_t cell;
    uint32_t face;
} Triangle;

typedef ARRAY(Segment) Segments;
typedef ARRAY(Triangle) Triangles;

typedef enum {
    FACE_EDGES,
    LOOSE_EDGES,
    EDGE_VERTICES,
    LOOSE_VERTICES,
    GHOST_EDGES,
    SEAMS, /* where faces pass through each other */
    SEGMENT_KINDS
} SegmentKind;

/* All zeros is empty. */
typedef struct {
    int dimension;
    int stride; /* a point's coordinates are followed by its paint, if the shape has any */
    size_t point_count;
    Doubles points;
    Segments segments[SEGMENT_KINDS];
    Triangles triangles;
    uint64_t revision; /* rises with each rebuilding, so that a renderer can keep its copy */
} Figure;

static inline Cloud figure_cloud(const Figure *figure) {
    return (Cloud){figure->points.items, figure->point_count, figure->dimension, figure->stride};
}

static inline const double *figure_point(const Figure *figure, size_t index) {
    return figure->points.items + index * (size_t)figure->stride;
}

void figure_reset(Figure *figure, int dimension, int stride);
void figure_free(Figure *figure);

/* Room for one more point, whose index is then `point_count - 1`; NULL when memory runs out. */
double *figure_add_point(Figure *figure);

/* Adds the point a share `t` of the way between two others. */
bool figure_add_between(Figure *figure, uint32_t from, uint32_t to, double t, uint32_t *index);

/* Makes figures from figures. All zeros is ready for use; a result lasts until the next call. */
typedef struct {
    Figure results[2];
    HashTable known;
    Sets recipes; /* of each new point, so that neighbours share it */
} Reshaper;

void reshaper_free(Reshaper *reshaper);

/* Cuts away what is on the negative side of any plane. `figure` stays as it is if that is nothing.
 */
bool reshaper_clip(Reshaper *reshaper, const Figure **figure, const Form *planes, int count);

/* Subdivides the figure and pushes it onto the sphere. */
bool reshaper_bend(Reshaper *reshaper, const Figure **figure, const Sphere *sphere);
