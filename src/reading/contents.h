/* What a file holds, as it holds it. No hull is taken until a lattice is asked for. */
#pragma once

#include "hull/polyhedron.h"

typedef enum { HOLDS_LATTICE, HOLDS_POINTS, HOLDS_INEQUALITIES, HOLDS_GENERATORS } ContentKind;

/* All zeros is empty. */
typedef struct {
    ContentKind kind;
    Text name; /* for messages */
    /* The shape, or the points whose hull it is. Beside a system, it has no vertices, but still the
     * dimension, the rounding and the traits. */
    Lattice lattice;
    Fractions fractions; /* go with those points */
    System system; /* as polyhedron_from_inequalities or polyhedron_from_generators takes it */
} Contents;

void contents_free(Contents *contents);

/* Fills an empty lattice, and warns if the shape is empty. */
bool contents_build(Lattice *lattice, const Contents *contents, Clipping *clipping, Error *error);
