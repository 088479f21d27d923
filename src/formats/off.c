/* OFF in both families: Stella's and Miratope's, with ranks up to the facets, and Geomview's, with
 * polygons only but normals, colours and texture coordinates at the vertices. */
#include "formats/reader.h"
#include "geometry/loops.h"

typedef struct {
    bool has_uv, has_colors, has_normals;
    bool has_dimension; /* "nOFF" */
    int number;         /* before "OFF", or -1 */
    int top;            /* the highest rank listed */
    uint32_t counts[RANK_COUNT];
} Header;

static bool take_prefix(const char **at, const char *prefix) {
    const bool found = strncmp(*at, prefix, strlen(prefix)) == 0;
    *at += found ? strlen(prefix) : 0;
    return found;
}

static bool take_keyword(Scanner *scanner, Header *header) {
    scan_find_word(scanner);
    const char *c = scanner->at;
    Header found = {.number = -1};
    found.has_uv = take_prefix(&c, "ST");
    found.has_colors = take_prefix(&c, "C");
    found.has_normals = take_prefix(&c, "N");
    for (; *c >= '0' && *c <= '9'; c++)
        found.number = MIN(10 * MAX(found.number, 0) + *c - '0', 1000000);
    found.has_dimension = take_prefix(&c, "n");
    if ((!take_prefix(&c, "OFF") && !take_prefix(&c, "off")) || !strchr("0123456789 \t\n#", *c))
        return false;
    *header = found;
    scanner->at = c;
    return true;
}

static Fit recognise(Scanner scanner) {
    Header header;
    if (take_keyword(&scanner, &header))
        return FIT_CERTAIN;
    /* With no keyword it differs from a list of points only once the faces begin. */
    Scanner first = scanner;
    uint32_t vertices = 0;
    if (scan_integer_line(&scanner) != 3 || !scan_count(&first, "", &vertices) || vertices < 3)
        return FIT_NONE;
    for (uint32_t i = 0; i < vertices && scan_find_word(&scanner); i++)
        scan_rest(&scanner);
    return scan_find_word(&scanner) && scan_count_words(&scanner) > 3 ? FIT_LIKELY : FIT_NONE;
}

static bool read_header(Scanner *scanner, Header *header, int *dimension) {
    take_keyword(scanner, header);
    Scanner ahead = *scanner;
    if (slice_is(scan_word(&ahead), "BINARY"))
        return SCAN_FAIL(scanner, "BINARY OFF is not read; save it as text");
    *dimension = header->number < 0 ? 3 : header->number;
    if (header->has_dimension) {
        TRY(scan_dimension(scanner, dimension));
        *dimension += header->number == 4;
    }
    if (*dimension > MAX_DIMENSION)
        return SCAN_FAIL(scanner, "expected a dimension within the limit of %d, found %d",
                         MAX_DIMENSION, *dimension);
    if (*dimension == 0) {
        header->counts[0] = 1;
        return true;
    }
    TRY(scan_count(scanner, "the count of vertices", &header->counts[0]));
    if (*dimension == 1 && !header->has_dimension)
        return scan_line_end(scanner);
    TRY(scan_count(scanner, "the count of faces", &header->counts[2]));
    double edges = 0; /* often wrong, and never needed */
    TRY(!scan_has_word(scanner) || scan_number(scanner, "the count of edges", &edges));
    const bool polygons_only =
        header->has_dimension || (*dimension == 4 && !scan_has_word(scanner));
    header->top = polygons_only ? 2 : MAX(*dimension - 1, 2);
    for (int rank = 3; rank <= header->top; rank++)
        TRY(scan_count(scanner, "a count for each rank", &header->counts[rank]));
    return scan_line_end(scanner);
}

/* Three or four numbers: integers to 255, or fractions. */
static bool read_color(Scanner *scanner, size_t count, double rgba[4]) {
    if (count != 3 && count != 4)
        return SCAN_FAIL(scanner, "expected a colour of 3 or 4 numbers, found %zu", count);
    for (size_t i = 0; i < count; i++)
        TRY(scan_number(scanner, "a colour", &rgba[i]));
    if (rgba[0] > 1 || rgba[1] > 1 || rgba[2] > 1 || (count == 4 && rgba[3] > 1))
        vector_scale(rgba, 1 / 255.0, (int)count);
    rgba[3] = count == 4 ? rgba[3] : 1;
    return true;
}

