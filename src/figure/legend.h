/* Says what the colours mean: with a bar for a quantity, and a key of the types or the shapes. */
#pragma once

#include "figure/lettering.h"

/* How wide a strip the legend of those shapes needs. */
bool legend_measure(const Lettering *lettering, const View *view, const Shape *const *shapes,
                    double *width);

/* Adds it in a strip of that size at the artwork's origin. */
bool legend_add(const Lettering *lettering, const Drawing *drawing, double width, double height);
