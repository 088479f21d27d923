#include "render/uniform.h"

#include "scene/color.h"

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

static bool read_color(const Uniform *uniform, Slice text, double *values) {
    char name[32] = "";
    PackedColor color = 0;
    Error ignored = {0};
    /* Three digits alone are a number; a colour of digits needs its '#', or all six. */
    if (uniform->type != UNIFORM_FLOAT || uniform->size < 3 || text.length >= sizeof name ||
        (text.length == 3 && is_digit(text.start[0])))
        return false;
    memcpy(name, text.start, text.length);
    TRY(color_parse(name, &color, &ignored));
    color_unpack(color, values);
    return true;
}

bool uniform_read_value(const Uniform *uniform, Slice text, Clock clock, double values[16],
                        Error *error) {
    const char *bracket = memchr(text.start, '(', text.length);
    if (bracket && text.start[text.length - 1] == ')' &&
        read_type(slice_trim((Slice){text.start, (size_t)(bracket - text.start)}), &(Uniform){0}))
        text = (Slice){bracket + 1, text.length - (size_t)(bracket - text.start) - 2};
    if (read_color(uniform, text, values))
        return true;
    int count = 0;
    for (Slice list = text, item; count <= uniform->size && slice_next(&list, ",", &item);
         count++) {
        double value = slice_is(item, "true");
        const bool suffixed = item.length > 1 && item.start[item.length - 1] == 'f' &&
                              strchr("0123456789.", item.start[item.length - 2]);
        TRY(slice_is(item, "true") || slice_is(item, "false") ||
            clock_evaluate(clock, (Slice){item.start, item.length - suffixed}, NULL, &value,
                           error));
        values[MIN(count, 15)] = uniform->type == UNIFORM_FLOAT || uniform->type == UNIFORM_MATRIX
                                     ? CLAMP(value, -1e38, 1e38)
                                     : round(CLAMP(value, -2e9, 2e9));
    }
    if (count != 1 && count != uniform->size)
        return FAIL_USAGE(error, "expected %d number%s, found '%.*s'", uniform->size,
                          uniform->size > 1 ? "s" : "", SLICE_ARGS(text));
    for (int i = 1; i < uniform->size && count == 1; i++)
        values[i] = uniform->type == UNIFORM_MATRIX && i % 5 ? 0 : values[0];
    return true;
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
    TRY(uniform_read_value(uniform, (Slice){comment.start, (size_t)(after - comment.start)}, STILL,
                           uniform->fallback, error));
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
            TRY(uniforms->count == first ||
                read_comment(&uniforms->items[uniforms->count - 1], comment_text(token), error));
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
