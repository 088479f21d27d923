#include "viewer/link/digits.h"

#include "view/levels.h"

#include <stdio.h>

void digits_round(Digits digits, double value, double unit) {
    snprintf(digits, sizeof(Digits), "%.15g", round_to_unit(value, unit));
}

bool slice_is_plain_number(Slice text) {
    char *end = NULL;
    strtod(text.start, &end);
    return end == text.start + text.length;
}
