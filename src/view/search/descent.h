/* Improves a few numbers by trial and error. The trials are always the same ones. */
#pragma once

#include "geometry/vector.h"

enum { MOST_UNKNOWNS = 3 * MAX_DIMENSION };

/* Views that symmetry makes equal differ by less than this, and the first of them is taken, so that
 * the last bits of a number never decide. */
#define CLEARLY_BETTER 1e-6

typedef struct {
    double (*cost)(void *context, const double *unknowns);
    void *context;
    int count;
    double step; /* the size of the first changes */
    int trials;
} Search;

/* Returns the cost of the numbers that it leaves. */
double search_descend(const Search *search, double *unknowns);

/* A fixed number from -1 to 1 for each index, with no pattern among them. */
double search_noise(size_t index);
