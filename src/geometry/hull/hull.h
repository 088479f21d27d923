/* Convex polytopes with their true faces. The numbers as written are the truth, unless allowing for
 * their rounding plainly explains them better. docs/architecture.md describes the method. */
#pragma once

#include "base/observer.h"
#include "geometry/precision.h"
#include "values/rational.h"
#include "values/units.h"

/* All zeros suits a lattice that says all there is to say. */
typedef struct {
    PrecisionKind precision;
    const Fractions *fractions; /* the coordinates that their doubles only approach; may be NULL */
    /* Units coarser than the points' own, to which they may have been rounded before they were
     * printed. If those explain the points, the hull takes them. May be NULL. */
    const double *suspected_rounding;
    const Observer *observer;
} HullOptions;

/* The hull of the vertices of `points`, within their affine span. Points that repeat or lie inside
 * are dropped, and the others keep their order. */
bool hull_of_points(Lattice *hull, const Lattice *points, const HullOptions *options, Error *error);

/* The polytope whose supporting hyperplanes hold the sets of points `supports`. These must include
 * every facet, and may include other faces. If they do not fit together as the faces of a polytope
 * do, `is_polytope` becomes false, and `hull` is of no use. */
bool hull_from_supports(Lattice *hull, const Lattice *points, const Sets *supports,
                        bool *is_polytope, Error *error);
