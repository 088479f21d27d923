#include "expression/source.h"

#include "os/file.h"
#include "os/resource.h"

bool source_exists(const char *name) {
    return strcmp(name, "-") == 0 || file_exists(name) || resource_find("polytopes", name, "");
}

bool source_is_inequalities(const char *name) {
    return !strpbrk(name, "\"'") && !strstr(name, "element(") &&
           (strpbrk(name, "<>") || strstr(name, "≤") || strstr(name, "≥"));
}

static bool read_string(Lattice *lattice, const char *name, const char *string,
                        const ReadOptions *options, Error *error) {
    Text text = {0};
    text_add(&text, string);
    const bool ok = format_read(lattice, name, &text, options, error);
    text_free(&text);
    return ok;
}

bool source_read_inequalities(Lattice *lattice, const char *text, const ReadOptions *options,
                              Error *error) {
    ReadOptions typed = *options;
    typed.format = "inequalities";
    return read_string(lattice, "the inequalities", text, &typed, error);
}

bool source_read(Lattice *lattice, const char *name, const ReadOptions *options, Text *inputs,
                 Error *error) {
    const char *bundled = file_exists(name) ? NULL : resource_find("polytopes", name, "");
    if (bundled)
        return read_string(lattice, name, bundled, options, error);
    const bool piped = strcmp(name, "-") == 0;
    if (!piped)
        paths_add(inputs, name);
    Text contents = {0};
    const bool ok =
        !inputs->failed && observer_begin(options->observer, "reading", error) &&
        file_read(name, &contents, error) &&
        format_read(lattice, piped ? "standard input" : name, &contents, options, error);
    text_free(&contents);
    return ok;
}
