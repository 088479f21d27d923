#include "values/axes.h"

#include "values/formula_linear.h"

bool check_axis(int axis, int dimension, Error *error) {
    if (axis >= 0 && axis < dimension)
        return true;
    Text names = {0};
    for (int i = 0; i < dimension; i++)
        text_format(&names, " %s", axis_name(i, dimension));
    error_set(error, true, "a shape in %d dimensions has only the axes%s", dimension,
              text_string(&names));
    text_free(&names);
    return false;
}

bool read_plane(Slice plane, int dimension, Turn *turn, Error *error) {
    size_t split = 1;
    while (split < plane.length && is_digit(plane.start[split]))
        split++;
    if (split >= plane.length)
        return FAIL_USAGE(error, "expected a plane of two axes, such as xw or x1x7");
    turn->from = axis_from_name((Slice){plane.start, split});
    turn->to = axis_from_name((Slice){plane.start + split, plane.length - split});
    TRY(check_axis(turn->from, dimension, error) && check_axis(turn->to, dimension, error));
    return turn->from != turn->to || FAIL_USAGE(error, "a plane needs two different axes");
}

/* Appends to `row` the constant term and the coefficients. */
static bool read_row(Slice left, Slice right, int dimension, Clock clock, Rationals *row,
                     Error *error) {
    const Constant t = {"t", clock_t_value(clock)};
    Formula *formula =
        formula_create_difference(left, right, (Names){&t, 1, axis_from_name}, error);
    TRY(formula);
    const int last_axis = MAX(formula_variable_count(formula) - 1, 0);
    const bool ok =
        check_axis(last_axis, dimension, error) && formula_linear(formula, dimension, row, error);
    formula_free(formula);
    return ok;
}

bool read_linear_form(Slice left, Slice right, int dimension, Clock clock, Form *form,
                      Error *error) {
    Rationals row = {0};
    const bool ok = read_row(left, right, dimension, clock, &row, error);
    *form = (Form){.offset = ok ? rational_to_double(&row.items[0]) : 0};
    for (int axis = 0; ok && axis < dimension; axis++)
        form->slope[axis] = rational_to_double(&row.items[axis + 1]);
    rationals_free(&row);
    return ok;
}
