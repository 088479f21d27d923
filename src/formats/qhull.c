/* The points that rbox prints, and those of qhull's `o` output, whose facets are found anew. */
#include "reading/reader.h"

static bool has_comment(Scanner *scanner) {
    return scan_has_word(scanner) && !strchr("0123456789+-.", *scanner->at);
}

static Fit recognise(Scanner scanner) {
    int dimension = 0;
    if (!scan_dimension(&scanner, &dimension) || dimension < 2)
        return FIT_NONE;
    if (has_comment(&scanner))
        scan_rest(&scanner);
    /* A count on the dimension's line would look like a point in the plane. */
    const bool one_line = scan_has_word(&scanner);
    const size_t counts = scan_integer_line(&scanner);
    const bool counted = one_line ? counts == 1 && dimension > 2 : counts == 1 || counts == 3;
    if (!counted || !scan_find_word(&scanner) || scan_count_words(&scanner) != (size_t)dimension)
        return FIT_NONE;
    /* What `qhull o` prints is often named as an OFF file, though it lacks the keyword. */
    return counts == 3 && string_ends_with(scanner.name, ".off") ? FIT_CERTAIN : FIT_LIKELY;
}

static bool read_qhull(Reader *reader) {
    Scanner *scanner = &reader->scanner;
    uint32_t count = 0;
    TRY(scan_dimension(scanner, &reader->lattice->dimension));
    if (has_comment(scanner))
        scan_rest(scanner);
    TRY(scan_count(scanner, "the count of points", &count));
    const bool facets_follow = scan_rest(scanner).length > 0;
    reader->contents->kind = HOLDS_POINTS;
    return reader_read_vertices(reader, count) && (facets_follow || scan_file_end(scanner));
}

const Format QHULL_FORMAT = {"qhull", .recognise = recognise, .read = read_qhull};
