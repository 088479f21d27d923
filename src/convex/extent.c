#include "convex/extent.h"

#include <assert.h>

bool region_narrow(Region *region, Planes planes, const Walls *walls) {
    const int n = region->dimension;
    for (int side = 0; walls && side < 2 * n; side++) {
        Vector row;
        walls_get(walls, side, n, row);
        if (walls->sides >> side & 1)
            TRY(region_add_inequality(region, row, row[n]));
    }
    for (const Form *plane = planes.items; plane < planes.items + planes.count; plane++)
        TRY(region_add_equation(region, plane->slope, -plane->offset));
    return true;
}

Simplex *region_search(const Region *region, Planes planes, const Walls *walls, Error *error) {
    Region part = {0};
    Simplex *simplex = NULL;
    if (region_copy(&part, region) && region_narrow(&part, planes, walls))
        simplex = simplex_create(&part, error);
    region_free(&part);
    return simplex;
}

bool simplex_find_range(Simplex *simplex, const Form *form, int dimension, Interval *range,
                        Doubles *ends, Error *error) {
    *range = EMPTY_INTERVAL;
    for (int sign = -1; sign <= 1 && !simplex_is_empty(simplex); sign += 2) {
        Vector direction = {0}, point;
        bool is_bounded = false;
        vector_add_scaled(direction, form->slope, sign, dimension);
        TRY(simplex_maximize(simplex, direction, point, &is_bounded, error));
        interval_include(range, form_value(form, point, dimension));
        if (!is_bounded)
            interval_include(range, copysign(INFINITY, sign));
        if (ends)
            TRY(APPEND(ends, point, (size_t)dimension));
    }
    return true;
}

bool simplex_find_box(Simplex *simplex, int dimension, Interval *box, Doubles *ends, Error *error) {
    for (int axis = 0; axis < dimension; axis++) {
        Form along = {0};
        along.slope[axis] = 1;
        TRY(simplex_find_range(simplex, &along, dimension, &box[axis], ends, error));
    }
    return true;
}

/* NO_INDEX if it breaks none by more than `least`. */
static uint32_t find_most_broken(const Region *region, const double *point, double least) {
    const int n = region->dimension;
    uint32_t worst = NO_INDEX;
    for (uint32_t i = 0; i < region_count(region, &region->inequalities); i++) {
        const double *row = region_row(region, &region->inequalities, i),
                     excess = vector_dot(row, point, n) - row[n];
        if (excess > least) {
            least = excess;
            worst = i;
        }
    }
    return worst;
}

/* Solves with the rows taken so far, and takes the one that the answer breaks most, until it breaks
 * none. `point` becomes NaN if there is none. */
static bool sift(const Region *region, Region *taken, Indices *numbers, const double *direction,
                 double tolerance, double *point, Error *error) {
    for (;;) {
        Simplex *simplex = simplex_create(taken, error);
        point[0] = NAN;
        const bool ok = simplex && (simplex_is_empty(simplex) ||
                                    simplex_maximize(simplex, direction, point, &(bool){0}, error));
        simplex_free(simplex);
        TRY(ok);
        const uint32_t broken =
            isnan(point[0]) ? NO_INDEX : find_most_broken(region, point, tolerance);
        if (broken == NO_INDEX || span_find(SPAN(*numbers), broken) < numbers->count)
            return true;
        const double *row = region_row(region, &region->inequalities, broken);
        TRY(region_add_inequality(taken, row, row[region->dimension]) && PUSH(numbers, broken));
        indices_sort(numbers);
    }
}

bool region_sift_range(const Region *region, Planes planes, const Ball *ball, const Form *form,
                       Interval *range, Error *error) {
    const int n = region->dimension;
    Walls walls = {.sides = UINT64_MAX};
    for (int axis = 0; axis < n; axis++)
        walls.box[axis] = (Interval){ball->center[axis] - 2 * ball->radius,
                                     ball->center[axis] + 2 * ball->radius};
    Region taken = {.dimension = n};
    Indices numbers = {0};
    bool ok = COPY(&taken.equations, &region->equations) && region_narrow(&taken, planes, &walls);
    *range = EMPTY_INTERVAL;
    for (int sign = -1; ok && sign <= 1; sign += 2) {
        Vector direction = {0}, point;
        vector_add_scaled(direction, form->slope, sign, n);
        ok = sift(region, &taken, &numbers, direction, 1e-13 * ball->radius, point, error);
        if (ok && !isnan(point[0]))
            interval_include(range, form_value(form, point, n));
    }
    region_free(&taken);
    RELEASE(&numbers);
    return ok;
}

