/* Castelo's POL: small lattices, one or more for each cell of a grid, which are welded together. */
#include "reading/reader.h"

static Fit recognise(Scanner scanner) {
    const bool has_header = scan_integer_line(&scanner) == 2;
    const size_t divisions = scan_integer_line(&scanner), block = scan_integer_line(&scanner);
    return has_header && divisions && (block == divisions + 1 || block == 1) ? FIT_LIKELY
                                                                             : FIT_NONE;
}

/* The generators disagree on how many labels come first, so the coordinates are the last words. */
static bool read_vertex(Reader *reader, uint32_t *index) {
    Scanner *scanner = &reader->scanner;
    const int dimension = reader->lattice->dimension;
    Vector point;
    TRY(scan_start(scanner, "a vertex"));
    for (size_t words = scan_count_words(scanner); words > (size_t)dimension; words--)
        TRY(scan_index(scanner, "a whole number as a vertex's label", index));
    TRY(reader_read_point(reader, point));
    return reader_check(reader,
                        builder_weld_vertex(&reader->builder, point, NULL, index, scanner->error));
}

static bool read_element(Reader *reader, int rank, const Indices *below, uint32_t *index) {
    Scanner *scanner = &reader->scanner;
    Indices *facets = &reader->indices;
    TRY(scan_start(scanner, "another element") && scan_indices(scanner, facets));
    for (size_t i = 0; i < facets->count; i++) {
        if (facets->items[i] < 1 || facets->items[i] > below->count)
            return SCAN_FAIL(scanner, "expected an index from 1 to %zu, found %u", below->count,
                             facets->items[i]);
        facets->items[i] = below->items[facets->items[i] - 1];
    }
    return reader_check(reader,
                        builder_weld(&reader->builder, rank, SPAN(*facets), index, scanner->error));
}

/* `welded` is scratch: where the elements of this rank and the last went. */
static bool read_piece(Reader *reader, int top, Indices welded[2]) {
    for (int rank = 0; rank <= top; rank++) {
        uint32_t count = 0, index = 0;
        TRY(scan_count(&reader->scanner, "a count of elements", &count) &&
            scan_line_end(&reader->scanner));
        welded[rank % 2].count = 0;
        for (uint32_t i = 0; i < count; i++) {
            TRY(rank ? read_element(reader, rank, &welded[(rank + 1) % 2], &index)
                     : read_vertex(reader, &index));
            TRY(PUSH(&welded[rank % 2], index));
        }
    }
    return true;
}

static bool read_blocks(Reader *reader, int top, Indices welded[2]) {
    Scanner *scanner = &reader->scanner;
    for (;;) {
        TRY(scan_start(scanner, "a block or the final -1 (is the file cut short?)"));
        double label = 0;
        TRY(scan_number(scanner, "a block's label", &label));
        if (label == -1 && !scan_has_word(scanner))
            return scan_file_end(scanner);
        for (int i = 0; i < reader->lattice->dimension; i++)
            TRY(scan_number(scanner, "a block's grid coordinate", &label));
        uint32_t pieces = 0;
        TRY(scan_line_end(scanner) && scan_count(scanner, "a count of pieces", &pieces));
        for (uint32_t i = 0; i < pieces; i++)
            TRY(read_piece(reader, top, welded));
    }
}

static bool read_pol(Reader *reader) {
    Scanner *scanner = &reader->scanner;
    int *dimension = &reader->lattice->dimension;
    uint32_t codimension = 0, divisions = 0;
    TRY(scan_dimension(scanner, dimension) && scan_count(scanner, "the codimension", &codimension));
    if (codimension > (uint32_t)*dimension)
        return SCAN_FAIL(scanner, "expected a codimension of at most the dimension, %d, found %u",
                         *dimension, codimension);
    for (int i = 0; i < *dimension; i++)
        TRY(scan_count(scanner, "a number of grid divisions", &divisions));
    Indices welded[2] = {0};
    const bool ok =
        scan_line_end(scanner) && read_blocks(reader, *dimension - (int)codimension, welded);
    RELEASE(&welded[0]);
    RELEASE(&welded[1]);
    return ok;
}

const Format POL_FORMAT = {"pol", {".pol"}, .recognise = recognise, .read = read_pol};
