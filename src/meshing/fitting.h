/* Chooses the box and the grid for some equations, and checks that their mesh stays within it. */
#pragma once

#include "meshing/grid.h"
#include "meshing/implicit.h"
#include "meshing/zeros.h"

enum { MOST_ENLARGEMENTS = 4 };

typedef struct {
    const Implicit *implicit;
    Equations equations;
    Zeros zeros; /* surveyed only if no box is given */
    Box box;
    Grid grid;
    bool is_too_thin, is_cut_first;
    uint64_t walls_met;
    const Observer *observer;
    Error *error;
} ImplicitMaker;

/* Finds roughly where the solutions lie, and a box for them. */
bool fitting_survey(ImplicitMaker *job);

bool fitting_lay_grid(ImplicitMaker *job);

/* The first keeps to the box. The second enlarges it round a bounded surface, and gives small
 * pieces grids of their own. */
bool fitting_mesh_box(ImplicitMaker *job, Lattice *mesh);
bool fitting_mesh(ImplicitMaker *job, Lattice *mesh);

void fitting_free(ImplicitMaker *job);
