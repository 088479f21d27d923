/* Wythoff's construction: the uniform polytope of a ringed Coxeter diagram, with edges of length 1,
 * centred on the origin and standing facet first. */
#pragma once

#include "shapes/census.h"
#include "shapes/coxeter.h"

/* Counts the elements up to `top_rank` from the orders of their stabilisers. */
bool wythoff_census(const Diagram *diagram, int top_rank, Census *census, Error *error);

/* Builds the ranks up to `top_rank`. `plane` becomes the Coxeter plane. */
bool wythoff_build(const Diagram *diagram, int top_rank, Lattice *lattice, Vector plane[2],
                   Error *error);
