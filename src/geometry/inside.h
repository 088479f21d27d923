/* Point location in flat elements of any rank and shape, counted modulo 2. The cost grows with the
 * factorial of the rank, so these serve only the rare non-convex cases. */
#pragma once

#include "geometry/lattice.h"

/* Whether `point` is in the region bounded by `cycle`, a closed set of elements of `rank`. */
bool cycle_encloses(const Lattice *lattice, int rank, Span cycle, const double *point);

/* The same for many points at once, in little more time than for one. */
bool cycle_encloses_each(const Lattice *lattice, int rank, Span cycle, Cloud points, Bytes *inside);

/* Each point lies in one of the cycle's own elements, which `holders` names. Tells whether the
 * region goes on just beyond it, as seen from `viewpoint`, which this chooses. */
bool cycle_encloses_beyond(const Lattice *lattice, int rank, Span cycle, Cloud points,
                           const uint32_t *holders, double *viewpoint, Bytes *inside);

/* Finds a point inside an element, in general position. False if the element has no inside. */
bool element_inner_point(const Lattice *lattice, int rank, uint32_t element, double *point);
