#include "formats/off.h"
#include "reading/solids.h"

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
    if (*c == '{')
        c += strspn(c, "{= \t");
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
    if (scan_has_word(scanner))
        TRY(scan_number(scanner, "the count of edges", &edges));
    const bool polygons_only =
        header->has_dimension || (*dimension == 4 && !scan_has_word(scanner));
    header->top = polygons_only ? 2 : MAX(*dimension - 1, 2);
    for (int rank = 3; rank <= header->top; rank++)
        TRY(scan_count(scanner, "a count for each rank", &header->counts[rank]));
    return scan_line_end(scanner);
}

/* MeshLab and others put colours or normals after the coordinates without saying so. Normals are
 * told by their signs. */
static void look_at_vertices(Scanner scanner, Header *header, int dimension) {
    if (header->has_colors || header->has_normals || header->has_uv || dimension != 3 ||
        !header->counts[0] || !scan_find_word(&scanner))
        return;
    const size_t extra = scan_count_words(&scanner) - 3;
    for (uint32_t i = 0; extra == 3 && i < header->counts[0] && scan_find_word(&scanner); i++)
        for (int word = 0; scan_has_word(&scanner); word++)
            header->has_normals |= scan_word(&scanner).start[0] == '-' && word >= 3;
    header->has_colors = (extra == 3 || extra == 4) && !header->has_normals;
}

static bool read_painted_vertex(Reader *reader, const Header *header) {
    Scanner *scanner = &reader->scanner;
    Vector point;
    double paint[PAINT_SIZE] = {0};
    TRY(scan_start(scanner, "a vertex") && reader_read_point(reader, point));
    for (int i = 0; i < 3 && header->has_normals; i++)
        TRY(scan_number(scanner, "a normal", &(double){0}));
    const size_t words = scan_count_words(scanner), after = header->has_uv ? 2 : 0;
    if (header->has_colors)
        TRY(reader_read_color(reader, words - MIN(after, words), paint));
    for (size_t i = 0; i < after; i++)
        TRY(scan_number(scanner, "a texture coordinate", &paint[PAINT_UV + i]));
    TRY(scan_line_end(scanner) &&
        reader_check(reader, builder_add_vertex(&reader->builder, point, scanner->error)));
    return !(header->has_colors || header->has_uv) ||
           APPEND(&reader->lattice->paint, paint, PAINT_SIZE);
}

static bool read_element_color(Reader *reader, PackedColor *color) {
    Scanner *scanner = &reader->scanner;
    const Slice rest = scan_rest(&(Scanner){.at = scanner->at});
    const size_t words =
        scan_count_words(scanner) - (rest.length && rest.start[rest.length - 1] == '}');
    double rgba[4] = {0};
    if (words == 1) {
        /* An index into a map that the file does not hold: spread the indices round the hues. */
        uint32_t index = 0;
        TRY(scan_index(scanner, "a colour's index", &index));
        for (int i = 0; i < 3; i++)
            rgba[i] = 0.6 + 0.3 * cos(2.4 * index + 2 * M_PI * i / 3);
        rgba[3] = 1;
    }
    if (words > 1)
        TRY(reader_read_color(reader, words, rgba));
    *color = color_pack(rgba);
    return true;
}

static bool read_element(Reader *reader, int rank) {
    Scanner *scanner = &reader->scanner;
    Indices *indices = &reader->indices;
    uint32_t count = 0, index = 0;
    TRY(scan_count(scanner, rank == 2 ? "a face" : "another element", &count));
    for (indices->count = 0; indices->count < count;)
        TRY(scan_start(scanner, "an index") && scan_index(scanner, "an index", &index) &&
            PUSH(indices, index));
    PackedColor color = 0;
    TRY(read_element_color(reader, &color));
    if (rank == 2)
        return reader_add_polygon(reader, SPAN(*indices), color);
    TRY(reader_check(reader,
                     builder_add(&reader->builder, rank, SPAN(*indices), &index, scanner->error)));
    return !color || index == NO_INDEX || lattice_set_color(reader->lattice, rank, index, color);
}

static bool read_off(Reader *reader) {
    Scanner *scanner = &reader->scanner;
    Lattice *lattice = reader->lattice;
    Header header = {.number = -1};
    TRY(read_header(scanner, &header, &lattice->dimension));
    look_at_vertices(*scanner, &header, lattice->dimension);
    lattice->has_vertex_colors = header.has_colors;
    lattice->has_uv = header.has_uv;
    const bool plain = !header.has_colors && !header.has_uv && !header.has_normals;
    if (plain)
        TRY(reader_read_vertices(reader, header.counts[0]));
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
    if (scan_find_word(scanner) && *scanner->at == '}')
        scanner->at++;
    TRY(scan_file_end(scanner));
    const bool has_facets =
        lattice->dimension > 2 && lattice_rank(lattice) == lattice->dimension - 1;
    return !has_facets || reader_check(reader, reader_close_solids(reader));
}

const Format OFF_FORMAT = {
    "off", {".off"}, .recognise = recognise, .read = read_off, .write = off_write};
