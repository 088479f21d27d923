/* What the user says of how a shape is to be read. */
#pragma once

#include "base/observer.h"
#include "geometry/axes.h"
#include "values/box.h"
#include "values/units.h"

typedef struct {
    const char *format; /* a format's name, or NULL to recognise it */
    Box box;            /* clips unbounded polyhedra */
    Precision precision;
    const char
        *columns;       /* of a table, by name or number, with commas between; NULL to judge them */
    char decimal_sign;  /* of a table's numbers; 0 to judge it */
    bool keeps_letters; /* as in Axes */
    const Observer *observer;
    Axes axes; /* that typed inequalities may name; all zeros for letters alone */
} ReadOptions;
