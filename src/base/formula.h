/* Arithmetic that users type, evaluated by muparser. Use a Formula from one thread at a time. */
#pragma once

#include "base/text.h"

enum { MAX_NESTING = 64 };

typedef struct Formula Formula;

typedef struct {
    const char *name;
    double *value; /* read at each evaluation, so it must outlive the formula */
} Variable;

/* A formula that does not parse is a usage error. */
Formula *formula_create(Slice text, const Variable *variables, size_t count, Error *error);
void formula_free(Formula *formula);

/* May be NaN or infinite. */
double formula_value(Formula *formula);

/* The value of a formula that is needed once, and must be finite. */
bool formula_evaluate(Slice text, const Variable *variables, size_t count, double *value,
                      Error *error);

/* Takes the next name off `text`, passing over numbers such as 1e5. False when none is left. */
bool formula_next_name(Slice *text, Slice *name);
