/* A drawing at a lower resolution, for while the view moves. */
#pragma once

#include "drawing/drawing.h"

/* All zeros is ready for use. */
typedef struct {
    Drawing drawing; /* borrows all but its points, segments and batches from the original */
    double scale;    /* that the next one is to have, if it has been set */
} CoarseDrawing;

/* A copy with fewer pixels and, if it is crowded, fewer lines; or the drawing itself, while that is
 * quick enough. NULL when memory runs out. */
const Drawing *coarse_drawing_make(CoarseDrawing *coarse, const Drawing *drawing);

/* Sets the next one's scale from how long the last took to render, and how long it may take. */
void coarse_drawing_adapt(CoarseDrawing *coarse, double seconds, double allowed);

void coarse_drawing_free(CoarseDrawing *coarse);
