#include "viewer/link/digits.h"

#include <math.h>
#include <stdio.h>

void digits_round(Digits digits, double value, double unit) {
    const double step = unit > 0 ? pow(10, floor(log10(unit))) : 0;
    snprintf(digits, sizeof(Digits), "%.15g",
             (step > 0 ? round(value / step) * step : value) + 0.0);
}
