/* A shape as bytes, for a web page to carry. */
#pragma once

#include "base/archive.h"
#include "shape/shape.h"

/* The shape must have been opened to be copied. Its lead is left out. */
void archive_shape(Archive *archive, Shape *shape);

/* About how much room that takes, counted in elements. */
size_t shape_archive_size(const Shape *shape);
