/* The uniforms that GLSL declares, with the defaults and ranges that stand in its comments. */
#pragma once

#include "values/clock.h"
#include "view/view.h"

enum { NAME_SIZE = 64 };

typedef char Name[NAME_SIZE];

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

/* Whether its value comes from ndview rather than from the user. */
bool uniform_is_supplied(const Uniform *uniform);

/* What a uniform is given. Six digits are both a number and a colour, and its type decides. */
typedef struct {
    int count;
    double numbers[16];
    bool is_color;
    double color[4];
    const Texture *texture;   /* for a sampler */
    const char *texture_name; /* for printing a plan */
} UniformValue;

/* Reads numbers, ranges or formulas, true or false, a colour, or a constructor such as vec2(1, 0).
 */
bool uniform_value_read(UniformValue *value, Slice text, Clock clock, Error *error);

/* Moves `value` a `share` of the way to another. False if they differ in length. */
bool uniform_value_mix(UniformValue *value, const UniformValue *to, double share);

/* Gives the numbers that the uniform has with that value. One number fills a whole vector. */
bool uniform_take_value(const Uniform *uniform, const UniformValue *value, double numbers[16],
                        Error *error);