static bool read_painted_vertex(Reader *reader, const Header *header) {
    Scanner *scanner = &reader->scanner;
    Vector point;
    double paint[PAINT_SIZE] = {0};
    TRY(scan_start(scanner, "a vertex") && reader_read_point(reader, point));
    for (int i = 0; i < 3 && header->has_normals; i++)
        TRY(scan_number(scanner, "a normal", &(double){0}));
    const size_t words = scan_count_words(scanner), after = header->has_uv ? 2 : 0;
    TRY(!header->has_colors || read_color(scanner, words - MIN(after, words), paint));
    for (size_t i = 0; i < after; i++)
        TRY(scan_number(scanner, "a texture coordinate", &paint[PAINT_UV + i]));
    TRY(scan_line_end(scanner) &&
        reader_check(reader, builder_add_vertex(&reader->builder, point, scanner->error)));
    return !(header->has_colors || header->has_uv) ||
           APPEND(&reader->lattice->paint, paint, PAINT_SIZE);
}

static bool read_element_color(Scanner *scanner, PackedColor *color) {
    const size_t words = scan_count_words(scanner);
    double rgba[4] = {0};
    if (words == 1) {
        /* An index into a map that the file does not hold: spread the indices round the hues. */
        uint32_t index = 0;
        TRY(scan_index(scanner, "a colour's index", &index));
        for (int i = 0; i < 3; i++)
            rgba[i] = 0.6 + 0.3 * cos(2.4 * index + 2 * M_PI * i / 3);
        rgba[3] = 1;
    }
    TRY(words < 2 || read_color(scanner, words, rgba));
    *color = color_pack(rgba);
    return true;
}

static bool read_element(Reader *reader, int rank) {
    Scanner *scanner = &reader->scanner;
    Indices *indices = &reader->indices;
    uint32_t count = 0, index = 0;
    TRY(scan_count(scanner, rank == 2 ? "a face" : "another element", &count));
    for (indices->count = 0; indices->count < count;)
        TRY(scan_index(scanner, "an index", &index) && PUSH(indices, index));
    PackedColor color = 0;
    TRY(read_element_color(scanner, &color));
    if (rank == 2)
        TRY(reader_check(
            reader, builder_add_polygon(&reader->builder, SPAN(*indices), &index, scanner->error)));
    else
        TRY(reader_check(
            reader, builder_add(&reader->builder, rank, SPAN(*indices), &index, scanner->error)));
    return !color || index == NO_INDEX || lattice_set_color(reader->lattice, rank, index, color);
}

static bool read_off(Reader *reader) {
    Scanner *scanner = &reader->scanner;
    Lattice *lattice = reader->lattice;
    Header header = {.number = -1};
    TRY(read_header(scanner, &header, &lattice->dimension));
    lattice->has_vertex_colors = header.has_colors;
    lattice->has_uv = header.has_uv;
    const bool plain = !header.has_colors && !header.has_uv && !header.has_normals;
    TRY(!plain || reader_read_vertices(reader, header.counts[0]));
    for (uint32_t i = 0; i < header.counts[0] && !plain; i++)
        TRY(read_painted_vertex(reader, &header));
    if (lattice->dimension == 1) {
        for (uint32_t i = 0, edge = 0; i + 1 < lattice->vertex_count; i += 2)
            TRY(builder_add(&reader->builder, 1, (Span){(uint32_t[]){i, i + 1}, 2}, &edge,
                            scanner->error));
        return true;
    }
    for (int rank = 2; rank <= header.top; rank++)
        for (uint32_t i = 0; i < header.counts[rank]; i++)
            TRY(read_element(reader, rank));
    TRY(scan_file_end(scanner));
    const bool has_facets =
        lattice->dimension > 2 && lattice_rank(lattice) == lattice->dimension - 1;
    return !has_facets ||
           reader_check(reader, builder_add_bodies(&reader->builder, scanner->error));
}

static void write_color(Text *text, PackedColor color) {
    double rgba[4];
    color_unpack(color, rgba);
    /* Integers no higher than 1 would be read as fractions. */
    const bool fractions = (color & 0xFEFEFE) == 0;
    for (int i = 0; i < (rgba[3] < 1 ? 4 : 3); i++)
        text_format(text, " %.4g", fractions ? rgba[i] : round(255 * rgba[i]));
}

