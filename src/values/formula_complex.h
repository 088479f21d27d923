/* Evaluates formulas in complex numbers. */
#pragma once

#include "values/formula.h"

#include <complex.h>

/* Fails by name for a function that has no complex meaning. */
bool formula_check_complex(const Formula *formula, Error *error);

/* Roots, logarithms and powers take their principal values. */
double complex formula_complex_value(const Formula *formula, const double complex *point);
