/* Meshes the solutions of k equations in n unknowns, as a welded lattice of rank n - k. */
#pragma once

#include "base/observer.h"
#include "geometry/lattice.h"
#include "meshing/equations.h"
#include "values/box.h"

typedef struct {
    const char *equations[MAX_EQUATIONS + 1]; /* ends with NULL */
    bool is_complex;                          /* there is one equation, in z and w */
    Box box;            /* with no ranges, one that holds a bounded surface is found */
    bool is_grid_given; /* or else it may be refined where a bounded surface is thin */
    int grid_count;     /* 1, or one for each axis */
    uint32_t grid[MAX_DIMENSION];
} Implicit;

bool implicit_build(Lattice *mesh, const Implicit *implicit, const Observer *observer,
                    Error *error);
