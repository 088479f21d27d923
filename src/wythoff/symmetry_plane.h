/* Finds the Coxeter plane of a polytope that came with no diagram. */
#pragma once

#include "geometry/lattice.h"

/* In a uniform polytope, the hyperplane that halves an edge is a mirror. If such mirrors make one
 * of the groups A, D and E, the lattice gets that group's plane. False when memory runs out. */
bool lattice_find_coxeter_plane(Lattice *lattice);
