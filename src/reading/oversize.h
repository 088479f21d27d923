/* Convex shapes whose lattices are too large to build. */
#pragma once

#include "hull/system.h"
#include "reading/reader.h"

/* With fewer, a shape of that dimension cannot be cut by its inequalities. */
int oversize_fewest_cuts(int dimension);

typedef struct {
    char text[80];
} CutAdvice;

/* The end of a message, which says how many cuts would do. */
CutAdvice oversize_advise(int dimension);

/* Gives the options' bounds their rows, if they are to stand in place of the lattice. Otherwise it
 * refuses a system that is sure to pass the limit on elements, and warns of one that may. */
bool oversize_check(const Reader *reader, const System *system);