/* Sets the units, and starts `known` with the axes along which there is no width. */
static void find_units(InnerSimplex *inner, const Interval *box, const Allowance *allowance,
                       Basis *known) {
    for (int axis = 0; axis < known->dimension; axis++) {
        const double width = box[axis].high - box[axis].low;
        Vector along = {0};
        along[axis] = 1;
        inner->units[axis] = width > allowance->margins[axis] ? width : 0;
        if (inner->units[axis] == 0)
            basis_extend(known, along, 0);
    }
}

static void divide_by_units(const InnerSimplex *inner, double *vector, int n) {
    for (int axis = 0; axis < n; axis++)
        vector[axis] = inner->units[axis] > 0 ? vector[axis] / inner->units[axis] : 0;
}

/* Looks both ways along a direction that is at right angles to all that is known. Either a corner
 * is found there, or the region is flat across it. */
static bool look_across(Simplex *simplex, const Allowance *allowance, InnerSimplex *inner,
                        Basis *known, Doubles *ends, Error *error) {
    const int n = known->dimension;
    Vector normal, offset;
    basis_normal(known, normal);
    Form across = {0};
    vector_copy(across.slope, normal, n);
    divide_by_units(inner, across.slope, n);
    across.offset = -vector_dot(across.slope, inner->corners.items, n);
    Interval range;
    ends->count = 0;
    TRY(simplex_find_range(simplex, &across, n, &range, ends, error));
    const double *corner = ends->items + (range.high > -range.low ? n : 0);
    if (fmax(range.high, -range.low) <= allowance_across(allowance, across.slope, n, true)) {
        basis_extend(known, normal, 0);
        return true;
    }
    vector_subtract(offset, corner, inner->corners.items, n);
    divide_by_units(inner, offset, n);
    basis_extend(known, offset, 0);
    inner->heights[inner->edges.count] = basis_propose_in(&inner->edges, offset, n);
    inner->edges.count++;
    return APPEND(&inner->corners, corner, (size_t)n);
}

bool simplex_find_inner(Simplex *simplex, int dimension, const Allowance *allowance,
                        InnerSimplex *inner, Error *error) {
    assert(dimension >= 0 && !simplex_is_empty(simplex));
    Interval box[MAX_DIMENSION] = {0};
    Doubles ends = {0};
    Basis known = {.dimension = dimension};
    inner->edges = known;
    inner->corners.count = 0;
    bool ok = simplex_find_box(simplex, dimension, box, &ends, error);
    assert(!ok || ends.items || !dimension);
    ok = ok && APPEND(&inner->corners, ends.items, (size_t)dimension);
    if (ok)
        find_units(inner, box, allowance, &known);
    for (int step = known.count; ok && step < dimension; step++)
        ok = look_across(simplex, allowance, inner, &known, &ends, error);
    RELEASE(&ends);
    return ok;
}

void box_around(Cloud points, Interval *box) {
    /* So that noise does not take a whole number on to the next. */
    static const double SLACK = 1e-9;
    const double room = ceil(fmax(cloud_ball(points).radius, 1) - SLACK);
    cloud_bounds(points, box);
    for (int axis = 0; axis < points.dimension; axis++)
        box[axis] =
            (Interval){floor(box[axis].low + SLACK) - room, ceil(box[axis].high - SLACK) + room};
}

bool box_is_finite(const Interval *box, int dimension) {
    for (int axis = 0; axis < dimension; axis++)
        if (!isfinite(box[axis].high - box[axis].low))
            return false;
    return true;
}

Ball box_ball(const Interval *box, int dimension) {
    Ball ball = {0};
    Vector sides;
    for (int axis = 0; axis < dimension; axis++) {
        sides[axis] = box[axis].high - box[axis].low;
        ball.center[axis] = box[axis].low + sides[axis] / 2;
    }
    ball.radius = vector_length(sides, dimension) / 2;
    return ball;
}
