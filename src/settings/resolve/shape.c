#include "settings/resolve/shape.h"

#include "expression/source.h"
#include "values/formula.h"

static bool read_box(Slice list, Box *box, Error *error) {
    for (Slice item, low, high; slice_next(&list, ",", &item); box->count++) {
        if (box->count == MAX_DIMENSION || !slice_split(item, "..", &low, &high))
            return FAIL_USAGE(error, "expected a range such as -1..1, or one for each axis");
        Interval *range = &box->ranges[box->count];
        TRY(formula_evaluate(low, (Names){0}, &range->low, error) &&
            formula_evaluate(high, (Names){0}, &range->high, error));
        if (range->low >= range->high || fmax(-range->low, range->high) > 1e100)
            return FAIL_USAGE(error,
                              "expected a range from a lower number to a higher, found '%.*s'",
                              SLICE_ARGS(item));
    }
    return true;
}

static bool read_grid(Slice list, Implicit *implicit, Error *error) {
    Vector cells;
    TRY(clock_evaluate_list(STILL, list, MAX_DIMENSION, cells, &implicit->grid_count, error));
    for (int i = 0; i < implicit->grid_count; i++) {
        if (cells[i] < 1 || cells[i] > 1e9 || cells[i] != floor(cells[i]) ||
            strstr(list.start, ".."))
            return FAIL_USAGE(error, "expected whole numbers from 1 to a billion, found '%s'",
                              list.start);
        implicit->grid[i] = (uint32_t)cells[i];
    }
    return true;
}

static bool read_precision(Slice list, Precision *precision, Error *error) {
    const int choice = option_choice(OPT_PRECISION, list);
    precision->kind = choice >= 0 ? (PrecisionKind)choice : PRECISION_GIVEN;
    if (choice >= 0)
        return true;
    bool valid =
        !strstr(list.start, "..") &&
        clock_evaluate_list(STILL, list, MAX_DIMENSION, precision->units, &precision->count, error);
    for (int i = 0; i < precision->count; i++)
        valid = valid && precision->units[i] >= 0 && precision->units[i] <= 1e100;
    if (!valid)
        return FAIL_USAGE(error, "expected auto, exact, or a unit such as 0.001, found '%s'",
                          list.start);
    if (vector_length(precision->units, precision->count) == 0)
        *precision = (Precision){.kind = PRECISION_EXACT};
    return true;
}

bool shape_request_resolve(ShapeRequest *request, const Settings *settings, Error *error) {
    static const char signs[] = {[DECIMAL_AUTO] = 0, [DECIMAL_POINT] = '.', [DECIMAL_COMMA] = ','};
    Implicit *implicit = &request->implicit;
    request->name = settings_shape_name(settings);
    request->parametric = settings_given(settings, OPT_PARAMETRIC);
    implicit->equations[0] = settings_given(settings, OPT_COMPLEX);
    implicit->is_complex = implicit->equations[0] != NULL;
    /* A further shape has no --implicit of its own, so its equation stands as its name. */
    if (settings_given(settings, OPT_WITH) && shape_name_is_equation(request->name))
        implicit->equations[0] = request->name;
    request->options.format = settings_given(settings, OPT_FORMAT);
    request->options.columns = settings_given(settings, OPT_COLUMNS);
    request->options.names = settings_given(settings, OPT_NAMES);
    request->options.header = (HeaderChoice)settings_choice(settings, OPT_HEADER);
    request->options.skips_gaps = slice_is(slice_of(settings_text(settings, OPT_GAPS)), "skip");
    request->options.keeps_letters = settings_flag(settings, OPT_KEEP_LETTERS);
    request->options.decimal_sign = signs[settings_choice(settings, OPT_DECIMAL)];
    if (!read_precision(slice_of(settings_text(settings, OPT_PRECISION)),
                        &request->options.precision, error))
        return settings_blame(settings, OPT_PRECISION, error);
    const char *box = settings_given(settings, OPT_BOX);
    if (box && !read_box(slice_of(box), &implicit->box, error))
        return settings_blame(settings, OPT_BOX, error);
    if (!read_grid(slice_of(settings_text(settings, OPT_GRID)), implicit, error))
        return settings_blame(settings, OPT_GRID, error);
    implicit->is_grid_given = settings_given(settings, OPT_GRID) != NULL;
    request->options.box = implicit->box;
    for (size_t i = 0, count = 0; i < settings->count && !implicit->is_complex; i++) {
        if (settings->items[i].id != OPT_IMPLICIT)
            continue;
        if (count == MAX_EQUATIONS)
            return FAIL_USAGE(error, "--implicit: a system may have at most %d equations",
                              MAX_EQUATIONS);
        implicit->equations[count++] = settings->items[i].value;
    }
    return true;
}
