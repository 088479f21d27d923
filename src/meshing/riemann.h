/* What the mesh of a complex curve needs beyond being cut out of a grid. */
#pragma once

#include "geometry/lattice.h"
#include "meshing/equations.h"

/* Drops the faces that stand for a pole, names the axes, and paints the sheets. `cell` is the
 * length of the diagonal of a cell of the grid. */
bool riemann_finish(Lattice *mesh, const Equations *equations, double cell);
