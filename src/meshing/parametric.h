/* Meshes a formula for each axis, in one to three of the parameters u, v and w. */
#pragma once

#include "meshing/implicit.h"

/* Takes the ranges and the grid from `extent`, and not its equations. */
bool parametric_build(Lattice *mesh, const char *formulas, const Implicit *extent,
                      const Observer *observer, Error *error);
