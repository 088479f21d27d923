/* Makes every rank of a lattice from simplices that are given by their vertices. */
#pragma once

#include "geometry/builder.h"

/* Set `builder`, whose lattice has its vertices and no more, with the rest all zeros. */
typedef struct {
    Builder *builder;
    Sets corners[RANK_COUNT]; /* of each element */
    HashTable known[RANK_COUNT];
} Simplices;

/* Adds a simplex and those of its faces that are new. Sorts `corners`. */
bool simplices_add(Simplices *simplices, Indices *corners, Error *error);
void simplices_free(Simplices *simplices);
