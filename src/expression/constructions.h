/* Products, cones and duals of lattices. Each result goes into an empty lattice. Those with a
 * `top_rank` build no higher, and need no higher ranks of their operands. */
#pragma once

#include "geometry/census.h"

Census product_census(const Census *a, const Census *b, int top_rank);
bool product_build(Lattice *product, const Lattice *a, const Lattice *b, int top_rank,
                   Error *error);

/* The product with a segment as long as the base's mean edge. */
bool prism_build(Lattice *prism, const Lattice *base, int top_rank, Error *error);

/* A pyramid has one apex and a bipyramid two, on a new last axis. The new edges are as long as the
 * base's mean edge if they can be. A bipyramid needs its base whole. */
Census cone_census(const Census *base, int apexes, int top_rank);
bool cone_build(Lattice *cone, const Lattice *base, int apexes, int top_rank, Error *error);

/* The base lies at `floor` on that axis, so that the mean of the vertices is at 0, and an apex so
 * far from it. The base has that radius, mean edge and count of vertices. */
typedef struct {
    double floor, apex;
} ConeHeights;

ConeHeights cone_heights(double radius, double edge, double vertex_count, int apexes);

/* The polar reciprocal about the mean of the vertices, scaled so that its mean edge is 1. */
bool dual_build(Lattice *dual, const Lattice *shape, Error *error);

/* The same about the origin, which must be inside, and not scaled. */
bool polar_dual_build(Lattice *polar, const Lattice *shape, Error *error);

#define POLAR_NEEDS_ORIGIN                                                                         \
    "polar() needs the origin inside the shape; move() it there, or take dual(), which is about "  \
    "its centre"
