/* The gap between two convex hulls, by Wolfe's method for the nearest point of a polytope. */
#pragma once

#include "geometry/vector.h"

/* False if the hulls meet. Otherwise `direction` is one in which all of `a` lies beyond all of `b`,
 * by at least `share` of the gap. A share of 0 is quickest. */
bool hulls_are_apart(Cloud a, Cloud b, double share, double *direction);
