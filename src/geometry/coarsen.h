/* A stand-in for a large mesh, by the vertex clustering of Rossignac and Borrel. */
#pragma once

#include "geometry/lattice.h"

/* Merges the vertices within each cube of a grid with that side. Every element maps to the sum
 * modulo 2 of its facets' images, so the result closes, and has a border only where the mesh does.
 */
bool lattice_coarsen(Lattice *coarse, const Lattice *fine, double side);
