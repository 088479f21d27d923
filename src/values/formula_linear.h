/* Reads a formula as a linear form, in exact fractions. */
#pragma once

#include "values/formula.h"
#include "values/rational.h"

/* Appends to `row` the constant term, and then the coefficient of each of `variable_count`
 * variables. A formula that is not linear in them, or not finite, is a usage error. */
bool formula_linear(const Formula *formula, int variable_count, Rationals *row, Error *error);
