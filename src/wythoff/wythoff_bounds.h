/* The inequalities of the convex shape of a diagram, and of its dual, with the facets numbered as
 * in their lattices. */
#pragma once

#include "convex/bounds.h"
#include "wythoff/coxeter.h"

/* How many facets or vertices it has, or infinity unless it is convex, whole and fills its space.
 */
double diagram_count_facets(const Diagram *diagram);
double diagram_count_vertices(const Diagram *diagram);

bool wythoff_bound(const Diagram *diagram, Bounds *bounds, Error *error);

/* That of its polar, or of its dual if that is to be scaled to a mean edge of 1. */
bool wythoff_bound_reciprocal(const Diagram *diagram, bool is_scaled, Bounds *bounds, Error *error);
