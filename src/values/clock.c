#include "values/clock.h"

#include "values/formula.h"

double clock_t_value(Clock clock) {
    return clock.frame / clock.frames;
}

double clock_progress(Clock clock) {
    if (clock.frames < 2)
        return 0;
    /* Counted from the nearer end, so that the way back repeats the way there to the last bit. */
    if (clock.bounce)
        return 2 * fmin(clock.frame, clock.frames - clock.frame) / clock.frames;
    return fmin(clock.frame / (clock.frames - 1), 1);
}

bool clock_evaluate(Clock clock, Slice text, const Interval *extent, double *value, Error *error) {
    const Interval limits = extent ? *extent : (Interval){0};
    const Constant constants[] = {
        {"t", clock_t_value(clock)}, {"min", limits.low}, {"max", limits.high}};
    const Names names = {.constants = constants, .constant_count = extent ? 3 : 1};
    Slice from, to;
    if (!slice_split(text, "..", &from, &to))
        return formula_evaluate(text, names, value, error);
    double start = 0, end = 0;
    TRY(formula_evaluate(from, names, &start, error) && formula_evaluate(to, names, &end, error));
    const double progress = clock_progress(clock);
    *value = progress == 1 ? end : start + progress * (end - start);
    return isfinite(*value) || FAIL_USAGE(error, "the range '%.*s' is too wide", SLICE_ARGS(text));
}

bool clock_evaluate_list(Clock clock, Slice text, int most, double *values, int *count,
                         Error *error) {
    *count = 0;
    for (Slice item; slice_next(&text, ",", &item);) {
        if (*count == most)
            return FAIL_USAGE(error, "expected at most %d numbers", most);
        TRY(clock_evaluate(clock, item, NULL, &values[(*count)++], error));
    }
    return true;
}
