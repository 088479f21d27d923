/* All that OpenGL is to do for one frame, decided without it: which shaders run in which order,
 * with which uniform values, on which images. */
#pragma once

#include "render/effect.h"
#include "scene/show.h"

typedef struct {
    const Uniform *uniform;
    const char *origin; /* "set", "default" or "supplied" */
    double values[16];
    int image;        /* for a sampler, the image that it reads; or -1 */
    const char *file; /* or else its PNG; NULL for the stand-in */
} Binding;

/* One run of a shader. */
typedef struct {
    const Effect *effect;
    int pass;
    size_t first_binding, binding_count;
    Batch batch; /* if it is part of a drawing */
} Invocation;

typedef struct {
    const Drawing *drawing; /* NULL for an image pass, which is one invocation */
    size_t first_invocation, invocation_count;
    int output_count;
    int outputs[MAX_PASS_OUTPUTS]; /* a drawing's are its colour and, if wanted, its depth */
} Step;

typedef struct {
    Name name;
    int width, height;
    bool precise; /* half floats, rather than bytes */
    int slot;     /* images that are never needed together share one */
} PlanImage;

/* All zeros is ready for use. It points into the moment and the library that it was made from. */
typedef struct {
    ARRAY(Step) steps;
    ARRAY(Invocation) invocations;
    ARRAY(Binding) bindings;
    ARRAY(PlanImage) images;
    int slot_count;
    int result;
    bool opaque;
    double seconds;
} Plan;

/* The moment must have been drawn. */
bool plan_make(Plan *plan, const Moment *moment, Library *library, Error *error);
void plan_free(Plan *plan);

/* As one line of JSON. */
void plan_print(Text *text, const Plan *plan);

/* Whether any of the show's frames runs a shader that the built-in styles do not. */
bool show_uses_shaders(const Show *show);

/* Lists the shaders that the show asks for. Fails for a --set that names none of their uniforms. */
bool show_list_effects(const Show *show, Library *library, EffectList *effects, Error *error);

/* The text that `settings` give as the value of a uniform, or NULL. */
const char *settings_uniform(const Settings *settings, const char *name);

/* Eye space to clip space, by columns. */
void drawing_projection(const Drawing *drawing, double matrix[16]);
