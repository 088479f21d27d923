#include "formats/format.h"

#include "formats/reader.h"

/* Among equal fits, the earlier wins. */
static const Format *const FORMATS[] = {&JSON_FORMAT, &OFF_FORMAT, &CDD_FORMAT,   &TRIANGLES_FORMAT,
                                        &NDP_FORMAT,  &POL_FORMAT, &QHULL_FORMAT, &POINTS_FORMAT};

static const Format *find_format(const char *name, Error *error) {
    Text names = {0};
    const Format *found = NULL;
    for (size_t i = 0; i < LENGTH(FORMATS); i++) {
        text_format(&names, "%s%s", i ? ", " : "", FORMATS[i]->name);
        found = slice_is(slice_of(name), FORMATS[i]->name) ? FORMATS[i] : found;
        for (size_t k = 0; k < LENGTH(FORMATS[i]->endings) && FORMATS[i]->endings[k]; k++)
            found = slice_is(slice_of(name), FORMATS[i]->endings[k] + 1) ? FORMATS[i] : found;
    }
    if (!found)
        error_set(error, true, "unknown format '%s'; the formats are %s", name,
                  text_string(&names));
    text_free(&names);
    return found;
}

/* A keyword in the text outweighs the name's ending, which outweighs a pattern of numbers. */
static const Format *recognise(const Scanner *scanner) {
    const Format *best = NULL;
    int best_score = 0;
    for (size_t i = 0; i < LENGTH(FORMATS) && best_score < 2 * FIT_CERTAIN; i++) {
        Error ignored = {0};
        Scanner ahead = *scanner;
        ahead.error = &ignored;
        int score = 2 * (int)FORMATS[i]->recognise(ahead);
        for (size_t k = 0; k < LENGTH(FORMATS[i]->endings) && FORMATS[i]->endings[k]; k++)
            if (string_ends_with(scanner->name, FORMATS[i]->endings[k]))
                score = MAX(score, 2 * FIT_LIKELY + 1);
        if (score > best_score) {
            best_score = score;
            best = FORMATS[i];
        }
    }
    return best;
}

bool format_read(Lattice *lattice, const char *name, const char *text, const ReadOptions *options,
                 Error *error) {
    Reader reader = {
        .scanner =
            {.name = name, .at = text, .end = text + strlen(text), .line = 1, .error = error},
        .builder = {.lattice = lattice},
        .lattice = lattice,
        .options = options,
    };
    Scanner ahead = reader.scanner;
    if (!scan_find_word(&ahead))
        return FAIL(error, "%s:1: expected a shape, found an empty file", name);
    const Format *format =
        options->format ? find_format(options->format, error) : recognise(&reader.scanner);
    TRY(format);
    lattice_reset(lattice, 0);
    const bool ok = format->read(&reader) && reader_settle_rounding(&reader);
    if (ok && reader.builder.left_out)
        observer_warn(options->observer, "%s:%ld: left out %zu element%s, the first on this line",
                      name, MAX(reader.first_left_out, 1), reader.builder.left_out,
                      reader.builder.left_out == 1
                          ? " that does not close"
                          : "s that do not close or rest on one that does not");
    const char *tail = reader.scanner.end - MIN(reader.scanner.end - text, 256);
    lattice->is_from_star |= strstr(tail, STAR_REMARK) != NULL;
    lattice->has_open_part |= reader.builder.left_out > 0;
    fractions_free(&reader.fractions);
    builder_free(&reader.builder);
    RELEASE(&reader.indices);
    if (!ok)
        lattice_free(lattice);
    return ok;
}

bool format_write(Text *text, const char *format, const Lattice *lattice, Error *error) {
    const Format *found = find_format(format, error);
    return found && found->write(text, lattice, error) && !text->failed;
}
