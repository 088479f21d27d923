#include "reading/oversize.h"

#include <stdio.h>

/* By the upper bound theorem, the most vertices that so many rows can have. */
static double most_vertices(const System *system) {
    const int n = system->width - 1, half = n / 2, rest = n - 1 - half;
    const double rows = (double)system_count(system);
    return rows > n ? binomial(rows - (n - half), half) + binomial(rows - half - 1, rest) : 0;
}

/* Such as 0 >= 1. */
static bool has_false_row(const System *system) {
    for (size_t i = 0; i < system_count(system); i++) {
        const double *row = cloud_point(system_table(system), i);
        if (row[0] < 0 && vector_length(row + 1, system->width - 1) == 0)
            return true;
    }
    return false;
}

static bool add_bounds(Bounds *bounds, const System *system, bool *is_solid) {
    const int n = bounds->dimension = system->width - 1;
    double share = 0;
    for (size_t i = 0; i < system_count(system); i++) {
        const double *row = cloud_point(system_table(system), i);
        Vector normal = {0};
        vector_add_scaled(normal, row + 1, -1, n);
        const double length = vector_length(normal, n);
        if (length == 0)
            continue;
        TRY(bounds_add(bounds, normal, row[0]));
        for (int j = 1; j <= n && system->doubts.count; j++)
            share =
                fmax(share, system->doubts.items[i * (size_t)system->width + (size_t)j] / length);
    }
    TRY(bounds_find_box(bounds, is_solid));
    /* Only so fine a rounding can be allowed for without joining vertices that are apart. */
    for (int axis = 0; axis < n && *is_solid && share < 1e-7; axis++)
        bounds->rounding[axis] = share * (bounds->box[axis].high - bounds->box[axis].low);
    return true;
}

/* Axes that no chain of rows connects belong to different factors of a product, and a factor of m
 * dimensions has no fewer elements than a simplex. This holds for a system that fills its space,
 * even once it is clipped. */
static double fewest_elements(const System *system) {
    const int n = system->width - 1;
    int factors[MAX_DIMENSION], sizes[MAX_DIMENSION] = {0};
    for (int axis = 0; axis < n; axis++)
        factors[axis] = axis;
    for (size_t i = 0; i < system_count(system); i++) {
        const double *slope = cloud_point(system_table(system), i) + 1;
        bool is_met[MAX_DIMENSION] = {false};
        int joined = 0;
        for (int axis = 0; axis < n; axis++) {
            if (slope[axis] == 0)
                continue;
            joined = factors[axis];
            is_met[joined] = true;
        }
        for (int axis = 0; axis < n; axis++)
            if (is_met[factors[axis]])
                factors[axis] = joined;
    }
    for (int axis = 0; axis < n; axis++)
        sizes[factors[axis]]++;
    double elements = 1;
    for (int factor = 0; factor < n; factor++)
        elements *= ldexp(1, sizes[factor] + 1) - 1;
    return elements;
}

/* Adds a box that reaches well beyond every facet. */
static bool add_walls(Bounds *bounds) {
    const int n = bounds->dimension;
    double farthest = 0;
    for (size_t i = 0; i < bounds_count(bounds); i++)
        farthest = fmax(farthest, fabs(bounds_row(bounds, i)[n]));
    for (int side = 0; side < 2 * n; side++) {
        Vector normal = {0};
        normal[side / 2] = side % 2 ? 1 : -1;
        TRY(bounds_add(bounds, normal, farthest > 0 ? 100 * farthest : 1));
    }
    return true;
}

int oversize_fewest_cuts(int dimension) {
    return MAX(dimension - MOST_BOUNDED_SECTION, 1);
}

CutAdvice oversize_advise(int dimension) {
    const int fewest = oversize_fewest_cuts(dimension);
    CutAdvice advice;
    snprintf(advice.text, sizeof advice.text,
             "with %d cuts or more, such as --cuts %d, it need not be built", fewest,
             MAX(dimension - 3, fewest));
    return advice;
}

/* One that is flat or empty passes, since its lattice may be small. */
static bool refuse_if_solid(const Reader *reader, const System *system) {
    Bounds bounds = {0};
    bool is_bounded = false, is_solid = false;
    bool ok = add_bounds(&bounds, system, &is_bounded);
    if (ok && !is_bounded)
        ok = add_walls(&bounds) && bounds_find_box(&bounds, &is_solid);
    bounds_free(&bounds);
    TRY(ok);
    Error *error = reader->scanner.error;
    const int n = system->width - 1;
    if (is_bounded && reader->options->cut_count < oversize_fewest_cuts(n))
        return FAIL(error, "it is past the limit of 100 million elements; %s",
                    oversize_advise(n).text);
    if (is_bounded)
        return FAIL(error, "it is past the limit of 100 million elements; it can be cut without "
                           "being built, but only by itself, and while only its facets are named");
    if (is_solid)
        return FAIL(error,
                    "it is unbounded in %d dimensions, and once clipped is past the limit of 100 "
                    "million elements; bound every axis, and it can be cut without being built",
                    n);
    return true;
}

bool oversize_check(const Reader *reader, const System *system) {
    enum { FEWEST_DIMENSIONS = 6 };
    static const double MANY_ELEMENTS = 3e6, FAR_TOO_MANY = 1e11;
    const ReadOptions *options = reader->options;
    const int n = system->width - 1;
    if (n < FEWEST_DIMENSIONS || system->equations.count || has_false_row(system))
        return true;
    const double most_elements = ldexp(most_vertices(system), n / 2);
    const bool has_enough_cuts = options->cut_count >= oversize_fewest_cuts(n),
               is_past_limit = fewest_elements(system) > MAX_ELEMENTS;
    if (options->bounds && has_enough_cuts && (is_past_limit || most_elements >= MANY_ELEMENTS)) {
        bool is_solid = false;
        TRY(add_bounds(options->bounds, system, &is_solid));
        if (is_solid)
            return true;
        options->bounds->rows.count = 0;
    }
    if (is_past_limit)
        return refuse_if_solid(reader, system);
    if (most_elements > FAR_TOO_MANY && !has_enough_cuts)
        observer_warn(options->observer, "%s: it may be too large to build; %s",
                      reader->scanner.name, oversize_advise(n).text);
    return true;
}
