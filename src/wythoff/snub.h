/* Snubs: a Wythoffian polytope with every other vertex cut off, and its edges made equal. */
#pragma once

#include "base/observer.h"
#include "wythoff/wythoff.h"

/* Fails unless the vertices can be taken alternately. The census is that of the shape before. */
bool snub_census(const Diagram *diagram, Census *census, Error *error);

/* Warns if the edges cannot all have one length. */
bool snub_build(const Diagram *diagram, Lattice *snub, Kaleidoscope *kaleidoscope,
                const Observer *observer, Error *error);
