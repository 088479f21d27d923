/* Gives a piece of a surface that is small beside the rest a grid of its own. */
#pragma once

#include "base/observer.h"
#include "geometry/lattice.h"
#include "meshing/grid.h"

/* `seeds` are solutions. Each piece that holds one, and that the grid's mesh lacks or has only a
 * few cells for, is meshed afresh with `cells` along each axis. `is_mended` becomes true if any is.
 */
bool mesh_mend_pieces(Lattice *mesh, const Grid *grid, Cloud seeds, uint32_t cells, bool *is_mended,
                      Error *error);
