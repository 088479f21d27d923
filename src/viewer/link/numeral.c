#include "viewer/link/numeral.h"

#include "view/levels.h"

#include <stdio.h>

void numeral_round(Numeral digits, double value, double unit) {
    snprintf(digits, sizeof(Numeral), "%.15g", round_to_unit(value, unit));
}

bool slice_is_plain_number(Slice text) {
    char *end = NULL;
    strtod(text.start, &end);
    return end == text.start + text.length;
}
