/* What a scene file says. ndview-scene(5) describes the format. */
#pragma once

#include "render/effects/shaders.h"
#include "settings/keyframes.h"

/* One shader run over a whole image. */
typedef struct {
    Settings settings; /* the shader as OPT_POST, and its own uniforms as OPT_SET */
    PassImages images;
} Pass;

typedef ARRAY(Pass) Passes;

/* A whole scene, or one of its shots. All zeros is empty. */
typedef struct Scene {
    Settings settings;
    Keyframes keyframes;
    Passes passes;
    ARRAY(struct Scene) shots;
} Scene;

/* Paths in it become relative to the current folder. */
bool scene_parse(Scene *scene, const char *path, const char *text, Error *error);
void scene_free(Scene *scene);

/* Writes `scene` with `settings` in place of its own, as the file `path` should hold it. */
bool scene_write(Text *text, const Scene *scene, const Settings *settings, const char *path);

#define SCENE_FORMAT "ndview-scene"
enum { SCENE_VERSION = 2 };
