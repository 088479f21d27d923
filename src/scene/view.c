#include "scene/view.h"

#include "base/formula_linear.h"

bool view_check_axis(int axis, int dimension, Error *error) {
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

bool view_read_plane(Slice plane, int dimension, Turn *turn, Error *error) {
    size_t split = 1;
    while (split < plane.length && is_digit(plane.start[split]))
        split++;
    if (split >= plane.length)
        return FAIL_USAGE(error, "expected a plane of two axes, such as xw or x1x7");
    turn->from = axis_from_name((Slice){plane.start, split});
    turn->to = axis_from_name((Slice){plane.start + split, plane.length - split});
    TRY(view_check_axis(turn->from, dimension, error) &&
        view_check_axis(turn->to, dimension, error));
    return turn->from != turn->to || FAIL_USAGE(error, "a plane needs two different axes");
}

static bool add_turn(View *view, Turn turn, Error *error) {
    if (view->turn_count == MAX_TURNS)
        return FAIL_USAGE(error, "there may be at most %d turns", MAX_TURNS);
    view->turns[view->turn_count++] = turn;
    return true;
}

static bool read_turns(View *view, Slice list, bool spin, Error *error) {
    for (Slice item; slice_next(&list, ",", &item);) {
        Slice plane = item, amount = slice_of("1");
        if (!slice_split(item, "=", &plane, &amount) && !spin)
            return FAIL_USAGE(error, "expected PLANE=DEGREES, such as xw=45, found '%.*s'",
                              SLICE_ARGS(item));
        Turn turn = {.first = -1};
        TRY(view_read_plane(plane, view->dimension, &turn, error) &&
            clock_evaluate(view->clock, amount, NULL, &turn.degrees, error));
        if (spin)
            turn.degrees = 360 * fmod(turn.degrees * view->clock.frame, view->clock.frames) /
                           view->clock.frames;
        TRY(add_turn(view, turn, error));
    }
    return true;
}

static bool read_first(View *view, const char *text, const Shape *shape, Error *error) {
    char *end = NULL;
    long rank = option_choice(OPT_FIRST, slice_of(text));
    if (slice_is(slice_of(text), "facet"))
        rank = shape->cell_rank;
    else if (rank < 0 && ((rank = strtol(text, &end, 10)) < 0 || *end))
        return FAIL_USAGE(error, "expected one of %s, or a rank from 0",
                          OPTIONS[OPT_FIRST].choices);
    if (rank > shape->rank)
        return FAIL_USAGE(error, "the shape has no element of rank %ld; its top rank is %d", rank,
                          shape->rank);
    return add_turn(view, (Turn){.first = (int)rank}, error);
}

static bool names_axes(Slice text) {
    for (Slice name; formula_next_name(&text, &name);)
        if (axis_from_name(name) >= 0)
            return true;
    return false;
}

/* Appends to `row` the constant term and the coefficients of `left` - `right`. */
static bool read_linear(const View *view, Slice left, Slice right, Rationals *row, Error *error) {
    const Constant t = {"t", clock_t_value(view->clock)};
    Formula *formula =
        formula_create_difference(left, right, (Names){&t, 1, axis_from_name}, error);
    TRY(formula);
    const int last_axis = MAX(formula_variable_count(formula) - 1, 0);
    const bool ok = view_check_axis(last_axis, view->dimension, error) &&
                    formula_linear(formula, view->dimension, row, error);
    formula_free(formula);
    return ok;
}

static bool read_form(const View *view, Slice left, Slice right, Form *form, Error *error) {
    Rationals row = {0};
    const bool ok = read_linear(view, left, right, &row, error);
    *form = (Form){.offset = ok ? rational_to_double(&row.items[0]) : 0};
    for (int axis = 0; ok && axis < view->dimension; axis++)
        form->slope[axis] = rational_to_double(&row.items[axis + 1]);
    rationals_free(&row);
    return ok;
}

static bool add_cut(View *view, CutEquation cut, Error *error) {
    if (view->cut_count + 1 >= view->dimension)
        return FAIL_USAGE(error, "a shape in %d dimensions can be cut at most %d times",
                          view->dimension, MAX(view->dimension - 1, 0));
    view->cuts[view->cut_count++] = cut;
    return true;
}

/* The constants of both sides are summed exactly, so that it does not matter where each stands. */
static bool read_level(const View *view, Slice left, CutEquation *cut, Error *error) {
    double right = 0;
    TRY(clock_evaluate(view->clock, cut->right, &(Interval){0.5, 1}, &right, error));
    cut->level = right - cut->left.offset;
    if (cut_equation_uses_extent(cut) || slice_split(cut->right, "..", &(Slice){0}, &(Slice){0}))
        return true;
    Form whole;
    TRY(read_form(view, left, cut->right, &whole, error));
    cut->level = -whole.offset;
    return true;
}

static bool read_cut(View *view, Slice text, Error *error) {
    CutEquation cut;
    Slice left;
    if (!memchr(text.start, '?', text.length) && strpbrk(text.start, "<>"))
        return FAIL_USAGE(error, "expected an equation, found an inequality; a cut keeps what lies "
                                 "in a hyperplane, as x=0 does");
    if (!slice_split(text, "=", &left, &cut.right))
        return FAIL_USAGE(error, "expected an equation, such as w=0.25 or x+y=min..max");
    Slice first, second;
    if (slice_split(text, ",", &first, &second) && memchr(second.start, '=', second.length))
        return FAIL_USAGE(error, "expected one equation, found several; give each its own --cut");
    if (!names_axes(left) && !names_axes(cut.right))
        return view_check_axis(-1, view->dimension, error);
    if (!names_axes(left))
        SWAP(Slice, left, cut.right);
    if (names_axes(cut.right) && (cut_equation_uses_extent(&cut) || strstr(text.start, "..")) &&
        !memchr(cut.right.start, ',', cut.right.length))
        return FAIL_USAGE(error, "with a range, min or max, write all the axes on the left side");
    if (names_axes(cut.right)) {
        TRY(read_form(view, left, cut.right, &cut.left, error));
        cut.right = slice_of("0");
        cut.level = -cut.left.offset;
    } else {
        TRY(read_form(view, left, slice_of("0"), &cut.left, error));
        TRY(read_level(view, left, &cut, error));
    }
    if (vector_length(cut.left.slope, view->dimension) == 0)
        return FAIL_USAGE(error, "the axes cancel, leaving no hyperplane");
    return add_cut(view, cut, error);
}

bool cut_equation_uses_extent(const CutEquation *cut) {
    for (Slice rest = cut->right, name; formula_next_name(&rest, &name);)
        if (slice_is(name, "min") || slice_is(name, "max"))
            return true;
    return false;
}

static bool read_cull(View *view, Slice list, Error *error) {
    for (Slice item; slice_next(&list, ",", &item);) {
        const int choice = option_choice(OPT_CULL, item);
        if (choice < 0)
            return FAIL_USAGE(error, "expected one of %s", OPTIONS[OPT_CULL].choices);
        view->cull |= (1U << choice) >> 1;
    }
    return true;
}

static bool read_hidden(View *view, const char *list, Error *error) {
    for (char *end = NULL;; list = end + 1) {
        const long type = strtol(list, &end, 10);
        if (type < 1 || type > 64 || (*end && *end != ','))
            return FAIL_USAGE(error,
                              "expected numbers of types from 1 to 64, as --info lists them");
        view->hidden_types |= (uint64_t)1 << (type - 1);
        if (!*end)
            return true;
    }
}

static bool read_shape_setting(View *view, const Setting *setting, const Shape *shape,
                               Error *error) {
    const Slice value = slice_of(setting->value);
    switch (setting->id) {
    case OPT_ROTATE:
    case OPT_SPIN:
        return read_turns(view, value, setting->id == OPT_SPIN, error);
    case OPT_FIRST:
        return read_first(view, setting->value, shape, error);
    case OPT_CUT:
        return read_cut(view, value, error);
    case OPT_CULL:
        return read_cull(view, value, error);
    case OPT_HIDE:
        return read_hidden(view, setting->value, error);
    default:
        return true;
    }
}

static bool check_camera(const View *view, long dimension, Error *error) {
    if (dimension >= 3 && dimension <= view->top_camera)
        return true;
    if (view->top_camera < 3)
        return FAIL_USAGE(error, "there is no camera: the picture is flat already");
    const char *cause = dimension < 3 || dimension > view->dimension ? ""
                        : view->basis_rows                           ? " (the basis replaces it)"
                                                                     : " (the cuts removed it)";
    if (view->top_camera == 3)
        return FAIL_USAGE(error, "there is no %ld-D camera%s, only the 3-D one", dimension, cause);
    return FAIL_USAGE(error, "there is no %ld-D camera%s, only those of 3 to %d dimensions",
                      dimension, cause, view->top_camera);
}

/* Takes "D=" off the front of `text`. `dimension` stays as it is if there is none. */
static bool read_camera_number(const View *view, Slice *text, int *dimension, Error *error) {
    Slice key;
    if (!slice_split(*text, "=", &key, text))
        return true;
    char *end = NULL;
    const long number = strtol(key.start, &end, 10);
    if (end != key.start + key.length || !key.length)
        return FAIL_USAGE(error, "expected a camera's dimension before '=', found '%.*s'",
                          SLICE_ARGS(key));
    TRY(check_camera(view, number, error));
    *dimension = (int)number;
    return true;
}

static bool read_projection(View *view, Slice text, Error *error) {
    int dimension = 0;
    TRY(read_camera_number(view, &text, &dimension, error));
    const int choice = option_choice(OPT_PROJECT, text);
    if (choice < 0)
        return FAIL_USAGE(error, "expected one of %s", OPTIONS[OPT_PROJECT].choices);
    const Projection projection = (Projection)choice;
    if (projection == COXETER)
        return !dimension ||
               FAIL_USAGE(error, "coxeter replaces all the cameras, so it takes no dimension");
    if (projection == SCHLEGEL && dimension && dimension != view->top_camera)
        return FAIL_USAGE(error,
                          "only the top camera, of dimension %d, can make a Schlegel diagram",
                          view->top_camera);
    if (!dimension && projection >= STEREO) {
        TRY(check_camera(view, view->top_camera, error));
        dimension = view->top_camera;
    }
    for (int d = 3; d <= view->top_camera; d++)
        if (d == dimension || (!dimension && view->cameras[d].projection < STEREO))
            view->cameras[d].projection = projection;
    return true;
}

static bool read_camera_setting(View *view, const Setting *setting, const Shape *shape,
                                Error *error) {
    (void)shape;
    Slice text = slice_of(setting->value);
    int dimension = 3;
    if (setting->id == OPT_PROJECT)
        return read_projection(view, text, error);
    if (setting->id == OPT_ORBIT)
        return clock_evaluate_list(view->clock, text, 2, view->orbit, &dimension, error);
    if (setting->id == OPT_FOV)
        return read_camera_number(view, &text, &dimension, error) &&
               check_camera(view, dimension, error) &&
               clock_evaluate_option(view->clock, OPT_FOV, text, &view->cameras[dimension].fov,
                                     error);
    if (setting->id != OPT_EYE && setting->id != OPT_TARGET)
        return true;
    Vector point;
    TRY(clock_evaluate_list(view->clock, text, MAX_DIMENSION, point, &dimension, error) &&
        check_camera(view, dimension, error));
    if (!(vector_length(point, dimension) < 1e120))
        return FAIL_USAGE(error, "that is too far away");
    CameraChoice *camera = &view->cameras[dimension];
    vector_copy(setting->id == OPT_EYE ? camera->eye : camera->target, point, dimension);
    *(setting->id == OPT_EYE ? &camera->has_eye : &camera->has_target) = true;
    return true;
}

static bool read_rows(View *view, Slice list, Error *error) {
    for (Slice row; slice_next(&list, ";", &row);) {
        int length = 0;
        if (view->basis_rows == 3)
            return FAIL_USAGE(error, "expected 2 or 3 rows");
        TRY(clock_evaluate_list(view->clock, row, MAX_DIMENSION, view->basis[view->basis_rows],
                                &length, error));
        if ((length != view->dimension && length != view->top_camera) ||
            (view->basis_rows && length != view->basis_length))
            return FAIL_USAGE(error, "expected %d numbers in each row, found %d",
                              view->basis_rows ? view->basis_length : view->top_camera, length);
        if (!(vector_length(view->basis[view->basis_rows++], length) < 1e20))
            return FAIL_USAGE(error, "expected numbers below 1e20");
        view->basis_length = length;
    }
    return view->basis_rows > 1 ||
           FAIL_USAGE(error,
                      "expected 2 or 3 rows, with ';' between them and quotes around them all");
}

static bool read_basis(View *view, const Shape *shape, Error *error) {
    const Settings *settings = view->settings;
    for (size_t i = 0; i < settings->count; i++)
        view->coxeter |= settings->items[i].id == OPT_PROJECT &&
                         slice_is(slice_of(settings->items[i].value), "coxeter");
    const char *rows = settings_given(settings, OPT_BASIS);
    if (view->coxeter && (rows || !shape->has_plane))
        return FAIL_USAGE(error,
                          rows ? "--project coxeter and --basis are two projections; choose one"
                               : "--project coxeter needs one name, symbol or diagram, such as "
                                 "'x5o x7o' for a product; for other shapes use --basis");
    if (view->coxeter) {
        memcpy(view->basis, shape->plane, sizeof shape->plane);
        view->basis_rows = 2;
        view->basis_length = view->dimension;
    }
    TRY(!rows || read_rows(view, slice_of(rows), error) || FAIL_WITHIN(error, "--basis"));
    view->top_camera = view->basis_rows ? view->basis_rows : view->top_camera;
    return true;
}

static bool read_each(View *view, const Shape *shape,
                      bool (*read)(View *, const Setting *, const Shape *, Error *), Error *error) {
    for (size_t i = 0; i < view->settings->count; i++) {
        const Setting *setting = &view->settings->items[i];
        if (!read(view, setting, shape, error))
            return FAIL_WITHIN(error, "--%s %.80s", OPTIONS[setting->id].name, setting->value);
    }
    return true;
}

bool view_read(View *view, const Settings *settings, Clock clock, const Shape *shape,
               Error *error) {
    *view = (View){.settings = settings, .clock = clock, .dimension = shape->lattice.dimension};
    for (OptionId id = 0; id < OPTION_COUNT; id++)
        TRY(OPTIONS[id].kind != KIND_NUMBER ||
            clock_setting(clock, settings, id, &view->numbers[id], error));
    TRY(read_each(view, shape, read_shape_setting, error));
    for (int i = 1; i <= settings_whole(settings, OPT_CUTS); i++) {
        CutEquation cut = {.right = slice_of("0")};
        cut.left.slope[MAX(view->dimension - i, 0)] = 1;
        TRY(add_cut(view, cut, error) || FAIL_WITHIN(error, "--cuts"));
    }
    /* A ghost is of the whole shape, so it needs all the cameras. */
    view->top_camera = view->dimension - (settings_flag(settings, OPT_GHOST) ? 0 : view->cut_count);
    for (int d = 0; d <= MAX_DIMENSION; d++)
        view->cameras[d].fov = DEFAULT_FOV;
    return read_basis(view, shape, error) && read_each(view, shape, read_camera_setting, error);
}
