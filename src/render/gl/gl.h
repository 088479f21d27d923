/* Carries out plans with OpenGL 3.3. Use a renderer from the thread that made it. */
#pragma once

#include "render/effects/plan.h"
#include "render/image.h"

typedef struct GlRenderer GlRenderer;

/* `library` must outlive it. */
GlRenderer *gl_renderer_create(Library *library, Error *error);
void gl_renderer_free(GlRenderer *gl);

bool gl_renderer_run(GlRenderer *gl, const Plan *plan, Image *image, Error *error);
