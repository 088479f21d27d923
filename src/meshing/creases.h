/* A grid cuts across the creases of a surface, and leaves them ragged. */
#pragma once

#include "geometry/lattice.h"
#include "meshing/grid.h"

/* Moves vertices onto the creases, until no face lies across one. It serves the mesh of one
 * equation.
 */
bool mesh_sharpen_creases(Lattice *mesh, const Grid *grid);
