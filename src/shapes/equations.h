/* A system of equations in the axes, as functions that vanish on its solutions. */
#pragma once

#include "geometry/vector.h"
#include "values/formula.h"

enum { MAX_EQUATIONS = 16 };

/* All zeros is empty. */
typedef struct {
    int count, dimension;
    Formula *formulas[MAX_EQUATIONS];
} Equations;

/* `text` is "LEFT=RIGHT", or a formula that is to be zero. */
bool equations_add(Equations *equations, const char *text, Error *error);
void equations_free(Equations *equations);

/* LEFT - RIGHT, which is NaN or infinite where it is undefined. */
static inline double equations_value(const Equations *equations, int which, const double *point) {
    return formula_value(equations->formulas[which], point);
}
