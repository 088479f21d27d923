/* Shader files, the user's and the built-in ones alike: read, with their includes, into the code of
 * each stage. None of this needs OpenGL. docs/effects.md describes the files. */
#pragma once

#include "render/effects/uniform.h"

typedef enum { EFFECT_DRAW, EFFECT_PASS, EFFECT_TRANSITION, EFFECT_HOST } EffectKind;
typedef enum { SHADER_VERTEX, SHADER_GEOMETRY, SHADER_FRAGMENT, SHADER_STAGES } ShaderStage;

/* Line L of an effect's file number F, from 1, is compiled as line F * LINES_PER_FILE + L. Drivers
 * report lines faithfully, which they do not do for GLSL's own file numbers. */
enum { MAX_EFFECT_PASSES = 16, LINES_PER_FILE = 10000 };

typedef struct {
    double scale;
    bool translucent;
} EffectPass;

typedef struct {
    char *name; /* as it was asked for */
    EffectKind kind;
    uint64_t serial; /* differs from that of every other effect of its library */
    Text files;      /* a list of paths */
    uint64_t stamp;
    Text shared, stages[SHADER_STAGES];
    Uniforms uniforms;
    int pass_count;
    EffectPass passes[MAX_EFFECT_PASSES];
} Effect;

typedef struct {
    Effect *current;
    Effect *fallback; /* the one before, while a reload is on trial */
} LibraryEntry;

/* All zeros is empty. */
typedef struct {
    ARRAY(LibraryEntry) entries;
    uint64_t loaded;
} Library;

/* `name` is a file, or the name of a built-in shader. The effect belongs to the library. */
const Effect *library_get(Library *library, EffectKind kind, const char *name, Error *error);

typedef ARRAY(const Effect *) EffectList;

/* Forgets the user's files that are not in `used`. */
void library_keep_only(Library *library, const EffectList *used);

bool library_holds(const Library *library, uint64_t serial);

/* Reads again the effects whose files have changed. Follow it with library_settle. */
bool library_reload(Library *library, bool *changed, Error *error);

/* Keeps what was reloaded, or goes back to the last good effects until their files change again. */
void library_settle(Library *library, bool keep);

/* Whether its code names the time, the phase or the frame. */
bool effect_reads_time(const Effect *effect);

void library_free(Library *library);

/* The name of an effect's file by its number from 1, or NULL. */
const char *effect_file(const Effect *effect, long number);
