/* An unbounded convex shape as points, rays and lines, read off a lattice that was clipped beyond
 * all its vertices. */
#pragma once

#include "geometry/lattice.h"

/* All zeros is empty. A direction is two vertices: the one that it leaves, and the one it goes to.
 */
typedef struct {
    Indices points;
    Indices rays, lines;
} Generators;

/* With no openings, the points are all its vertices. */
bool generators_find(Generators *generators, const Lattice *lattice);
void generators_free(Generators *generators);
