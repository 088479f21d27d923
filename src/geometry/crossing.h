/* Tells stars, and other shapes that pass through themselves, from those that have one inside. */
#pragma once

#include "geometry/lattice.h"

/* Looks at the flat faces, and at those of a generic section through the middle. Bodies that only
 * overlap one another do not count. */
bool lattice_crosses_itself(const Lattice *lattice, bool *crosses);
