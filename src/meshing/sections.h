/* Cuts an implicit shape before it is meshed, by substituting the flat of the cuts in its
 * equations. */
#pragma once

#include "meshing/grid.h"
#include "meshing/zeros.h"
#include "shape/unbuilt.h"

/* Takes the equations over. Each section is meshed as finely as the grid would mesh the whole, and
 * within its box. `zeros` have points if they were surveyed. */
Definition *implicit_define(Equations *equations, const Grid *grid, const Zeros *zeros,
                            MeshOutline *outline);
