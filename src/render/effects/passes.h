/* Orders image passes: a scene's graph, and then a chain. */
#pragma once

#include "render/effects/planner.h"

bool passes_read_depth(const ShotShaders *shaders);

/* Appends the steps of the shot's passes. `color` becomes the last one's image. */
bool passes_add(Planner *planner, int *color, int depth);

/* Appends the steps of one shader's passes. Each but the first also reads the one `previous`. */
bool passes_add_shader(Planner *planner, const Effect *effect, const PassImages *pass,
                       Inputs inputs, int *outputs);
