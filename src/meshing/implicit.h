/* Meshes the solutions of k equations in n unknowns, as a welded lattice of rank n - k. */
#pragma once

#include "base/observer.h"
#include "meshing/equations.h"
#include "shape/unbuilt.h"
#include "values/box.h"
#include "values/clock.h"

typedef struct {
    const char *equations[MAX_EQUATIONS + 1]; /* ends with NULL */
    bool is_complex;                          /* there is one equation, in z and w */
    Box box;            /* with no ranges, one that holds a bounded surface is found */
    bool is_grid_given; /* or else it may be refined where a bounded surface is thin */
    int grid_count;     /* 1, or one for each axis */
    uint32_t grid[MAX_DIMENSION];
    Clock clock;       /* for the numbers in the formulas that move */
    bool may_be_empty; /* as a frame of a film may */
    int cut_count;     /* of which all may be made before it is meshed */
} Implicit;

/* Fills the mesh, unless that would be large and is only to be cut. Then it gets just its
 * dimension, and the shape gets a definition and an outline. */
bool implicit_open(Lattice *mesh, Definition **definition, MeshOutline *outline,
                   const Implicit *implicit, const Observer *observer, Error *error);
