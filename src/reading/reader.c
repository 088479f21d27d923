#include "reading/reader.h"

/* Keeps the exact value of a fraction or a long integer, for a hull. A vertex that welding dropped
 * has left its place to the next, but no hull is taken of such vertices. */
static bool keep_exactly(Reader *reader, int axis, Slice word, double *value) {
    mpq_t number;
    mpq_init(number);
    const size_t place = reader->lattice->coordinates.count + (size_t)axis;
    const Indices *places = &reader->contents->fractions.places;
    bool ok =
        rational_parse(number, word) ||
        SCAN_FAIL(&reader->scanner, "expected a finite coordinate, found '%.*s'", SLICE_ARGS(word));
    if (ok)
        *value = rational_to_double(number);
    if (ok && (!places->count || place > places->items[places->count - 1]))
        ok = fractions_add(&reader->contents->fractions, place, number);
    mpq_clear(number);
    return ok;
}

/* Doubles hold all integers of 15 digits, and tell apart all decimals of that many. */
bool reader_parse_coordinate(Reader *reader, int axis, Slice word, double *value) {
    Spelling spelling;
    if (parse_number(word.start, value, &spelling) != word.start + word.length)
        return keep_exactly(reader, axis, word, value);
    digits_note(&reader->digits[axis], *value, spelling);
    if (spelling.is_integer && spelling.digits > 15)
        return keep_exactly(reader, axis, word, value);
    return true;
}

bool reader_read_coordinate(Reader *reader, int axis, double *value) {
    Scanner *scanner = &reader->scanner;
    const Scanner before = *scanner;
    const Slice word = scan_word(scanner);
    if (!word.length || memchr(word.start, ',', word.length))
        return SCAN_EXPECTED(&before, "a finite coordinate");
    return reader_parse_coordinate(reader, axis, word, value);
}

bool reader_read_point(Reader *reader, double *point) {
    for (int axis = 0; axis < reader->lattice->dimension; axis++)
        TRY(reader_read_coordinate(reader, axis, &point[axis]));
    return true;
}

bool reader_settle_rounding(Reader *reader) {
    Lattice *lattice = reader->lattice;
    if (!reader->has_rounding)
        digits_find_units(reader->digits, lattice_cloud(lattice), lattice->rounding);
    reader->has_rounding = true;
    return precision_override(&reader->options->precision, lattice->dimension, lattice->rounding,
                              reader->scanner.error);
}

bool reader_read_color(Reader *reader, size_t count, double rgba[4]) {
    Scanner *scanner = &reader->scanner;
    if (count != 3 && count != 4)
        return SCAN_FAIL(scanner, "expected a colour of 3 or 4 numbers, found %zu", count);
    for (size_t i = 0; i < count; i++)
        TRY(scan_number(scanner, "a colour", &rgba[i]));
    if (rgba[0] > 1 || rgba[1] > 1 || rgba[2] > 1 || (count == 4 && rgba[3] > 1))
        vector_scale(rgba, 1 / 255.0, (int)count);
    rgba[3] = count == 4 ? rgba[3] : 1;
    return true;
}

bool reader_build_polygon(Reader *reader, Span corners, PackedColor color, uint32_t *face) {
    Error *error = reader->scanner.error;
    TRY(reader_check(reader, builder_add_polygon(&reader->builder, corners, face, error)));
    uint32_t index = *face;
    if (color && corners.count == 2)
        TRY(builder_weld(&reader->builder, 1, corners, &index, error));
    if (!color || index >= COLLAPSED)
        return true;
    return lattice_set_color(reader->lattice, corners.count == 2 ? 1 : 2, index, color);
}

bool reader_add_polygon(Reader *reader, Span corners, PackedColor color) {
    TRY(reader_build_polygon(reader, corners, color, &(uint32_t){0}));
    return reader->lattice->dimension != 3 ||
           (sets_add(&reader->surface.polygons, corners) && PUSH(&reader->surface.colors, color));
}

bool reader_read_vertices(Reader *reader, uint32_t count) {
    Scanner *scanner = &reader->scanner;
    const int dimension = reader->lattice->dimension;
    if (dimension == 0 && count > 1)
        return SCAN_FAIL(scanner, "expected at most one vertex in 0 dimensions, found %u", count);
    for (uint32_t i = 0; i < count; i++) {
        Vector point;
        if (dimension != 0)
            TRY(scan_start(scanner, "a vertex"));
        TRY(reader_read_point(reader, point) && scan_line_end(scanner));
        TRY(reader_check(reader, builder_add_vertex(&reader->builder, point, scanner->error)));
    }
    return true;
}

void write_numbers(Text *text, const double *numbers, int count, const char *separator) {
    for (int i = 0; i < count; i++) {
        text_add(text, i ? separator : "");
        text_add_number(text, numbers[i]);
    }
}

void write_indices(Text *text, Span indices, const char *separator) {
    for (size_t i = 0; i < indices.count; i++)
        text_format(text, "%s%u", i ? separator : "", indices.items[i]);
}
