/* The convex shape of a diagram, and its dual, as bodies whose facets are numbered as in their
 * lattices. A body is left with no dimension if the shape is not convex and whole, or is too large.
 */
#pragma once

#include "convex/body.h"
#include "wythoff/coxeter.h"

/* It is taken by its vertices if those are fewer, unless `by_facets` is set and its facets will do.
 */
bool wythoff_body(Body *body, const Diagram *diagram, bool by_facets, Error *error);

/* That of its polar, or of its dual if that is to be scaled to a mean edge of 1. */
bool wythoff_reciprocal_body(Body *body, const Diagram *diagram, bool is_scaled, Error *error);

/* Gives the traits its Coxeter plane. */
bool wythoff_find_plane(const Diagram *diagram, Traits *traits, Error *error);
