/* How far a region, or a section of it, reaches. */
#pragma once

#include "convex/question.h"
#include "convex/simplex.h"

/* Adds the conditions to lie within some walls, unless those are NULL, and in some planes. */
bool region_narrow(Region *region, Planes planes, const Walls *walls);

/* Searches the part of a region that would meet those too. */
Simplex *region_search(const Region *region, Planes planes, const Walls *walls, Error *error);

/* The values of a function, which are infinite where it has no bound, and an EMPTY_INTERVAL on an
 * empty region. `ends` may be NULL, or else gains the points at which the searches ended. */
bool simplex_find_range(Simplex *simplex, const Form *form, int dimension, Interval *range,
                        Doubles *ends, Error *error);

/* The same for each axis. */
bool simplex_find_box(Simplex *simplex, int dimension, Interval *box, Doubles *ends, Error *error);

/* The range on a section of a plain region that lies within the ball. It looks at few of the rows
 * more than briefly, so it suits millions. */
bool region_sift_range(const Region *region, Planes planes, const Ball *ball, const Form *form,
                       Interval *range, Error *error);

/* A simplex among the points of a bounded region, with as many dimensions as the region has. */
typedef struct {
    Doubles corners;
    Vector units;   /* of the axes: the region's width along each, or 0 where it has none */
    Basis edges;    /* in those units, what each corner adds to the ones before it */
    Vector heights; /* how much that is */
} InnerSimplex;

/* The region must not be empty. Widths within the allowance are none. */
bool simplex_find_inner(Simplex *simplex, int dimension, const Allowance *allowance,
                        InnerSimplex *inner, Error *error);

/* A box with room round some points, and with whole numbers for its sides. */
void box_around(Cloud points, Interval *box);

bool box_is_finite(const Interval *box, int dimension);

/* The ball through its corners. */
Ball box_ball(const Interval *box, int dimension);
