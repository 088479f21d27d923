/* Keeps the frames of a shape that moves on one scale, with each cell in one colour. */
#pragma once

#include "shape/shape.h"

/* Gives a convex shape's facets their normals as bearings. The lattice is the shape's own, or has
 * the same facets and was taken to it by a map, which then moves no bearing. */
bool shape_find_bearings(Shape *shape, const Lattice *lattice);

/* Makes it a frame of the film that `lead` leads. Each cell takes the type and the tint, if those
 * are prepared, of the lead's cell that has the nearest bearing, or else the same number. */
bool shape_follow(Shape *shape, const Shape *lead);

/* Whether one frame has more to show than another. */
bool shape_leads_better(const Shape *shape, const Shape *other);
