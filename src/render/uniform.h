/* The uniforms that GLSL declares, with the defaults and ranges that stand in its comments. */
#pragma once

#include "scene/clock.h"
#include "scene/script.h"

typedef enum {
    UNIFORM_FLOAT,
    UNIFORM_INT,
    UNIFORM_BOOL,
    UNIFORM_MATRIX,
    UNIFORM_SAMPLER
} UniformType;

typedef struct {
    Name name;
    UniformType type;
    int size; /* how many numbers: 1 to 4, or 16 for a mat4 */
    bool is_array;
    bool has_default, has_range;
    double fallback[16];
    Interval range;
} Uniform;

typedef ARRAY(Uniform) Uniforms;

/* Appends those that `code` declares. `file` is for messages. */
bool uniforms_parse(Uniforms *uniforms, const char *file, const char *code, Error *error);

/* Takes a word, a comment or any one other character off GLSL. */
Slice glsl_next_token(const char **at);

static inline bool glsl_is_comment(Slice token) {
    return token.length > 1 && token.start[0] == '/';
}

const Uniform *uniforms_find(const Uniforms *uniforms, Slice name);

/* Reads numbers, ranges or formulas, true or false, a colour, or a constructor such as vec2(1, 0).
 * One number fills a whole vector. */
bool uniform_read_value(const Uniform *uniform, Slice text, Clock clock, double values[16],
                        Error *error);
