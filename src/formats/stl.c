/* STL, as text and as binary. */
#include "reading/binary.h"
#include "reading/reader.h"
#include "reading/solids.h"

enum { HEADER_SIZE = 84, TRIANGLE_SIZE = 50, NORMAL_SIZE = 12 };

static uint64_t count_triangles(Slice bytes) {
    return binary_bits(bytes.start + HEADER_SIZE - 4, (NumberType){'u', 4, false});
}

/* A binary file may begin with "solid" too, so its size tells. One that is named as an STL and is
 * not text is taken even if it is the wrong size, to be told so. */
static bool is_binary(const char *name, Slice bytes) {
    if (bytes.length < HEADER_SIZE || !memchr(bytes.start, '\0', bytes.length))
        return false;
    const bool is_utf16 = memcmp(bytes.start, "\xFF\xFE", 2) == 0;
    return bytes.length == HEADER_SIZE + TRIANGLE_SIZE * count_triangles(bytes) ||
           (string_ends_with(name, ".stl") && !is_utf16);
}

static Fit recognise(Scanner scanner) {
    if (!scan_find_word(&scanner) || !slice_is(scan_word(&scanner), "solid"))
        return FIT_NONE;
    scan_rest(&scanner);
    scan_find_word(&scanner);
    const Slice word = scan_word(&scanner);
    return slice_is(word, "facet") || slice_is(word, "endsolid") ? FIT_CERTAIN : FIT_NONE;
}

/* Programs leave triangles with two corners in one place, which are no part of the surface. */
static bool add_facet(Reader *reader) {
    Indices *corners = &reader->indices;
    const bool has_area =
        corners->count > 3 ||
        (corners->count == 3 && corners->items[0] != corners->items[1] &&
         corners->items[1] != corners->items[2] && corners->items[2] != corners->items[0]);
    const bool ok = !has_area || reader_add_polygon(reader, SPAN(*corners), 0);
    corners->count = 0;
    return ok;
}

static bool add_corner(Reader *reader, const double point[3]) {
    uint32_t vertex = 0;
    return builder_weld_vertex(&reader->builder, point, NULL, &vertex, reader->scanner.error) &&
           PUSH(&reader->indices, vertex);
}

static bool is_padding(Slice bytes, size_t from) {
    for (size_t i = from; i < bytes.length; i++)
        if (bytes.start[i] != bytes.start[from])
            return bytes.length - from < TRIANGLE_SIZE;
    return true;
}

static bool read_binary(Reader *reader, Slice bytes) {
    Scanner *scanner = &reader->scanner;
    /* Some programs leave the count at 0, and some pad the file with zeros. */
    const uint64_t held = (bytes.length - HEADER_SIZE) / TRIANGLE_SIZE,
                   count = count_triangles(bytes) ? count_triangles(bytes) : held;
    if (count > held || !is_padding(bytes, HEADER_SIZE + count * TRIANGLE_SIZE))
        return FAIL(scanner->error, "%s: expected the %lu triangles that it counts, found %lu%s",
                    scanner->name, (unsigned long)count, (unsigned long)held,
                    held < count ? "; is the file cut short?" : "");
    reader->lattice->dimension = 3;
    for (size_t triangle = 0; triangle < count; triangle++) {
        const char *numbers = bytes.start + HEADER_SIZE + triangle * TRIANGLE_SIZE + NORMAL_SIZE;
        for (int corner = 0; corner < 3; corner++) {
            double point[3];
            for (int axis = 0; axis < 3; axis++, numbers += 4)
                point[axis] = binary_number(numbers, (NumberType){'f', 4, false});
            if (!add_corner(reader, point))
                return FAIL_WITHIN(scanner->error, "%s: triangle %zu", scanner->name, triangle + 1);
        }
        TRY(add_facet(reader));
    }
    digits_note_values(reader->digits, lattice_cloud(reader->lattice));
    return reader_close_solids(reader);
}

static bool read_text(Reader *reader) {
    Scanner *scanner = &reader->scanner;
    reader->lattice->dimension = 3;
    bool is_ended = false;
    while (scan_find_word(scanner)) {
        const Scanner before = *scanner;
        const Slice word = scan_word(scanner);
        Scanner ahead = *scanner;
        is_ended = slice_is(word, "endsolid") ||
                   (slice_is(word, "end") && slice_is(scan_word(&ahead), "solid"));
        Vector point;
        if (slice_is(word, "vertex")) {
            TRY(reader_read_point(reader, point) &&
                reader_check(reader, add_corner(reader, point)));
        } else if (slice_is(word, "endloop")) {
            if (reader->indices.count < 3)
                return SCAN_EXPECTED(&before, "three vertices in a loop");
            TRY(add_facet(reader));
        } else if (slice_is(word, "facet")) {
            for (int i = 0; i < 4; i++)
                scan_word(scanner);
        } else if (is_ended || slice_is(word, "solid") || slice_is(word, "color")) {
            scan_rest(scanner);
        } else if (!slice_is(word, "outer") && !slice_is(word, "loop") &&
                   !slice_is(word, "endfacet")) {
            return SCAN_EXPECTED(&before, "a keyword of STL");
        }
    }
    if (!is_ended)
        return SCAN_EXPECTED(scanner, "'endsolid' (is the file cut short?)");
    return reader_close_solids(reader);
}

const Format STL_FORMAT = {"stl",
                           {".stl"},
                           .recognise = recognise,
                           .read = read_text,
                           .is_binary = is_binary,
                           .read_binary = read_binary};
