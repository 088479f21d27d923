#include "shapes/source.h"

#include "base/file.h"
#include "base/resource.h"

bool source_exists(const char *name) {
    return strcmp(name, "-") == 0 || file_exists(name) || resource_find("polytopes", name, "");
}

/* Text pasted from a web page has no-break spaces between its numbers. */
static bool plain_spaces(Text *text) {
    for (char *c = text->items; c && (c = strstr(c, "\xC2\xA0"));)
        c[0] = c[1] = ' ';
    return true;
}

bool source_read(Lattice *lattice, const char *name, const ReadOptions *options, Text *inputs,
                 Error *error) {
    const char *bundled = file_exists(name) ? NULL : resource_find("polytopes", name, "");
    if (bundled)
        return format_read(lattice, name, bundled, options, error);
    const bool piped = strcmp(name, "-") == 0;
    const char *label = piped ? "standard input" : name;
    if (!piped)
        paths_add(inputs, name);
    Text text = {0};
    bool ok = !inputs->failed && file_read(name, &text, error);
    if (ok && memmem(text_string(&text), MIN(text.count, 1024), "OFF BINARY", strlen("OFF BINARY")))
        ok = strlen(text.items) == text.count ||
             FAIL(error, "%s:1: BINARY OFF is not read; save it as text", label);
    ok = ok && file_prepare_text(label, &text, error) && plain_spaces(&text) &&
         format_read(lattice, label, text_string(&text), options, error);
    text_free(&text);
    return ok;
}
