#include "expression/combinations.h"

#include "geometry/convexity.h"
#include "hull/description.h"
#include "hull/polyhedron.h"
#include "values/axes.h"

static int widest_dimension(const Operands *operands) {
    int dimension = 0;
    for (int i = 0; i < operands->shape_count; i++)
        dimension = MAX(dimension, operands->shapes[i].census.dimension);
    return dimension;
}

bool operands_check_convex(const Operands *operands, Error *error) {
    for (int i = 0; i < operands->shape_count; i++) {
        bool is_convex = false;
        TRY(lattice_test_convex(operand_lattice(operands, i), &is_convex));
        if (is_convex)
            continue;
        if (operands->shape_count == 1)
            return FAIL(error, "%s() needs a convex shape; hull() makes one", operands->name);
        return FAIL(error, "'%s' needs convex shapes, and shape %d is not one; hull() makes one",
                    operands->name, i + 1);
    }
    return true;
}

bool operands_take_hull(Generated *result, const Lattice *points, const Operands *operands,
                        Error *error) {
    const HullOptions options = {.precision = result->from_files ? operands->options->precision.kind
                                                                 : PRECISION_AUTO,
                                 .observer = operands->options->observer};
    return hull_of_points(&result->lattice, points, &options, error);
}

bool make_hull(Generated *result, const Operands *operands, Error *error) {
    Lattice points = {.dimension = widest_dimension(operands)};
    const bool is_alone = operands->shape_count == 1;
    bool ok = true;
    for (int i = 0; ok && i < operands->shape_count && !is_alone; i++)
        ok = lattice_append(&points, operand_lattice(operands, i));
    ok = ok && operands_take_hull(result, is_alone ? operand_lattice(operands, 0) : &points,
                                  operands, error);
    if (is_alone)
        keep_coxeter_plane(result, operands);
    result->from_files = false;
    lattice_free(&points);
    return ok;
}

static bool find_axis(const Lattice *lattice, Slice name, int *axis, Error *error) {
    Axes axes = lattice_axes(lattice);
    axes.keeps_letters = false;
    *axis = axes_find(axes, name);
    const bool ok = check_axis(*axis, axes, error);
    error->usage = false;
    return ok;
}

bool make_shadow(Generated *result, const Operands *operands, Error *error) {
    const Lattice *lattice = operand_lattice(operands, 0);
    if (!operands->text.length)
        return FAIL(error, "shadow() needs the axes to keep, as in shadow(A,x,y,w)");
    Affine map = {.inputs = lattice->dimension};
    uint64_t taken = 0;
    for (Slice list = operands->text, name; slice_next(&list, ",", &name); map.outputs++) {
        int axis = 0;
        TRY(find_axis(lattice, name, &axis, error));
        if (taken >> axis & 1)
            return FAIL(error, "the axis %.*s is named twice", SLICE_ARGS(name));
        taken |= (uint64_t)1 << axis;
        map.rows[map.outputs].slope[axis] = 1;
    }
    Lattice points = {0};
    const bool ok = lattice_transform(&points, lattice, &map) &&
                    operands_take_hull(result, &points, operands, error);
    lattice_free(&points);
    return ok;
}

bool count_compound(Census *census, const Operands *operands, Error *error) {
    (void)error;
    *census = (Census){.dimension = widest_dimension(operands)};
    for (int i = 0; i < operands->shape_count; i++) {
        const Census *own = &operands->shapes[i].census;
        census->rank = MAX(census->rank, own->rank);
        for (int rank = 0; rank < RANK_COUNT; rank++)
            census->counts[rank] += own->counts[rank];
    }
    return true;
}

bool make_compound(Generated *result, const Operands *operands, Error *error) {
    (void)error;
    result->lattice.dimension = widest_dimension(operands);
    result->lattice.traits.is_compound = operands->shape_count > 1;
    for (int i = 0; i < operands->shape_count; i++)
        TRY(lattice_append(&result->lattice, operand_lattice(operands, i)));
    return true;
}

