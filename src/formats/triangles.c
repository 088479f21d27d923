/* SmolSoft3D's triangle lists, with colours and texture coordinates at the corners. */
#include "reading/reader.h"

typedef enum { POSITION, COLOR, UV, ATTRIBUTE_COUNT } Attribute;

static const char *const NAMES[ATTRIBUTE_COUNT] = {"pos", "color", "uv"};

static Attribute find_attribute(Slice name) {
    Attribute attribute = POSITION;
    while (attribute < ATTRIBUTE_COUNT && !slice_is(name, NAMES[attribute]))
        attribute++;
    return attribute;
}

static Fit recognise(Scanner scanner) {
    uint32_t triangles = 0, attributes = 0;
    const bool counted = scan_count(&scanner, "", &triangles) &&
                         scan_count(&scanner, "", &attributes) && scan_find_word(&scanner);
    return counted && find_attribute(scan_word(&scanner)) < ATTRIBUTE_COUNT ? FIT_CERTAIN
                                                                            : FIT_NONE;
}

static bool read_corner(Reader *reader, const Attribute *order, uint32_t count, uint32_t *index) {
    static const int sizes[] = {3, 4, 2}, offsets[] = {0, 0, PAINT_UV};
    Scanner *scanner = &reader->scanner;
    double point[3] = {0}, paint[PAINT_SIZE] = {0};
    for (uint32_t i = 0; i < count; i++) {
        for (int k = 0; k < sizes[order[i]]; k++) {
            TRY(scan_start(scanner, "another corner's numbers"));
            TRY(order[i] == POSITION
                    ? reader_read_coordinate(reader, k, &point[k])
                    : scan_number(scanner, "a number", &paint[offsets[order[i]] + k]));
        }
    }
    vector_scale(paint, 1 / 255.0, 4);
    return reader_check(reader,
                        builder_weld_vertex(&reader->builder, point, count > 1 ? paint : NULL,
                                            index, scanner->error));
}

static bool read_triangles(Reader *reader) {
    Scanner *scanner = &reader->scanner;
    uint32_t triangles = 0, count = 0;
    TRY(scan_count(scanner, "the count of triangles", &triangles) &&
        scan_count(scanner, "the count of attributes", &count));
    Attribute order[ATTRIBUTE_COUNT];
    bool present[ATTRIBUTE_COUNT] = {0};
    for (uint32_t i = 0; i < count; i++) {
        TRY(scan_start(scanner, "an attribute"));
        const Scanner before = *scanner;
        const Attribute attribute = find_attribute(scan_word(scanner));
        if (attribute == ATTRIBUTE_COUNT || present[attribute])
            return SCAN_EXPECTED(&before, "pos, color or uv, each at most once");
        present[order[i] = attribute] = true;
    }
    if (!present[POSITION])
        return SCAN_FAIL(scanner, "expected pos among the attributes");
    reader->lattice->dimension = 3;
    reader->lattice->has_vertex_colors = present[COLOR];
    reader->lattice->has_uv = present[UV];
    for (uint32_t i = 0; i < triangles; i++) {
        /* SmolSoft3D's own sample of a crate promises 12 triangles and holds 10. */
        if (i > 0 && !scan_find_word(scanner)) {
            observer_warn(reader->options->observer,
                          "%s:%ld: the file ends after %u of the %u triangles that it counts",
                          scanner->name, scanner->line, i, triangles);
            break;
        }
        uint32_t corners[3], face = 0;
        for (int k = 0; k < 3; k++)
            TRY(read_corner(reader, order, count, &corners[k]));
        TRY(reader_check(reader, builder_add_polygon(&reader->builder, (Span){corners, 3}, &face,
                                                     scanner->error)));
    }
    return scan_file_end(scanner) && builder_add_bodies(&reader->builder, scanner->error);
}

const Format TRIANGLES_FORMAT = {"triangles", .recognise = recognise, .read = read_triangles};
