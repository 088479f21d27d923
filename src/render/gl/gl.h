/* Carries out plans with OpenGL 3.3. Use a renderer from the thread that made it. */
#pragma once

#include "render/image.h"
#include "render/plan.h"

typedef struct GlRenderer GlRenderer;

/* `library` must outlive it. */
GlRenderer *gl_renderer_create(Library *library, Error *error);
void gl_renderer_free(GlRenderer *gl);

/* It keeps its copy of a figure by address and revision, so the stages must outlive it. */
bool gl_renderer_run(GlRenderer *gl, const Plan *plan, Image *image, Error *error);
