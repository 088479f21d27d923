#include "formats/reader.h"

#include "geometry/hull.h"

bool reader_read_vertices(Reader *reader, uint32_t count) {
    Scanner *scanner = &reader->scanner;
    const int dimension = reader->lattice->dimension;
    if (dimension == 0 && count > 1)
        return SCAN_FAIL(scanner, "expected at most one vertex in 0 dimensions, found %u", count);
    for (uint32_t i = 0; i < count; i++) {
        Vector point;
        TRY(dimension == 0 || scan_start(scanner, "a vertex"));
        TRY(scan_coordinates(scanner, dimension, point) && scan_line_end(scanner));
        TRY(reader_check(reader, builder_add_vertex(&reader->builder, point, scanner->error)));
    }
    return true;
}

bool reader_take_hull(Reader *reader) {
    Lattice points = *reader->lattice;
    *reader->lattice = (Lattice){0};
    points.rounding = rounding_unit(&reader->scanner.rounding);
    const bool ok = hull_of_points(reader->lattice, &points, reader->scanner.error);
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
