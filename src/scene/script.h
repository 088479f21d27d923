/* What a scene file says. ndview-scene(5) describes the format. */
#pragma once

#include "scene/keyframes.h"

enum { NAME_SIZE = 64, MAX_PASS_INPUTS = 8, MAX_PASS_OUTPUTS = 4 };

typedef char Name[NAME_SIZE];

/* One shader run over a whole image. */
typedef struct {
    Settings settings; /* the shader as OPT_POST, and its own uniforms as OPT_SET */
    int input_count, output_count;
    Name samplers[MAX_PASS_INPUTS], inputs[MAX_PASS_INPUTS];
    Name outputs[MAX_PASS_OUTPUTS];
    double scale;
} Pass;

typedef ARRAY(Pass) Passes;

/* A whole scene, or one of its shots. All zeros is empty. */
typedef struct Script {
    Settings settings;
    Keyframes keyframes;
    Passes passes;
    ARRAY(struct Script) shots;
} Script;

/* Paths in it become relative to the current folder. */
bool script_parse(Script *script, const char *path, const char *text, Error *error);
void script_free(Script *script);

/* Writes `script` with `settings` in place of its own, as the file `path` should hold it. */
bool script_write(Text *text, const Script *script, const Settings *settings, const char *path);

#define SCENE_FORMAT "ndview-scene"
enum { SCENE_VERSION = 1 };
