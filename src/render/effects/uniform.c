#include "render/effects/uniform.h"

#include "values/color_names.h"

#include <ctype.h>

const Uniform *uniforms_find(const Uniforms *uniforms, Slice name) {
    for (size_t i = 0; i < uniforms->count; i++)
        if (strlen(uniforms->items[i].name) == name.length &&
            memcmp(uniforms->items[i].name, name.start, name.length) == 0)
            return &uniforms->items[i];
    return NULL;
}

static bool read_type(Slice word, Uniform *uniform) {
    static const struct {
        const char *scalar, *vector;
    } names[] = {[UNIFORM_FLOAT] = {"float", "vec"},
                 [UNIFORM_INT] = {"int", "ivec"},
                 [UNIFORM_BOOL] = {"bool", "bvec"},
                 [UNIFORM_MATRIX] = {"mat4", "?"},
                 [UNIFORM_SAMPLER] = {"sampler2D", "?"}};
    const int digit = word.length ? word.start[word.length - 1] - '0' : 0;
    for (uniform->type = UNIFORM_FLOAT; uniform->type <= UNIFORM_SAMPLER; uniform->type++) {
        const bool is_vector =
            digit >= 2 && digit <= 4 &&
            slice_is((Slice){word.start, word.length - 1}, names[uniform->type].vector);
        uniform->size = is_vector ? digit : uniform->type == UNIFORM_MATRIX ? 16 : 1;
        if (is_vector || slice_is(word, names[uniform->type].scalar))
            return true;
    }
    return false;
}

static void read_color(Slice text, UniformValue *value) {
    char name[32] = "";
    PackedColor color = 0;
    /* Three digits alone are a number; a colour of digits needs its '#', or all six. */
    if (text.length >= sizeof name || (text.length == 3 && is_digit(text.start[0])))
        return;
    memcpy(name, text.start, text.length);
    value->is_color = color_parse(name, &color, &(Error){0});
    color_unpack(color, value->color);
}

static bool read_numbers(Slice list, Clock clock, UniformValue *value, Error *error) {
    int count = 0;
    for (Slice item; slice_next(&list, ",", &item); count++) {
        if (count == LENGTH(value->numbers))
            return FAIL_USAGE(error, "expected at most %d numbers", count);
        const bool suffixed = item.length > 1 && item.start[item.length - 1] == 'f' &&
                              strchr("0123456789.", item.start[item.length - 2]);
        if (slice_is(item, "true") || slice_is(item, "false"))
            value->numbers[count] = slice_is(item, "true");
        else
            TRY(clock_evaluate(clock, (Slice){item.start, item.length - suffixed}, NULL,
                               &value->numbers[count], error));
    }
    value->count = count;
    return true;
}

bool uniform_value_read(UniformValue *value, Slice text, Clock clock, Error *error) {
    *value = (UniformValue){0};
    const char *bracket = memchr(text.start, '(', text.length);
    if (bracket && text.start[text.length - 1] == ')' &&
        read_type(slice_trim((Slice){text.start, (size_t)(bracket - text.start)}), &(Uniform){0}))
        text = (Slice){bracket + 1, text.length - (size_t)(bracket - text.start) - 2};
    read_color(text, value);
    if (value->is_color && strspn(text.start, "0123456789") < text.length)
        return true;
    return read_numbers(text, clock, value, error);
}

static double component(const UniformValue *value, int index) {
    if (value->count == 0)
        return value->color[index];
    return value->numbers[value->count == 1 ? 0 : index];
}

bool uniform_value_mix(UniformValue *value, const UniformValue *to, double share) {
    const UniformValue from = *value;
    value->is_color = from.is_color && to->is_color;
    for (size_t i = 0; i < LENGTH(from.color); i++)
        value->color[i] = mix_numbers(from.color[i], to->color[i], share);
    if (value->is_color && !(from.count && to->count)) {
        value->count = 0;
        return true;
    }
    const int fewer = MIN(from.count, to->count);
    value->count = MAX(MAX(from.count, to->count), fewer == 0 ? 3 : 1);
    TRY(fewer == value->count || (fewer <= 1 && value->count <= 4));
    for (int i = 0; i < value->count; i++)
        value->numbers[i] = mix_numbers(component(&from, i), component(to, i), share);
    return true;
}

bool uniform_take_value(const Uniform *uniform, const UniformValue *value, double numbers[16],
                        Error *error) {
    if (value->is_color && uniform->type == UNIFORM_FLOAT && uniform->size >= 3) {
        vector_copy(numbers, value->color, 4);
        return true;
    }
    const char *plural = uniform->size > 1 ? "s" : "";
    if (value->count == 0)
        return FAIL_USAGE(error, "expected %d number%s, found %s", uniform->size, plural,
                          value->is_color ? "a colour" : "a picture");
    if (value->count != 1 && value->count != uniform->size)
        return FAIL_USAGE(error, "expected %d number%s, found %d", uniform->size, plural,
                          value->count);
    const bool is_real = uniform->type == UNIFORM_FLOAT || uniform->type == UNIFORM_MATRIX;
    for (int i = 0; i < uniform->size; i++) {
        const bool off_diagonal = uniform->type == UNIFORM_MATRIX && value->count == 1 && i % 5;
        const double number = off_diagonal ? 0 : component(value, i);
        numbers[i] = is_real ? CLAMP(number, -1e38, 1e38) : round(CLAMP(number, -2e9, 2e9));
    }
    return true;
}

