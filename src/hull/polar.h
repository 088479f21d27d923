/* Rounded inequalities as rounded points. Seen from a point inside, each inequality is a point of
 * the polar polytope, and each facet of their hull is a vertex. */
#pragma once

#include "hull/system.h"

/* All zeros is ready for polar_build. */
typedef struct {
    bool exists; /* false unless the polyhedron is bounded and has an inside */
    int dimension;
    Vector center;
    Vector scales;  /* of the axes of the points, which are all about 1 wide */
    Doubles points; /* one for each row */
    Vector doubts;  /* of their coordinates */
    Doubles scratch;
} Polar;

static inline Cloud polar_cloud(const Polar *polar) {
    const int n = polar->dimension;
    return (Cloud){polar->points.items, polar->points.count / (size_t)n, n, n};
}

/* The system must have doubts, and no equations. */
bool polar_build(Polar *polar, const System *system);
void polar_free(Polar *polar);

/* The point at which the rows of a facet come nearest to meeting. */
bool polar_find_vertex(Polar *polar, Span rows, double *vertex);
