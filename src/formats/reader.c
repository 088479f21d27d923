#include "formats/reader.h"

#include "geometry/hull.h"

/* Doubles hold all integers of 15 digits, and tell apart all decimals of that many. */
bool reader_note_coordinate(Reader *reader, int axis, Slice word, double value, Spelling spelling) {
    digits_note(&reader->digits[axis], value, spelling);
    if (!spelling.is_integer || spelling.digits <= 15)
        return true;
    mpq_t number;
    mpq_init(number);
    const size_t place = reader->lattice->coordinates.count + (size_t)axis;
    const Indices *places = &reader->fractions.places;
    const bool is_new = !places->count || place > places->items[places->count - 1];
    const bool ok = !is_new || !rational_parse(number, word) ||
                    fractions_add(&reader->fractions, place, number);
    mpq_clear(number);
    return ok;
}

bool reader_read_coordinate(Reader *reader, int axis, double *value) {
    Scanner *scanner = &reader->scanner;
    scan_has_word(scanner);
    const char *start = scanner->at;
    Spelling spelling;
    TRY(scan_spelled_number(scanner, "a finite coordinate", value, &spelling));
    return reader_note_coordinate(reader, axis, (Slice){start, (size_t)(scanner->at - start)},
                                  *value, spelling);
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

bool reader_read_vertices(Reader *reader, uint32_t count) {
    Scanner *scanner = &reader->scanner;
    const int dimension = reader->lattice->dimension;
    if (dimension == 0 && count > 1)
        return SCAN_FAIL(scanner, "expected at most one vertex in 0 dimensions, found %u", count);
    for (uint32_t i = 0; i < count; i++) {
        Vector point;
        TRY(dimension == 0 || scan_start(scanner, "a vertex"));
        TRY(reader_read_point(reader, point) && scan_line_end(scanner));
        TRY(reader_check(reader, builder_add_vertex(&reader->builder, point, scanner->error)));
    }
    return true;
}

bool reader_take_hull(Reader *reader) {
    TRY(reader_settle_rounding(reader));
    Lattice points = *reader->lattice;
    *reader->lattice = (Lattice){0};
    Vector suspected = {0};
    if (!reader->fractions.places.count)
        digits_suspect_units(lattice_cloud(&points), suspected);
    const HullOptions options = {reader->options->precision.kind, &reader->fractions, suspected,
                                 reader->options->observer};
    const bool ok = hull_of_points(reader->lattice, &points, &options, reader->scanner.error);
    lattice_free(&points);
    return ok || FAIL_WITHIN(reader->scanner.error, "%s", reader->scanner.name);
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
