/* An OpenGL 3.3 core context that draws only into images of its own. Use it from one thread. */
#pragma once

#include "base/error.h"

typedef struct GlContext GlContext;

/* Needs no display, and any thread may have one. */
GlContext *gl_context_create(Error *error);
void gl_context_free(GlContext *context);

bool gl_context_use(GlContext *context, Error *error);

/* Whether the driver draws on the processor. The context must be in use. */
bool gl_context_is_emulated(void);

/* False if there is surely no graphics card, which is far quicker to learn than by starting GL. */
bool gl_hardware_may_exist(void);
