#include "geometry/census.h"

Census census_of(const Lattice *lattice) {
    Census census = {.dimension = lattice->dimension, .rank = lattice_rank(lattice)};
    for (int rank = 0; rank < RANK_COUNT; rank++)
        census.counts[rank] = (double)lattice_count(lattice, rank);
    return census;
}

double census_total(const Census *census) {
    double total = 0;
    for (int rank = 0; rank < RANK_COUNT; rank++)
        total += census->counts[rank];
    return total;
}

bool census_check(const Census *census, Error *error) {
    if (census->dimension > MAX_DIMENSION)
        return FAIL(error, "it would have %d dimensions, past the limit of %d", census->dimension,
                    MAX_DIMENSION);
    const double total = census_total(census);
    if (total <= MAX_ELEMENTS)
        return true;
    error_set(error, false, "it would have at least %.3g elements, past the limit of 100 million",
              total);
    error->cause = TOO_LARGE;
    return false;
}
