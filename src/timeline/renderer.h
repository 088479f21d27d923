/* Turns a timeline's frames into images, with OpenGL or the processor, whichever suits. */
#pragma once

#include "render/cpu/canvas.h"
#include "render/gl/gl.h"
#include "timeline/frame.h"

/* All zeros is ready for use. Keep it on one thread, and where it is. */
typedef struct {
    bool uses_gl;       /* otherwise any thread can draw, with a Canvas of its own */
    bool may_fall_back; /* to the processor, if OpenGL fails */
    EffectList effects; /* those that the timeline asks for */
    Library library;
    ShotShaders shaders[2];
    Plan plan;
    GlRenderer *gl;
    Canvas *canvas;
    enum { GL_UNTRIED, GL_POOR, GL_GOOD } gl_quality;
} Renderer;

/* Chooses how to draw it. `auto` takes OpenGL where there is a graphics card or a shader. */
bool renderer_adopt(Renderer *renderer, const Timeline *timeline, Error *error);

/* Runs each of its shaders once, so that a fault shows before anything is written. */
bool renderer_rehearse(Renderer *renderer, const Timeline *timeline, Error *error);

/* What OpenGL would do for a frame that is a picture. It is valid until the next call. */
const Plan *renderer_plan(Renderer *renderer, const Frame *frame, Error *error);

/* A FrameRenderer for any thread, whose context is a Canvas. */
bool frame_draw_on_canvas(void *canvas, const Frame *frame, Image *image, Error *error);

/* A FrameRenderer, whose context is the renderer. */
bool renderer_draw(void *context, const Frame *frame, Image *image, Error *error);

/* The same in two steps, so that a card can work on one frame while the last is fetched. No more
 * than two may be under way. */
bool renderer_start(void *context, const Frame *frame, Image *image, Error *error);
bool renderer_collect(Renderer *renderer, Image *image, Error *error);

void renderer_free(Renderer *renderer);
