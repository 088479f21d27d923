/* Puts the edges of a face in cyclic order. */
#pragma once

#include "geometry/lattice.h"

/* All zeros is ready for use. */
typedef struct {
    Sets loops; /* the result: the vertices of each closed walk */
    Indices latest, earlier;
    Bytes walked;
} Loops;

bool loops_trace(Loops *loops, const Lattice *lattice, uint32_t face);
void loops_free(Loops *loops);
