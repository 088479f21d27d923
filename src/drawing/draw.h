/* Takes a projection through the 3-D camera, and has its style make the batches. */
#pragma once

#include "drawing/drawing.h"

/* Keeps its buffers between calls, so use one per thread. */
typedef struct DrawingMaker DrawingMaker;

DrawingMaker *drawing_maker_create(void);
void drawing_maker_free(DrawingMaker *maker);

/* The result is valid while the projection is, until the next call. NULL when memory runs out. */
const Drawing *drawing_make(DrawingMaker *maker, const Projection *projection);
