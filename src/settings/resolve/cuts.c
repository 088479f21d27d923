#include "settings/axes.h"
#include "settings/resolve/reading.h"
#include "values/formula_linear.h"

static bool add_turn(View *view, Turn turn, Error *error) {
    if (view->turn_count == MAX_TURNS)
        return FAIL_USAGE(error, "there may be at most %d turns", MAX_TURNS);
    view->turns[view->turn_count++] = turn;
    return true;
}

static bool read_turns(const Reading *reading, Slice list, bool spin) {
    View *view = reading->view;
    Error *error = reading->error;
    for (Slice item; slice_next(&list, ",", &item);) {
        Slice plane = item, amount = slice_of("1");
        if (!slice_split(item, "=", &plane, &amount) && !spin)
            return FAIL_USAGE(error, "expected PLANE=DEGREES, such as xw=45, found '%.*s'",
                              SLICE_ARGS(item));
        Turn turn = {.first = -1};
        TRY(read_plane(plane, view->dimension, &turn, error) &&
            clock_evaluate(reading->clock, amount, NULL, &turn.degrees, error));
        if (spin)
            turn.degrees = 360 * fmod(turn.degrees * reading->clock.frame, reading->clock.frames) /
                           reading->clock.frames;
        TRY(add_turn(view, turn, error));
    }
    return true;
}

static bool read_first(const Reading *reading, const char *text) {
    const Shape *shape = reading->shape;
    long rank = option_choice(OPT_FIRST, slice_of(text));
    if (rank == RANK_OF_FACETS) {
        rank = shape->cell_rank;
    } else if (rank < 0) {
        char *end = NULL;
        rank = strtol(text, &end, 10);
        if (rank < 0 || *end)
            return FAIL_USAGE(reading->error,
                              "expected vertex, edge, face, cell or facet, or a rank from 0");
    }
    if (rank > shape->rank)
        return FAIL_USAGE(reading->error,
                          "the shape has no element of rank %ld; its top rank is %d", rank,
                          shape->rank);
    return add_turn(reading->view, (Turn){.first = (int)rank}, reading->error);
}

static bool names_axes(Slice text) {
    for (Slice name; formula_next_name(&text, &name);)
        if (axis_from_name(name) >= 0)
            return true;
    return false;
}

/* Appends to `row` the constant term and the coefficients of `left` - `right`. */
static bool read_linear(const Reading *reading, Slice left, Slice right, Rationals *row) {
    const View *view = reading->view;
    Error *error = reading->error;
    const Constant t = {"t", clock_t_value(reading->clock)};
    Formula *formula =
        formula_create_difference(left, right, (Names){&t, 1, axis_from_name}, error);
    TRY(formula);
    const int last_axis = MAX(formula_variable_count(formula) - 1, 0);
    const bool ok = check_axis(last_axis, view->dimension, error) &&
                    formula_linear(formula, view->dimension, row, error);
    formula_free(formula);
    return ok;
}

static bool read_form(const Reading *reading, Slice left, Slice right, Form *form) {
    Rationals row = {0};
    const bool ok = read_linear(reading, left, right, &row);
    *form = (Form){.offset = ok ? rational_to_double(&row.items[0]) : 0};
    for (int axis = 0; ok && axis < reading->view->dimension; axis++)
        form->slope[axis] = rational_to_double(&row.items[axis + 1]);
    rationals_free(&row);
    return ok;
}

static bool add_cut(const Reading *reading, CutPlane cut, Slice level) {
    View *view = reading->view;
    if (view->cut_count + 1 >= view->dimension)
        return FAIL_USAGE(reading->error, "a shape in %d dimensions can be cut at most %d times",
                          view->dimension, MAX(view->dimension - 1, 0));
    reading->levels[view->cut_count] = level;
    view->cuts[view->cut_count++] = cut;
    return true;
}

/* The constants of both sides are summed exactly, so that it does not matter where each stands. */
static bool read_level(const Reading *reading, Slice left, Slice right, CutPlane *cut) {
    double value = 0;
    TRY(clock_evaluate(reading->clock, right, &(Interval){0.5, 1}, &value, reading->error));
    cut->level = value - cut->left.offset;
    if (level_uses_extent(right) || slice_split(right, "..", &(Slice){0}, &(Slice){0}))
        return true;
    Form whole;
    TRY(read_form(reading, left, right, &whole));
    cut->level = -whole.offset;
    return true;
}

static bool read_cut(const Reading *reading, Slice text) {
    const View *view = reading->view;
    Error *error = reading->error;
    CutPlane cut;
    Slice left, right;
    if (!memchr(text.start, '?', text.length) && strpbrk(text.start, "<>"))
        return FAIL_USAGE(error, "expected an equation, found an inequality; a cut keeps what lies "
                                 "in a hyperplane, as x=0 does");
    if (!slice_split(text, "=", &left, &right))
        return FAIL_USAGE(error, "expected an equation, such as w=0.25 or x+y=min..max");
    Slice first, second;
    if (slice_split(text, ",", &first, &second) && memchr(second.start, '=', second.length))
        return FAIL_USAGE(error, "expected one equation, found several; give each its own --cut");
    if (!names_axes(left) && !names_axes(right))
        return check_axis(-1, view->dimension, error);
    if (!names_axes(left))
        SWAP(Slice, left, right);
    if (names_axes(right) && (level_uses_extent(right) || strstr(text.start, "..")) &&
        !memchr(right.start, ',', right.length))
        return FAIL_USAGE(error, "with a range, min or max, write all the axes on the left side");
    if (names_axes(right)) {
        TRY(read_form(reading, left, right, &cut.left));
        right = slice_of("0");
        cut.level = -cut.left.offset;
    } else {
        TRY(read_form(reading, left, slice_of("0"), &cut.left));
        TRY(read_level(reading, left, right, &cut));
    }
    if (vector_length(cut.left.slope, view->dimension) == 0)
        return FAIL_USAGE(error, "the axes cancel, leaving no hyperplane");
    return add_cut(reading, cut, right);
}

bool level_uses_extent(Slice level) {
    for (Slice rest = level, name; formula_next_name(&rest, &name);)
        if (slice_is(name, "min") || slice_is(name, "max"))
            return true;
    return false;
}

static bool read_setting(const Reading *reading, const Setting *setting) {
    const Slice value = slice_of(setting->value);
    switch (setting->id) {
    case OPT_ROTATE:
    case OPT_SPIN:
        return read_turns(reading, value, setting->id == OPT_SPIN);
    case OPT_FIRST:
        return read_first(reading, setting->value);
    case OPT_CUT:
        return read_cut(reading, value);
    default:
        return true;
    }
}

bool read_turns_and_cuts(const Reading *reading) {
    const Settings *settings = reading->settings;
    reading->view->is_centered = settings_flag(settings, OPT_CENTER);
    for (size_t i = 0; i < settings->count; i++)
        if (!read_setting(reading, &settings->items[i]))
            return settings_blame_value(settings, &settings->items[i], reading->error);
    for (int i = 1; i <= settings_whole(settings, OPT_CUTS); i++) {
        CutPlane cut = {0};
        cut.left.slope[MAX(reading->view->dimension - i, 0)] = 1;
        if (!add_cut(reading, cut, slice_of("0")))
            return settings_blame(settings, OPT_CUTS, reading->error);
    }
    return true;
}
