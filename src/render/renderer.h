/* Turns a show's frames into images, with OpenGL or the processor, whichever suits. */
#pragma once

#include "render/cpu/canvas.h"
#include "render/gl/gl.h"

/* All zeros is ready for use. Keep it on one thread, and where it is. */
typedef struct {
    bool uses_gl;       /* otherwise any thread can draw, with a Canvas of its own */
    bool may_fall_back; /* to the processor, if OpenGL fails */
    EffectList effects; /* those that the show asks for */
    Library library;
    Moment moment; /* of the last frame drawn */
    Plan plan;
    GlRenderer *gl;
    Canvas *canvas;
    enum { GL_UNTRIED, GL_POOR, GL_GOOD } gl_quality;
} Renderer;

/* Chooses how to draw this show. `auto` takes OpenGL where there is a graphics card or a shader. */
bool renderer_adopt(Renderer *renderer, const Show *show, Error *error);

/* Runs each of the show's shaders once, so that a fault shows before anything is written. */
bool renderer_rehearse(Renderer *renderer, const Show *show, Image *scratch, Error *error);

bool renderer_draw(Renderer *renderer, const Show *show, double frame, Image *image, Error *error);
void renderer_free(Renderer *renderer);
