/* What a picture needs to know of a body's facets, where it would otherwise look at a lattice. */
#pragma once

#include "convex/body.h"
#include "geometry/congruence.h"

/* There are none unless it is uniform. They are numbered as cell_types_find does it. */
bool body_find_types(const Body *body, CellTypes *types);

/* For each inequality of a plain body a number below `count`, unlike those of the ones that face
 * most nearly its way. There are none if it has so many that any will do. */
bool body_find_tints(const Body *body, int count, Bytes *tints);

/* The faces and the mean edge of a three-dimensional section through its middle. */
bool body_sample_section(const Body *body, double *faces, double *edge);
