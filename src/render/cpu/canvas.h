/* Renders drawings on the processor, with no OpenGL. Keeps its buffers, so use one per thread. */
#pragma once

#include "base/parallel.h"
#include "drawing/drawing.h"
#include "render/image.h"

typedef struct Canvas Canvas;

/* The picture is the same however many threads share it. */
Canvas *canvas_create(Parallel parallel);
void canvas_free(Canvas *canvas);

bool canvas_draw(Canvas *canvas, const Drawing *drawing, Image *image);
