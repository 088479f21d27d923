#include "export/destination.h"

#include "os/file.h"

#include <ctype.h>
#include <glob.h>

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
    const char *named = settings_given(flags, OPT_OUTPUT_FORMAT);
    destination->kind =
        named ? output_kind_named(named) : output_kind_of_path(destination->pattern);
    if (destination->kind)
        return output_is_one_file(destination->kind) || find_number(destination, error);
    Text names = {0};
    for (const OutputKind *kind = OUTPUT_KINDS; kind->name; kind++)
        text_format(&names, "%s%s", names.count ? "|" : "", kind->name);
    if (named)
        error_set(error, true, "--output-format: expected one of %s, found '%s'",
                  text_string(&names), named);
    else
        error_set(error, true,
                  "-o: cannot tell what kind of file '%s' is; end it in, or give --output-format, "
                  "one of %s",
                  destination->pattern, text_string(&names));
    text_free(&names);
    return false;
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

bool destination_exists(const char *pattern) {
    Destination destination = {.pattern = pattern};
    if (!find_number(&destination, &(Error){0}) || !destination.number.length)
        return file_exists(pattern);
    Text wildcard = {0};
    for (const char *c = pattern; *c;) {
        if (c == destination.number.start) {
            text_add(&wildcard, "[0-9]*");
            c += destination.number.length;
        } else {
            text_format(&wildcard, "%s%c", strchr("*?[\\", *c) ? "\\" : "", *c);
            c += 1 + (c[0] == '%' && c[1] == '%');
        }
    }
    glob_t found = {0};
    const bool exists = glob(text_string(&wildcard), GLOB_NOSORT, NULL, &found) == 0;
    globfree(&found);
    text_free(&wildcard);
    return exists || file_exists(pattern);
}

bool destination_check_count(const Destination *destination, int count, Error *error) {
    const char *pattern = destination->pattern, *dot = strrchr(path_file_name(pattern), '.');
    if (count == 1 || destination->number.length || output_is_one_file(destination->kind) ||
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
