/* Shapes that are made from another for one shot. */
#pragma once

#include "shape/shape.h"

/* A copy whose axes are some of those of another space, which has those names. */
Shape *shape_embed(const Shape *shape, const Affine *placement, const Strings *names);

/* A copy with each axis enlarged by a factor. It keeps the original's types of cells. */
Shape *shape_stretch(const Shape *shape, const double *factors);

/* Likewise, but sheared about its centre until it is as wide every way. */
Shape *shape_round(const Shape *shape);

/* A copy of a mesh with roughly so many vertices, which is framed and coloured like the original.
 */
Shape *shape_coarsen(const Shape *shape, size_t vertex_count);

/* Its facets, slit open along all but a tree of hinges. */
Shape *shape_slit(const Shape *shape, Error *error);
