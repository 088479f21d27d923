/* Convex polytopes with their true faces, from points or from which points lie on which facets. */
#pragma once

#include "geometry/lattice.h"

/* The hull of the vertices of `points`, within their affine span. Points that repeat or lie inside
 * are dropped, and facets that are flat within the points' tolerance are one facet. */
bool hull_of_points(Lattice *hull, const Lattice *points, Error *error);

/* The same, with a tolerance of the caller's. */
bool hull_within(Lattice *hull, const Lattice *points, double tolerance, Error *error);

/* The polytope whose supporting hyperplanes hold the sets of points `supports`. These must include
 * every facet, and may include other faces. */
bool hull_from_supports(Lattice *hull, const Lattice *points, const Sets *supports, Error *error);
