#include "expression/bounders.h"

#include "wythoff/wythoff_bounds.h"

/* Notes the size. `is_wanted` becomes whether there are now empty bounds to fill. */
static bool begin(Value *result, int dimension, double rows, const ReadOptions *options,
                  bool *is_wanted) {
    result->census.dimension = dimension;
    result->row_count = rows <= MOST_BOUNDS && dimension <= MAX_DIMENSION ? rows : INFINITY;
    *is_wanted = options && isfinite(result->row_count);
    if (*is_wanted)
        TRY(result->shape.bounds = calloc(1, sizeof(Bounds)));
    return true;
}

bool bound_diagram(Value *result, const Diagram *diagram, const ReadOptions *options,
                   Error *error) {
    bool is_wanted = false;
    result->is_diagram = true;
    result->diagram = *diagram;
    TRY(begin(result, diagram->count, diagram_count_facets(diagram), options, &is_wanted));
    return !is_wanted || wythoff_bound(diagram, result->shape.bounds, error);
}

static bool multiply(Value *result, const Value *a, const Value *b, const ReadOptions *options) {
    bool is_wanted = false;
    TRY(begin(result, a->census.dimension + b->census.dimension, a->row_count + b->row_count,
              options, &is_wanted));
    return !is_wanted || bounds_multiply(result->shape.bounds, a->shape.bounds, b->shape.bounds);
}

bool bound_product(Value *result, const Operands *operands, Error *error) {
    (void)error;
    return multiply(result, &operands->shapes[0], &operands->shapes[1], operands->options);
}

bool bound_prism(Value *result, const Operands *operands, Error *error) {
    const Bounds *base = operands->shapes->shape.bounds;
    const Diagram diagram = {.count = 1, .ringed = 1, .lengths = {base ? base->mean_edge : 1}};
    Value *segment = calloc(1, sizeof *segment);
    TRY(segment);
    bool ok = bound_diagram(segment, &diagram, operands->options, error);
    /* The mean edge of a shape that has been stretched is not known. */
    if (!(diagram.lengths[0] > 0))
        segment->row_count = INFINITY;
    ok = ok && multiply(result, operands->shapes, segment, operands->options);
    generated_free(&segment->shape);
    free(segment);
    return ok;
}

static bool reciprocate(Value *result, const Operands *operands, bool is_scaled, Error *error) {
    const Value *operand = operands->shapes;
    bool is_wanted = false;
    TRY(begin(result, operand->census.dimension,
              operand->is_diagram ? diagram_count_vertices(&operand->diagram) : INFINITY,
              operands->options, &is_wanted));
    return !is_wanted ||
           wythoff_bound_reciprocal(&operand->diagram, is_scaled, result->shape.bounds, error);
}

bool bound_dual(Value *result, const Operands *operands, Error *error) {
    return reciprocate(result, operands, true, error);
}

bool bound_polar(Value *result, const Operands *operands, Error *error) {
    return reciprocate(result, operands, false, error);
}

static bool map(Value *result, const Operands *operands, bool is_scaled) {
    const Value *operand = operands->shapes;
    const int n = operand->census.dimension, count = operands->number_count;
    Vector factors, offsets = {0};
    bool is_plain = is_scaled ? count == 1 || count == n : count <= n, is_wanted = false;
    for (int axis = 0; axis < n && is_plain; axis++) {
        factors[axis] = is_scaled ? operands->numbers[count == 1 ? 0 : axis] : 1;
        offsets[axis] = is_scaled ? 0 : operands->numbers[axis];
        is_plain = factors[axis] > 1e-30 && factors[axis] + fabs(offsets[axis]) < 1e30;
    }
    TRY(begin(result, n, is_plain ? operand->row_count : INFINITY, operands->options, &is_wanted));
    if (!is_wanted)
        return true;
    TRY(bounds_copy(result->shape.bounds, operand->shape.bounds));
    bounds_map(result->shape.bounds, factors, offsets);
    return true;
}

bool bound_scaled(Value *result, const Operands *operands, Error *error) {
    (void)error;
    return map(result, operands, true);
}

bool bound_moved(Value *result, const Operands *operands, Error *error) {
    (void)error;
    return map(result, operands, false);
}
