/* Systems of inequalities whose lattices are too large to build. */
#pragma once

#include "formats/reader.h"
#include "geometry/hull/system.h"

/* Gives the options' bounds their rows, if they are to stand in place of the lattice. Otherwise it
 * refuses a system that is sure to pass the limit on elements, and warns of one that may. */
bool oversize_check(const Reader *reader, const System *system);
