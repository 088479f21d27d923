#include "view/search/descent.h"

#include "base/intern.h"

#include <assert.h>

double search_noise(size_t index) {
    return (double)(hash_mix(hash_mix(1, index + 2), 3) >> 11) / 0x1p52 - 1;
}

/* Rechenberg's rule: the step grows with each success and shrinks with each failure, so that about
 * one trial in five succeeds. */
double search_descend(const Search *search, double *unknowns) {
    assert(search->count <= MOST_UNKNOWNS);
    double best = search->cost(search->context, unknowns), step = search->step;
    size_t drawn = 0;
    for (int trial = 0; trial < search->trials && best > CLEARLY_BETTER; trial++) {
        double tried[MOST_UNKNOWNS];
        for (int i = 0; i < search->count; i++)
            tried[i] = unknowns[i] + step * search_noise(drawn++);
        const double cost = search->cost(search->context, tried);
        if (cost < best - CLEARLY_BETTER) {
            best = cost;
            vector_copy(unknowns, tried, search->count);
            step = fmin(1.4 * step, search->step);
        } else {
            step = fmax(0.93 * step, search->step / 20);
        }
    }
    return best;
}
