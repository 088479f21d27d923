/* Sections of a body, which is clipped last, if at all. The body must have been surveyed. */
#pragma once

#include "convex/body.h"
#include "convex/question.h"

/* Replaces the result's lattice and cells. A section that is unbounded is clipped to the body's
 * box, enlarged if need be to hold its vertices. With no planes, the box is just one round those.
 */
bool body_cut(const Body *body, Planes planes, CutResult *result, Error *error);

/* The values of a function on a section. */
typedef struct {
    Interval whole; /* infinite where it has no bound, unless the user gave a box */
    Interval shown; /* within the box on such a side */
} Extent;

bool body_find_extent(const Body *body, Planes planes, const Form *form, Extent *extent,
                      Error *error);
