/* How far points spread in each direction. */
#pragma once

#include "geometry/vector.h"

typedef struct {
    Vector center;
    Basis axes;        /* the principal ones, widest first */
    Vector deviations; /* the root mean square distance from the centre along each */
} Spread;

void cloud_spread(Cloud cloud, Spread *spread);
