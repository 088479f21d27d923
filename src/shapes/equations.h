/* A system of equations in the axes, as functions that vanish on its solutions. */
#pragma once

#include "base/formula.h"
#include "geometry/vector.h"

enum { MAX_EQUATIONS = 16 };

/* Must stay where it is while in use: the formulas read `point`. All zeros is empty. */
typedef struct {
    int count, dimension;
    const char *texts[MAX_EQUATIONS];
    Formula *formulas[MAX_EQUATIONS];
    Vector point;
} Equations;

/* `text` is "LEFT=RIGHT", or a formula that is to be zero. It must outlive `equations`. */
bool equations_add(Equations *equations, const char *text, Error *error);
void equations_free(Equations *equations);

/* LEFT - RIGHT at `equations->point`. Fails where that is undefined or infinite. */
bool equations_value(Equations *equations, int which, double *value, Error *error);

/* Fails with "'EQUATION' FAULT at x=..., y=...". */
bool equations_blame_point(const Equations *equations, int which, const char *fault, Error *error);
