/* How many elements a shape has or would have, so that one too large is refused before any work. */
#pragma once

#include "geometry/lattice.h"

typedef struct {
    int dimension;
    int rank;                  /* of the whole shape, however few ranks were counted */
    double counts[RANK_COUNT]; /* exact, or at least enough to show that a limit is passed */
} Census;

Census census_of(const Lattice *lattice);
double census_total(const Census *census);

/* The cause of the Error when it is past the limit on elements. */
enum { TOO_LARGE = 100 };

bool census_check(const Census *census, Error *error);
