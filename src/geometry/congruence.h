/* Sorts the elements of a rank into types, congruent elements sharing one. They are told apart by
 * their counts, edge lengths and moments, which no motion or mirror changes. */
#pragma once

#include "geometry/lattice.h"

typedef struct {
    size_t members, vertex_count, facet_count;
} CellType;

typedef struct {
    ARRAY(CellType) types; /* the commonest first */
    Indices type_of;       /* for each element */
} CellTypes;

bool cell_types_find(CellTypes *types, const Lattice *lattice, int rank, double tolerance);
void cell_types_free(CellTypes *types);
