/* Meshes the solutions of k equations on a grid of n dimensions, as a welded lattice of rank n - k.
 */
#pragma once

#include "base/observer.h"
#include "geometry/lattice.h"
#include "meshing/grid.h"

/* The mesh is empty if the equations never pass through zero together. */
bool mesh_grid(Lattice *mesh, Grid *grid, const Observer *observer, Error *error);
