/* Writes a convex shape for cdd and lrs, or its vertices as a table. Any other shape is refused,
 * since it would be read back as its hull. */
#pragma once

#include "geometry/lattice.h"

bool convex_write_inequalities(Text *text, const Lattice *lattice, Error *error);
bool convex_write_vertices(Text *text, const Lattice *lattice, Error *error);
bool convex_write_table(Text *text, const Lattice *lattice, Error *error);

/* Whether the first two would write it in fractions. */
bool convex_test_exact(const Lattice *lattice, bool *is_exact);
