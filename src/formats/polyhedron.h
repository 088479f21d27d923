/* Convex polyhedra given by inequalities or by generators, solved in exact rationals by cddlib. */
#pragma once

#include "formats/format.h"

#include <gmp.h>

typedef struct {
    bool generators; /* rows are points (1, ...) and rays (0, ...), not inequalities */
    int dimension;   /* a row has one number more */
    ARRAY(__mpq_struct) numbers;
    Indices linear;  /* the rows, from 1, that are equations or whole lines */
    double rounding; /* as a Lattice's */
} Polyhedron;

void polyhedron_free(Polyhedron *polyhedron);

/* An unbounded one is clipped to `box`, or with no ranges there to a box around its vertices, which
 * `box` then becomes. `clipped` says whether that happened. An empty one gives an empty lattice. */
bool polyhedron_to_lattice(const Polyhedron *polyhedron, Box *box, Lattice *lattice, bool *clipped,
                           Error *error);