static void write_vertices(Text *text, const Lattice *lattice, bool painted) {
    for (size_t i = 0; i < lattice->vertex_count; i++) {
        /* In one dimension, the order of the vertices is all that says which are joined. */
        const bool by_edges = lattice->dimension == 1 && lattice_count(lattice, 1);
        write_numbers(text,
                      lattice_vertex(lattice, by_edges ? lattice->ranks[1].members.items[i] : i),
                      lattice->dimension, " ");
        for (int k = 0; k < PAINT_SIZE && painted; k++) {
            if (k < PAINT_UV ? lattice->has_vertex_colors : lattice->has_uv) {
                text_add(text, " ");
                text_add_number(text, lattice->paint.items[i * PAINT_SIZE + (size_t)k]);
            }
        }
        text_add(text, "\n");
    }
}

static bool write_elements(Text *text, const Lattice *lattice, int top, Loops *loops,
                           Error *error) {
    for (int rank = 2; rank <= top; rank++) {
        for (uint32_t i = 0; i < lattice_count(lattice, rank); i++) {
            Span members = lattice_facets(lattice, rank, i);
            if (rank == 2) {
                TRY(loops_trace(loops, lattice, i));
                if (sets_count(&loops->loops) != 1 || members.count < 3)
                    return FAIL(
                        error, "OFF cannot hold a face that is not one polygon; write NDP instead");
                members = sets_get(&loops->loops, 0);
            }
            text_format(text, "%zu ", members.count);
            write_indices(text, members, " ");
            if (lattice_color(lattice, rank, i))
                write_color(text, lattice_color(lattice, rank, i));
            text_add(text, "\n");
        }
    }
    return true;
}

/* Edges that bound no face have no list of their own, so they go out as faces of two corners. */
static bool write_loose_edges(Text *text, const Lattice *lattice, size_t *count) {
    Bytes used = {0};
    TRY(FILL(&used, lattice_count(lattice, 1), 0));
    for (size_t i = 0; i < lattice->ranks[2].members.count; i++)
        used.items[lattice->ranks[2].members.items[i]] = true;
    for (size_t i = 0; i < used.count && lattice->dimension > 1; i++) {
        const uint32_t *ends = lattice_facets(lattice, 1, i).items;
        if (!used.items[i]) {
            text_format(text, "2 %u %u\n", ends[0], ends[1]);
            ++*count;
        }
    }
    RELEASE(&used);
    return !text->failed;
}

static void write_header(Text *text, const Lattice *lattice, bool geomview, size_t faces) {
    const int n = lattice->dimension;
    if (geomview)
        text_format(text, "%s%s%s", lattice->has_uv ? "ST" : "",
                    lattice->has_vertex_colors ? "C" : "", n == 3 ? "OFF\n" : "nOFF\n");
    if (n != 3)
        text_format(text, geomview ? "%d\n" : "%dOFF\n", n);
    const size_t first[] = {lattice->vertex_count, faces, lattice_count(lattice, 1)};
    for (int i = 0; i < (geomview ? 3 : n); i++)
        text_format(text, "%s%zu", i ? " " : "", i < 3 ? first[i] : lattice_count(lattice, i));
    text_add(text, "\n");
}

static bool write_off(Text *text, const Lattice *lattice, Error *error) {
    const int n = lattice->dimension, rank = lattice_rank(lattice);
    const bool geomview = n == 3 || (n > 3 && rank == 2);
    if (rank >= 0 && rank < n - 1 && !(n > 3 && rank == 2))
        return FAIL(error, "OFF cannot hold a shape of rank %d in %d dimensions; write NDP instead",
                    rank, n);
    Text loose = {0};
    Loops loops = {0};
    size_t faces = lattice_count(lattice, 2);
    bool ok = write_loose_edges(&loose, lattice, &faces);
    const bool has_loose_points = n == 1 && lattice->vertex_count > 1 &&
                                  lattice->ranks[1].members.count != lattice->vertex_count;
    if (ok && (has_loose_points || (loose.count && n > 3 && !geomview)))
        ok = FAIL(error, "OFF cannot hold this shape's loose edges or points; write NDP instead");
    if (ok) {
        write_header(text, lattice, geomview, faces);
        write_vertices(text, lattice, geomview);
        ok = write_elements(text, lattice, MAX(n - 1, 2), &loops, error);
        text_add(text, text_string(&loose));
    }
    text_free(&loose);
    loops_free(&loops);
    return ok;
}

const Format OFF_FORMAT = {"off", {".off"}, recognise, read_off, write_off};
