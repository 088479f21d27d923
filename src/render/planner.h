/* What the files that make a plan share. */
#pragma once

#include "render/plan.h"

typedef struct {
    Plan *plan;
    Library *library;
    const Moment *moment;
    const Stage *stage; /* of the shot being planned */
    Error *error;
} Planner;

/* The images that an invocation's samplers may read, by their names. */
typedef struct {
    int count;
    const char *samplers[MAX_PASS_INPUTS + 4];
    int images[MAX_PASS_INPUTS + 4];
} Inputs;

typedef struct {
    const Effect *effect;
    int pass;
    int width, height;
    const Settings *own; /* a pass's own values, which win over the shot's; may be NULL */
    const Inputs *inputs;
} Call;

/* Appends an invocation, with a value for each of its uniforms. */
bool planner_invoke(Planner *planner, const Call *call);

bool planner_add_image(Planner *planner, const char *name, double scale, bool precise, int *image);

/* Whether the shot's passes read its depth. */
bool planner_wants_depth(Planner *planner, const Passes *passes, bool *wanted);

/* Appends the steps of a scene's graph and then of --post. `color` becomes the last one's image. */
bool planner_add_passes(Planner *planner, const Passes *passes, int *color, int depth);

/* Appends the steps of one shader's passes. Each but the first also reads the one `previous`. */
bool planner_run_shader(Planner *planner, const Effect *effect, const Pass *pass, Inputs inputs,
                        int *outputs);

/* Splits "edges=FILE" in two. `part` is left empty if none is named. */
const char *effect_setting_split(const char *value, Slice *part);
