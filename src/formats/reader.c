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

static size_t count_facets(const Lattice *hull) {
    return lattice_count(hull, lattice_rank(hull) - 1);
}

/* Three or four decimals may be exact, or rounded as textbooks and MATLAB print them. They were
 * rounded if allowing for it merges a great many facets, and allowing twice as much merges no more.
 */
static bool merge_if_rounded(Lattice *hull, const Lattice *points, double unit) {
    Lattice merged[2] = {0};
    Error unclear = {0};
    bool found = true;
    for (int i = 0; i < 2 && found; i++)
        found = hull_within(&merged[i], points, (2 << i) * unit, &unclear);
    if (found && 3 * count_facets(&merged[0]) <= 2 * count_facets(hull) &&
        count_facets(&merged[0]) == count_facets(&merged[1]) &&
        merged[0].vertex_count == merged[1].vertex_count) {
        SWAP(Lattice, *hull, merged[0]);
        hull->rounding = unit;
    }
    lattice_free(&merged[0]);
    lattice_free(&merged[1]);
    return found || unclear.message[0];
}

bool reader_take_hull(Reader *reader) {
    const Rounding *rounding = &reader->scanner.rounding;
    Lattice points = *reader->lattice;
    *reader->lattice = (Lattice){0};
    points.rounding = rounding_unit(rounding);
    const double unit = pow(10, rounding->last_place);
    const bool doubtful = rounding->decimals >= 3 && points.rounding == 0 &&
                          unit < 3e-3 * cloud_ball(lattice_cloud(&points)).radius;
    const bool ok = hull_of_points(reader->lattice, &points, reader->scanner.error) &&
                    (!doubtful || merge_if_rounded(reader->lattice, &points, unit));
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
