/* Cuts a shape that is known by its inequalities, by restricting them to the flat that the cuts
 * leave. Only the polytope that they bound there is ever built. */
#pragma once

#include "convex/bounds.h"
#include "geometry/cutter.h"
#include "geometry/precision.h"

typedef struct {
    const Bounds *bounds;
    const Allowance *allowance;
    const Form *planes; /* none of which is parallel to those before it */
    int plane_count;
} Restriction;

/* Keeps its buffers between calls, so use one per thread. */
typedef struct Restrictor Restrictor;

Restrictor *restrictor_create(void);
void restrictor_free(Restrictor *restrictor);

/* Replaces the section's lattice and rows. At most MOST_BOUNDED_SECTION dimensions may be left. */
bool restrictor_cut(Restrictor *restrictor, const Restriction *restriction, CutResult *section,
                    Error *error);

/* The values of a function on the section, which may have any dimension. */
bool restrictor_find_range(Restrictor *restrictor, const Restriction *restriction, const Form *form,
                           Interval *range, Error *error);