bool count_sum(Census *census, const Operands *operands, Error *error) {
    enum { MOST_SUMS = 20000000 };
    const double sums = operands->shapes[0].census.counts[0] * operands->shapes[1].census.counts[0];
    *census = (Census){.dimension = widest_dimension(operands), .counts = {1}};
    return sums <= MOST_SUMS ||
           FAIL(error, "its %.3g sums of two vertices are past the limit of 20 million", sums);
}

bool make_sum(Generated *result, const Operands *operands, Error *error) {
    const Lattice *a = operand_lattice(operands, 0), *b = operand_lattice(operands, 1);
    TRY(operands_check_convex(operands, error));
    Lattice sums = {.dimension = widest_dimension(operands)};
    vector_copy(sums.rounding, a->rounding, a->dimension);
    vector_add_scaled(sums.rounding, b->rounding, 1, b->dimension);
    bool ok = true;
    for (size_t i = 0; ok && i < a->vertex_count * b->vertex_count; i++) {
        Vector point = {0};
        vector_copy(point, lattice_vertex(a, i / b->vertex_count), a->dimension);
        vector_add_scaled(point, lattice_vertex(b, i % b->vertex_count), 1, b->dimension);
        ok = lattice_add_vertex(&sums, point);
    }
    ok = ok && operands_take_hull(result, &sums, operands, error);
    lattice_free(&sums);
    return ok;
}

/* Rows of fewer unknowns leave the others free. Exact rows join inexact ones with no doubt. */
static bool add_rows(System *system, const System *rows) {
    const size_t first = system_count(system), width = (size_t)rows->width;
    for (size_t i = 0; i < rows->equations.count; i++)
        TRY(PUSH(&system->equations, (uint32_t)first + rows->equations.items[i]));
    mpq_t number;
    mpq_init(number);
    bool ok = true;
    for (size_t i = 0; ok && i < rows->numbers.count; i++) {
        fractions_get(number, &rows->fractions, rows->numbers.items, i);
        ok = rows->doubts.count ? system_add(system, rows->numbers.items[i])
                                : system_add_fraction(system, number);
        if (ok && rows->doubts.count && !system->doubts.count)
            ok = FILL(&system->doubts, system->numbers.count, 0);
        if (ok && rows->doubts.count)
            system->doubts.items[system->doubts.count - 1] = rows->doubts.items[i];
        for (size_t column = width; ok && i % width == width - 1 && column < (size_t)system->width;
             column++)
            ok = system_add(system, 0);
    }
    mpq_clear(number);
    return ok;
}

static bool add_inequalities(System *system, const Value *operand) {
    const Lattice *lattice = &operand->shape.lattice;
    if (operand->system.width)
        return add_rows(system, &operand->system);
    const Affine map = affine_embedding(lattice->dimension, system->width - 1);
    Lattice embedded = {0};
    Description description = {0};
    const bool ok = lattice_transform(&embedded, lattice, &map) &&
                    description_find(&description, &embedded) &&
                    add_rows(system, &description.system);
    lattice_free(&embedded);
    description_free(&description);
    return ok;
}

bool make_intersection(Generated *result, const Operands *operands, Error *error) {
    TRY(operands_check_convex(operands, error));
    System system = {.width = widest_dimension(operands) + 1};
    Clipping clipping = {.box = operands->options->box, .observer = operands->options->observer};
    if (system.width == 1)
        return lattice_append(&result->lattice, operand_lattice(operands, 0));
    bool ok = true;
    for (int i = 0; ok && i < operands->shape_count; i++)
        ok = add_inequalities(&system, &operands->shapes[i]);
    ok = ok && polyhedron_from_inequalities(&result->lattice, &system, &clipping, error);
    if (ok && clipping.was_clipped)
        ok = clipping_report(&clipping, "the intersection", &result->lattice);
    else if (ok && !result->lattice.vertex_count)
        observer_warn(clipping.observer, "the shapes do not meet, so their intersection is empty");
    system_free(&system);
    return ok;
}