bool uniform_is_supplied(const Uniform *uniform) {
    static const char *const names[] = {"time",  "phase",      "frame",      "pass",   "progress",
                                        "ratio", "resolution", "projection", "cascade"};
    for (size_t i = 0; i < LENGTH(names); i++)
        if (strcmp(uniform->name, names[i]) == 0)
            return !uniform->has_default;
    return false;
}

/* The end of the value that a comment starts with: a word, or a constructor with its brackets. */
static const char *value_end(const char *start, const char *end) {
    const char *c = start;
    int depth = 0;
    for (; c < end; c++) {
        /* A space ends it, unless that stands between a constructor and its bracket. */
        const char *next = c + strspn(c, " \t");
        depth += (*c == '(') - (*c == ')');
        if (depth == 0 &&
            (*c == ';' || (*c == '/' && c[1] == '/') ||
             (next > c &&
              !(*next == '(' && read_type((Slice){start, (size_t)(c - start)}, &(Uniform){0})))))
            break;
    }
    return c;
}

/* A comment that says "= VALUE" or "= VALUE in LOW..HIGH". Any other is only a comment. */
static bool read_comment(Uniform *uniform, Slice comment, Error *error) {
    comment = slice_trim(comment);
    if (!comment.length || comment.start[0] != '=' || uniform->type == UNIFORM_SAMPLER ||
        uniform->is_array || uniform->has_default)
        return true;
    const char *end = comment.start + comment.length;
    comment = slice_trim((Slice){comment.start + 1, comment.length - 1});
    const char *after = value_end(comment.start, end);
    UniformValue value;
    TRY(uniform_value_read(&value, (Slice){comment.start, (size_t)(after - comment.start)}, STILL,
                           error) &&
        uniform_take_value(uniform, &value, uniform->fallback, error));
    uniform->has_default = true;
    Slice rest = slice_trim((Slice){after, (size_t)(end - after)}), low, high;
    if (rest.length < 3 || strncmp(rest.start, "in ", 3) != 0)
        return true;
    rest = slice_trim((Slice){rest.start + 3, rest.length - 3});
    if (!slice_split((Slice){rest.start, (size_t)(value_end(rest.start, end) - rest.start)}, "..",
                     &low, &high))
        return true;
    TRY(clock_evaluate(STILL, low, NULL, &uniform->range.low, error) &&
        clock_evaluate(STILL, high, NULL, &uniform->range.high, error));
    uniform->has_range = true;
    return uniform->range.low < uniform->range.high ||
           FAIL(error, "expected a range from a lower number to a higher");
}

Slice glsl_next_token(const char **at) {
    const char *start = *at + strspn(*at, " \t"), *c = start;
    if (c[0] == '/' && c[1] == '/') {
        c += strcspn(c, "\n");
    } else if (c[0] == '/' && c[1] == '*') {
        const char *close = strstr(c + 2, "*/");
        c = close ? close + 2 : c + strlen(c);
    } else {
        while (isalnum((unsigned char)*c) || *c == '_')
            c++;
        c += c == start && *c;
    }
    *at = c;
    return (Slice){start, (size_t)(c - start)};
}

static Slice comment_text(Slice token) {
    return (Slice){token.start + 2,
                   token.length - (token.start[1] == '*' && token.length >= 4 ? 4 : 2)};
}

/* Reads from after the word "uniform" to the end of the comments that follow its semicolon. */
static bool read_declaration(Uniforms *uniforms, const char **at, Error *error) {
    Uniform uniform = {0};
    Slice token = glsl_next_token(at);
    while (slice_is(token, "lowp") || slice_is(token, "mediump") || slice_is(token, "highp") ||
           slice_is(token, "\n"))
        token = glsl_next_token(at);
    if (!read_type(token, &uniform))
        return true;
    const size_t first = uniforms->count;
    for (bool named = false; (token = glsl_next_token(at)).length && !slice_is(token, ";");) {
        Uniform *last = named ? &uniforms->items[uniforms->count - 1] : NULL;
        if (glsl_is_comment(token)) {
            if (uniforms->count > first)
                TRY(read_comment(&uniforms->items[uniforms->count - 1], comment_text(token),
                                 error));
        } else if (last && slice_is(token, "=")) {
            *at = value_end(*at + strspn(*at, " \t"), *at + strcspn(*at, "\n"));
            TRY(read_comment(last, (Slice){token.start, (size_t)(*at - token.start)}, error));
        } else if (last) {
            last->is_array |= slice_is(token, "[");
            named = !slice_is(token, ",");
        } else if (!slice_is(token, "\n")) {
            if (token.length >= NAME_SIZE)
                return FAIL(error, "expected a uniform's name of fewer than %d characters",
                            NAME_SIZE);
            TRY(PUSH(uniforms, uniform));
            memcpy(uniforms->items[uniforms->count - 1].name, token.start, token.length);
            named = true;
        }
    }
    for (const char *ahead = *at; glsl_is_comment(token = glsl_next_token(&ahead)); *at = ahead)
        for (size_t i = first; i < uniforms->count; i++)
            TRY(read_comment(&uniforms->items[i], comment_text(token), error));
    return true;
}

bool uniforms_parse(Uniforms *uniforms, const char *file, const char *code, Error *error) {
    for (const char *at = code; *at;) {
        const Slice token = glsl_next_token(&at);
        if (token.length != strlen("uniform") ||
            memcmp(token.start, "uniform", token.length) != 0 ||
            read_declaration(uniforms, &at, error))
            continue;
        long line = 1;
        for (const char *c = code; c < token.start; c++)
            line += *c == '\n';
        error->usage = false;
        return FAIL_WITHIN(error, "%s:%ld: a uniform's default", file, line);
    }
    return true;
}
