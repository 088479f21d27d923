/* What the user says of how a shape is to be read. */
#pragma once

#include "base/observer.h"
#include "convex/bounds.h"
#include "geometry/precision.h"
#include "hull/system.h"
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
    /* If this is not NULL, inequalities whose lattice might be huge are left in it, where that many
     * cuts would leave few enough dimensions. The lattice then stays empty. */
    Bounds *bounds;
    int cut_count;
    /* If this is not NULL, inequalities are moved into it unsolved, and the lattice stays empty. */
    System *system;
} ReadOptions;
