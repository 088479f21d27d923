/* TrueNgine's NDP: the lattice, rank by rank. */
#include "reading/reader.h"

static Fit recognise(Scanner scanner) {
    const bool has_header = scan_integer_line(&scanner) == 2;
    return has_header && scan_integer_line(&scanner) == 1 ? FIT_LIKELY : FIT_NONE;
}

static bool read_rank(Reader *reader, int rank) {
    Scanner *scanner = &reader->scanner;
    uint32_t count = 0, index = 0;
    TRY(scan_count(scanner, "a count of elements", &count) && scan_line_end(scanner));
    for (uint32_t i = 0; i < count; i++) {
        TRY(scan_start(scanner, "another element") && scan_indices(scanner, &reader->indices));
        TRY(reader_check(reader, builder_add(&reader->builder, rank, SPAN(reader->indices), &index,
                                             scanner->error)));
    }
    return true;
}

static bool read_ndp(Reader *reader) {
    Scanner *scanner = &reader->scanner;
    Lattice *lattice = reader->lattice;
    uint32_t top = 0, count = 0;
    TRY(scan_dimension(scanner, &lattice->dimension) && scan_count(scanner, "the top rank", &top));
    if (top > (uint32_t)lattice->dimension)
        return SCAN_FAIL(scanner, "expected a top rank of at most the dimension, %d, found %u",
                         lattice->dimension, top);
    TRY(scan_count(scanner, "the count of vertices", &count) && scan_line_end(scanner));
    TRY(reader_read_vertices(reader, count));
    for (int rank = 1; rank <= (int)top; rank++)
        TRY(read_rank(reader, rank));
    return scan_file_end(scanner);
}

static bool write_ndp(Text *text, const Lattice *lattice, Error *error) {
    (void)error;
    const int top = MAX(lattice_rank(lattice), 0);
    text_format(text, "%d %d\n", lattice->dimension, top);
    for (int rank = 0; rank <= top; rank++) {
        text_format(text, "\n%zu\n", lattice_count(lattice, rank));
        for (size_t i = 0; i < lattice_count(lattice, rank); i++) {
            if (rank == 0)
                write_numbers(text, lattice_vertex(lattice, i), lattice->dimension, " ");
            else
                write_indices(text, lattice_facets(lattice, rank, i), " ");
            text_add(text, "\n");
        }
    }
    if (lattice->traits.is_from_star)
        text_add(text, STAR_REMARK "\n");
    return true;
}

const Format NDP_FORMAT = {
    "ndp", {".ndp"}, .recognise = recognise, .read = read_ndp, .write = write_ndp};
