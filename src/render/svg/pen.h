/* What the files that write SVG share. */
#pragma once

#include "render/svg/occlusion.h"

typedef struct {
    Text *text;
    const Drawing *drawing;
    char prefix[12]; /* of its ids */
    unsigned gradient_count;
} Pen;

/* Adds NAME="#rrggbb" and, unless it is opaque, OPACITY_NAME="...". */
void pen_add_color(Pen *pen, const char *name, const char *opacity_name, Float4 color);

/* Defines a gradient through evenly spaced colours, and returns its number. */
unsigned pen_add_gradient(Pen *pen, const double from[2], const double to[2], const Float4 *colors,
                          int count);

/* The largest difference in any channel. */
float color_spread(Float4 a, Float4 b);
