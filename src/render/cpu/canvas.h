/* Renders drawings on the processor, with no OpenGL. Keeps its buffers, so use one per thread. */
#pragma once

#include "drawing/drawing.h"
#include "render/image.h"

typedef struct Canvas Canvas;

Canvas *canvas_create(void);
void canvas_free(Canvas *canvas);

bool canvas_draw(Canvas *canvas, const Drawing *drawing, Image *image);
