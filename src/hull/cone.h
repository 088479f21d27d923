/* The exact facets of the cone that some rows span. For points they are the facets of the hull, and
 * for inequalities the vertices and rays of the polyhedron. */
#pragma once

#include "base/observer.h"
#include "hull/sides.h"

/* All zeros is ready for cone_find_facets. */
typedef struct {
    /* For each facet, rows that lie in it. A row that adds nothing to the cone may be missing. */
    Sets supports;
    Sets neighbours; /* for each facet, those that it shares a ridge with */
    Indices planes;  /* for each facet, its hyperplane in `sides` */
    Sides sides;
} Cone;

bool cone_find_facets(Cone *cone, const Rows *rows, const Observer *observer, Error *error);
void cone_free(Cone *cone);

/* Its product with every row is at most 0, and is 0 for those in the facet. */
static inline mpz_srcptr cone_normal(Cone *cone, size_t facet) {
    return sides_exact_normal(&cone->sides, cone->planes.items[facet],
                              sets_get(&cone->supports, facet));
}
