/* Finds roughly where the solutions of some equations lie, however large or far away they are. */
#pragma once

#include "shapes/equations.h"

typedef struct {
    size_t count; /* of the solutions met */
    Interval bounds[MAX_DIMENSION];
    double nearest; /* half the side of the smallest cube about the origin that holds one */
    bool is_unbounded;
} Zeros;

Zeros zeros_survey(const Equations *equations);
