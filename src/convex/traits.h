/* What a picture needs to know of a shape that has bounds, where others look at their lattice. */
#pragma once

#include "convex/bounds.h"
#include "geometry/congruence.h"
#include "geometry/precision.h"

/* There are none unless the bounds are uniform. They are numbered as cell_types_find does it. */
bool bounds_find_types(const Bounds *bounds, CellTypes *types);

/* For each cell a number below `count`, unlike those of the cells that face most nearly its way. */
bool bounds_find_tints(const Bounds *bounds, int count, Bytes *tints);

/* The faces and the mean edge of a three-dimensional section through its middle. */
bool bounds_sample_section(const Bounds *bounds, const Allowance *allowance, double *faces,
                           double *edge);
