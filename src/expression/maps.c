#include "expression/maps.h"

#include "expression/combinations.h"
#include "geometry/builder.h"
#include "values/axes.h"
#include "values/formula.h"

bool find_scaling(Affine *map, const Operands *operands, Error *error) {
    const int n = operands->shapes->axes.dimension, count = operands->number_count;
    if (count != 1 && count != n)
        return FAIL(error, "scale() takes one factor, or one for each of the %d axes", n);
    affine_identity(map, n);
    for (int axis = 0; axis < n; axis++) {
        const double factor = operands->numbers[count == 1 ? 0 : axis];
        map->rows[axis].slope[axis] = fabs(factor) < 1e-100 ? 0 : factor;
    }
    return true;
}

bool find_move(Affine *map, const Operands *operands, Error *error) {
    const int n = operands->shapes->axes.dimension;
    (void)error;
    *map = affine_embedding(n, MAX(n, operands->number_count));
    for (int axis = 0; axis < operands->number_count; axis++)
        map->rows[axis].offset = operands->numbers[axis];
    return true;
}

bool find_rotation(Affine *map, const Operands *operands, Error *error) {
    const Axes axes = operands->shapes->axes;
    affine_identity(map, axes.dimension);
    for (Slice list = operands->text, item; slice_next(&list, ",", &item);) {
        Slice plane, angle;
        Turn turn;
        if (!slice_split(item, "=", &plane, &angle))
            return FAIL(error, "rotate() takes planes and degrees, as in rotate(A,xy=30,zw=45)");
        TRY(read_plane(plane, axes, &turn, error) &&
            formula_evaluate(angle, (Names){0}, &turn.degrees, error));
        affine_turn(map, turn.from, turn.to, turn.degrees);
    }
    return true;
}

bool find_projection(Affine *map, const Operands *operands, Error *error) {
    Axes axes = operands->shapes->axes;
    axes.keeps_letters = false; /* here a name has always won */
    if (!operands->text.length)
        return FAIL(error, "shadow() needs the axes to keep, as in shadow(A,x,y,w)");
    *map = (Affine){.inputs = axes.dimension};
    uint64_t taken = 0;
    for (Slice list = operands->text, name; slice_next(&list, ",", &name); map->outputs++) {
        const int axis = axes_find(axes, name);
        TRY(check_axis(axis, axes, error));
        if (taken >> axis & 1)
            return FAIL(error, "the axis %.*s is named twice", SLICE_ARGS(name));
        taken |= (uint64_t)1 << axis;
        map->rows[map->outputs].slope[axis] = 1;
    }
    return true;
}

bool map_flattens(const Affine *map) {
    Affine inverse;
    return !affine_invert(map, &inverse);
}

bool make_image(Lattice *result, const Operands *operands, const Affine *map, bool takes_hull,
                Error *error) {
    TRY(lattice_transform(result, operand_lattice(operands, 0), map));
    for (size_t i = 0; i < result->coordinates.count; i++)
        if (!(fabs(result->coordinates.items[i]) <= MAX_COORDINATE))
            return FAIL(error, "a coordinate would be past the limit of %g", MAX_COORDINATE);
    if (!takes_hull)
        return true;
    Lattice points = {0};
    SWAP(Lattice, points, *result);
    const bool ok = operands_take_hull(result, &points, operands, error);
    traits_take_plane(&result->traits, &points.traits);
    lattice_free(&points);
    return ok;
}
