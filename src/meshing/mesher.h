/* Meshes the solutions of k equations on a grid of n dimensions, as a welded lattice of rank n - k.
 */
#pragma once

#include "base/observer.h"
#include "geometry/lattice.h"
#include "meshing/grid.h"

/* About how many elements it would take, from a look at a coarser grid; or 0 if they are sure to be
 * fewer than `least`. The grid need not be prepared. */
bool mesh_estimate(const Grid *grid, double least, double *elements, Error *error);

/* The mesh is empty if the equations never pass through zero together. One that would be past the
 * limit is refused before the work. */
bool mesh_grid(Lattice *mesh, Grid *grid, const Observer *observer, Error *error);
