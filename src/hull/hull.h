/* Convex polytopes with their true faces. The numbers as written are the truth, unless allowing for
 * their rounding plainly explains them better. docs/architecture.md describes the method. */
#pragma once

#include "base/observer.h"
#include "geometry/incidence.h"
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
