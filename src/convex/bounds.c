#include "convex/bounds.h"

#include "convex/program.h"

bool bounds_add(Bounds *bounds, const double *normal, double level) {
    Vector unit;
    vector_copy(unit, normal, bounds->dimension);
    const double length = vector_normalize(unit, bounds->dimension);
    return APPEND(&bounds->rows, unit, (size_t)bounds->dimension) &&
           PUSH(&bounds->rows, level / length);
}

void bounds_free(Bounds *bounds) {
    RELEASE(&bounds->rows);
    RELEASE(&bounds->kinds);
    RELEASE(&bounds->kind_of);
}

void bounds_box_ball(Bounds *bounds) {
    const Ball *ball = &bounds->ball;
    for (int axis = 0; axis < bounds->dimension; axis++)
        bounds->box[axis] =
            (Interval){ball->center[axis] - ball->radius, ball->center[axis] + ball->radius};
}

bool bounds_find_box(Bounds *bounds, bool *is_solid) {
    const int n = bounds->dimension;
    const Cloud rows = {bounds->rows.items, bounds_count(bounds), n, n + 1};
    double farthest = 1e-100;
    for (size_t i = 0; i < rows.count; i++)
        farthest = fmax(farthest, fabs(cloud_point(rows, i)[n]));
    /* What reaches this far beyond every facet's distance is taken to be unbounded. */
    const LinearProgram program = {rows, .reach = 1e6 * farthest, .tolerance = 1e-13 * farthest};
    Vector sides, inside = {0};
    *is_solid = false;
    for (int side = 0; side < 2 * n; side++) {
        Vector direction = {0}, best;
        direction[side / 2] = side % 2 ? 1 : -1;
        if (program_solve(&program, direction, best) != PROGRAM_SOLVED ||
            fabs(best[side / 2]) > program.reach / 2)
            return true;
        *(side % 2 ? &bounds->box[side / 2].high : &bounds->box[side / 2].low) = best[side / 2];
        vector_add_scaled(inside, best, 0.5 / n, n);
    }
    for (int axis = 0; axis < n; axis++) {
        sides[axis] = bounds->box[axis].high - bounds->box[axis].low;
        bounds->ball.center[axis] = bounds->box[axis].low + sides[axis] / 2;
    }
    bounds->ball.radius = vector_length(sides, n) / 2;
    /* It is flat if it is as far from some facet at its farthest as it is at its nearest. */
    for (size_t i = 0; i < rows.count; i++) {
        const double *row = cloud_point(rows, i);
        Vector inward, best;
        double width = 0;
        for (int axis = 0; axis < n; axis++) {
            inward[axis] = -row[axis];
            width += fabs(row[axis]) * sides[axis];
        }
        if (row[n] - vector_dot(row, inside, n) <= 1e-7 * width &&
            (program_solve(&program, inward, best) != PROGRAM_SOLVED ||
             row[n] - vector_dot(row, best, n) <= 1e-7 * width))
            return true;
    }
    *is_solid = true;
    return true;
}

void bounds_map(Bounds *bounds, const double *factors, const double *offsets) {
    const int n = bounds->dimension;
    for (double *row = bounds->rows.items; row < bounds->rows.items + bounds->rows.count;
         row += n + 1) {
        for (int axis = 0; axis < n; axis++)
            row[axis] /= factors[axis];
        row[n] += vector_dot(row, offsets, n);
        row[n] /= vector_normalize(row, n);
    }
    Vector sides;
    double most = 0;
    for (int axis = 0; axis < n; axis++) {
        Interval *range = &bounds->box[axis];
        *range = (Interval){factors[axis] * range->low + offsets[axis],
                            factors[axis] * range->high + offsets[axis]};
        sides[axis] = range->high - range->low;
        bounds->ball.center[axis] = factors[axis] * bounds->ball.center[axis] + offsets[axis];
        bounds->rounding[axis] *= factors[axis];
        for (int rank = 0; rank <= n; rank++)
            bounds->first_centers[rank][axis] =
                factors[axis] * bounds->first_centers[rank][axis] + offsets[axis];
        if (factors[axis] != factors[0]) {
            bounds->is_uniform = false;
            bounds->mean_edge = NAN;
        }
        most = fmax(most, factors[axis]);
    }
    bounds->ball.radius = fmin(most * bounds->ball.radius, vector_length(sides, n) / 2);
    bounds->mean_edge *= most;
    for (size_t i = 0; i < bounds->kinds.count; i++)
        bounds->kinds.items[i].radius *= most;
}

bool bounds_copy(Bounds *copy, const Bounds *bounds) {
    *copy = *bounds;
    memset(&copy->rows, 0, sizeof copy->rows);
    memset(&copy->kinds, 0, sizeof copy->kinds);
    memset(&copy->kind_of, 0, sizeof copy->kind_of);
    return COPY(&copy->rows, &bounds->rows) && COPY(&copy->kinds, &bounds->kinds) &&
           COPY(&copy->kind_of, &bounds->kind_of);
}

/* Adds the facets of `own`, whose axes begin at `start`, each times the whole of `other`. */
static bool add_factor(Bounds *product, const Bounds *own, int start, const Bounds *other) {
    const int n = own->dimension;
    for (size_t i = 0; i < bounds_count(own); i++) {
        Vector normal = {0};
        vector_copy(normal + start, bounds_row(own, i), n);
        TRY(bounds_add(product, normal, bounds_row(own, i)[n]));
        if (product->is_uniform)
            TRY(PUSH(&product->kind_of, (uint32_t)product->kinds.count + own->kind_of.items[i]));
    }
    for (size_t i = 0; i < own->kinds.count && product->is_uniform; i++) {
        const FacetKind kind = own->kinds.items[i];
        TRY(PUSH(&product->kinds, (FacetKind){kind.members, kind.vertex_count * other->vertex_count,
                                              kind.facet_count + (double)bounds_count(other),
                                              hypot(kind.radius, other->ball.radius)}));
    }
    vector_copy(product->ball.center + start, own->ball.center, n);
    vector_copy(product->rounding + start, own->rounding, n);
    memcpy(product->box + start, own->box, (size_t)n * sizeof(Interval));
    return true;
}

bool bounds_multiply(Bounds *product, const Bounds *a, const Bounds *b) {
    const double from_a = a->edge_count * b->vertex_count, from_b = b->edge_count * a->vertex_count;
    product->dimension = a->dimension + b->dimension;
    product->is_uniform = a->is_uniform && b->is_uniform;
    product->ball.radius = hypot(a->ball.radius, b->ball.radius);
    product->vertex_count = a->vertex_count * b->vertex_count;
    product->edge_count = from_a + from_b;
    product->mean_edge = product->is_uniform
                             ? (from_a * a->mean_edge + from_b * b->mean_edge) / (from_a + from_b)
                             : NAN;
    for (int rank = 0; rank <= product->dimension; rank++) {
        const int in_b = MIN(rank, b->dimension);
        vector_copy(product->first_centers[rank], a->first_centers[rank - in_b], a->dimension);
        vector_copy(product->first_centers[rank] + a->dimension, b->first_centers[in_b],
                    b->dimension);
    }
    return add_factor(product, a, 0, b) && add_factor(product, b, a->dimension, a);
}
