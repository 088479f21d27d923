/* A system of equations in the axes, as functions that vanish on its solutions. */
#pragma once

#include "geometry/vector.h"
#include "values/formula.h"

enum { MAX_EQUATIONS = 16 };

/* All zeros is empty. */
typedef struct {
    int count, dimension;
    bool is_complex; /* they are the real and imaginary parts of the one formula */
    bool may_crease; /* they hold min, max or abs */
    Formula *formulas[MAX_EQUATIONS];
    Forms limits; /* they are undefined where one of these is positive */
} Equations;

/* `text` is "LEFT=RIGHT", or a formula that is to be zero. */
bool equations_add(Equations *equations, const char *text, Error *error);

/* The same for an empty system, and an equation in the complex numbers z and w. */
bool equations_set_complex(Equations *equations, const char *text, Error *error);

/* Fills an empty system with a real one in other unknowns, which the map takes to its own. */
bool equations_substitute(Equations *result, const Equations *equations, const Affine *map);

void equations_free(Equations *equations);

/* LEFT - RIGHT, which is NaN or infinite where it is undefined. */
double equations_value(const Equations *equations, int which, const double *point);

/* As formula_values and formula_may_jump. */
void equations_values(const Equations *equations, int which, const double *point,
                      const double *firsts, size_t count, double *values);
bool equations_may_jump(const Equations *equations, int which);

/* As formula_range. */
Interval equations_range(const Equations *equations, int which, const Interval *box);
