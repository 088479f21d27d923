/* Bounds on a formula over a box, by interval arithmetic. */
#pragma once

#include "geometry/vector.h"
#include "values/formula.h"

/* Holds the value at every point whose variables are in `box`, up to rounding. Its ends are NaN
 * where no bound is known, and wherever the formula may be undefined. */
Interval formula_range(const Formula *formula, const Interval *box);
