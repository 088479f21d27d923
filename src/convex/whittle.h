/* A convex polytope of few dimensions, kept as its vertices and edges, and cut down one halfspace
 * at a time. This is the double description method, in which a vertex near a plane lies in it. */
#pragma once

#include "base/sets.h"
#include "geometry/vector.h"

typedef struct {
    Indices planes; /* that it lies in, numbered as they came */
    Indices neighbours;
    bool is_gone;
    uint32_t heir;    /* once it is gone, a vertex that was near it */
    uint32_t visited; /* the number of the last plane whose cut reached it */
    double height;    /* above that plane */
    Vector point;
} WhittleVertex;

/* All zeros is ready for whittle_begin. It keeps its buffers. */
typedef struct {
    int dimension;
    ARRAY(WhittleVertex) vertices; /* those from `vertex_count` on are spare */
    uint32_t vertex_count, plane_count;
    uint32_t any;   /* a vertex that is there, or NO_INDEX once nothing is left */
    bool is_broken; /* vertices near some planes left edges that no polytope has */
    Indices hints, reached, rim, common;
} Whittle;

/* Starts with a simplex that holds the ball of that radius about the origin. Its sides are the
 * first planes. */
bool whittle_begin(Whittle *whittle, int dimension, double radius);

/* Keeps what obeys a row: its normal, and then its level. `touches` becomes whether the plane meets
 * what was there, and only then does it take the next number. */
bool whittle_cut(Whittle *whittle, const double *row, double tolerance, bool *touches);

/* From the origin to the farthest vertex. */
double whittle_radius(const Whittle *whittle);

void whittle_free(Whittle *whittle);
