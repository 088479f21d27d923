#include "values/json.h"

static void blank_comments(Text *text) {
    bool quoted = false;
    for (size_t i = 0; i < text->count; i++) {
        char *c = text->items + i;
        if (quoted && *c == '\\')
            i++;
        else if (*c == '"')
            quoted = !quoted;
        else if (!quoted && (*c == '#' || (c[0] == '/' && c[1] == '/')))
            memset(c, ' ', strcspn(c, "\n"));
    }
}

/* Whether cJSON stopped at, or just past, a closing bracket that has a comma before it. */
static bool follows_comma(const char *start, const char *stop) {
    if (stop > start && *stop != ']' && stop[-1] == '}')
        stop--;
    const Slice before = slice_trim((Slice){start, (size_t)(stop - start)});
    return (*stop == ']' || *stop == '}') && before.length &&
           before.start[before.length - 1] == ',';
}

cJSON *json_parse(const char *name, const char *text, Error *error) {
    Text bare = {0};
    text_add(&bare, text);
    blank_comments(&bare);
    const char *start = text_string(&bare), *end = start;
    cJSON *root = cJSON_ParseWithOpts(start, &end, true);
    if (!root && !bare.failed) {
        long line = 1;
        for (const char *c = start; c < end; c++)
            line += *c == '\n';
        if (follows_comma(start, end))
            error_set(error, false,
                      "%s:%ld: expected valid JSON, found a comma before a closing bracket", name,
                      line);
        else if (strncmp(end, "NaN", strlen("NaN")) == 0)
            error_set(error, false,
                      "%s:%ld: expected valid JSON, found NaN; write null for a "
                      "value that is missing",
                      name, line);
        else if (*end)
            error_set(error, false, "%s:%ld: expected valid JSON, found '%.*s'", name, line,
                      (int)MIN(strcspn(end, "\n"), 30), end);
        else
            error_set(error, false, "%s:%ld: expected valid JSON, found the end of the file", name,
                      line);
    }
    text_free(&bare);
    return root;
}

bool json_check_version(const cJSON *root, const char *format, int newest, Error *error) {
    if (!cJSON_IsObject(root))
        return FAIL(error, "expected a JSON object in braces");
    const cJSON *named = cJSON_GetObjectItem(root, "format"),
                *version = cJSON_GetObjectItem(root, "version");
    const char *found = cJSON_GetStringValue(named);
    if (named && (!found || strcmp(found, format) != 0))
        return FAIL(
            error, "expected the format \"%s\", found \"%.60s\"%s", format, found ? found : "",
            found && strcmp(found, "ndview-scene") == 0 ? "; open a scene with --scene" : "");
    if (version && (!cJSON_IsNumber(version) || version->valuedouble < 1))
        return FAIL(error, "expected a number from 1 up as \"version\"");
    if (version && version->valuedouble > newest)
        return FAIL(error, "%s version %g is newer than this ndview, which reads version %d",
                    format, version->valuedouble, newest);
    return true;
}
