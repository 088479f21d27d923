/* The shaders that one shot runs at one frame, and the values of their uniforms. */
#pragma once

#include "drawing/drawing.h"
#include "render/effects/effect.h"

enum { MAX_PASS_INPUTS = 8, MAX_PASS_OUTPUTS = 4 };

/* The images that a pass reads and makes, by name. */
typedef struct {
    int input_count, output_count;
    Name samplers[MAX_PASS_INPUTS], inputs[MAX_PASS_INPUTS];
    Name outputs[MAX_PASS_OUTPUTS];
    double scale;
} PassImages;

typedef struct {
    const Effect *effect;
    const PassImages *images;
} GraphPass;

typedef struct {
    Name name;
    const PassImages *pass; /* that it is for; NULL for every shader of the shot */
    UniformValue value;
} Assignment;

/* All zeros runs only the built-in shaders. */
typedef struct {
    const Effect *parts[PART_COUNT]; /* NULL for the style's own */
    ARRAY(GraphPass) graph;
    EffectList chain; /* the passes that follow the graph, one after another */
    const Effect *transition;
    ARRAY(Assignment) assignments;
    double frame, phase;
} ShotShaders;

void shot_shaders_free(ShotShaders *shaders);

/* The pass's own value for a uniform, or else the shot's, or else NULL. `pass` may be NULL. */
const UniformValue *shot_shaders_find(const ShotShaders *shaders, const PassImages *pass,
                                      const char *name);
