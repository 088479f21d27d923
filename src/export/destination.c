#include "export/destination.h"

#include "base/file.h"

#include <ctype.h>
#include <stdio.h>

/* A percent sign that begins no number is just a character, as in 100%.png or 50%done.png. */
static bool find_number(Destination *destination, Error *error) {
    for (const char *c = destination->pattern; (c = strchr(c, '%')); c += 1 + (c[1] == '%')) {
        const size_t digits = strspn(c + 1, "0123456789");
        const long width = digits && digits < 4 ? strtol(c + 1, NULL, 10) : 0;
        if (c[1 + digits] != 'd' || digits > 2 ||
            (c[1] != '0' && (width > 9 || isalpha((unsigned char)c[2 + digits]))))
            continue;
        if (destination->number.length)
            return FAIL_USAGE(
                error,
                "-o: expected one frame number in '%s', found two; write %%%% for a percent sign",
                destination->pattern);
        destination->number = (Slice){c, digits + 2};
        destination->digits = (int)width;
    }
    return true;
}

bool destination_parse(Destination *destination, const Settings *flags, Error *error) {
    *destination = (Destination){.pattern = settings_given(flags, OPT_OUTPUT)};
    const char *named = settings_given(flags, OPT_OUTPUT_FORMAT),
               *dot = strrchr(path_file_name(destination->pattern), '.');
    const char *ending = named                                                   ? named
                         : string_ends_with(destination->pattern, ".scene.json") ? "scene"
                         : dot                                                   ? dot + 1
                                                                                 : "";
    const int kind = option_choice(OPT_OUTPUT_FORMAT, slice_of(ending));
    if (kind < 0)
        return FAIL_USAGE(error,
                          "-o: cannot tell what kind of file '%s' is; end it in, or give "
                          "--output-format, one of %s",
                          destination->pattern, OPTIONS[OPT_OUTPUT_FORMAT].choices);
    destination->kind = (OutputKind)kind;
    snprintf(destination->ending, sizeof destination->ending, "%s", ending);
    return output_is_film(destination->kind) || destination->kind == TO_SCENE ||
           find_number(destination, error);
}

void destination_path(const Destination *destination, int frame, Text *path) {
    text_clear(path);
    for (const char *c = destination->pattern; *c;) {
        if (c == destination->number.start) {
            text_format(path, "%0*d", destination->digits, frame);
            c += destination->number.length;
        } else {
            text_append(path, c, 1);
            c += 1 + (destination->number.length && c[0] == '%' && c[1] == '%');
        }
    }
}

bool destination_check_count(const Destination *destination, int count, Error *error) {
    const char *pattern = destination->pattern, *dot = strrchr(path_file_name(pattern), '.');
    if (count == 1 || destination->number.length || output_is_film(destination->kind) ||
        strcmp(pattern, "-") == 0)
        return true;
    Text mended = {0}, word = {0};
    text_format(&mended, "%.*s%%04d%s", (int)(dot ? (size_t)(dot - pattern) : strlen(pattern)),
                pattern, dot ? dot : "");
    text_add_shell_word(&word, text_string(&mended));
    error_set(error, true, "%d frames need a number in the name, as in -o %s", count,
              text_string(&word));
    text_free(&mended);
    text_free(&word);
    return false;
}
