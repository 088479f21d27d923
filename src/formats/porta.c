/* PORTA's .poi and .ieq files. */
#include "reading/polyhedra.h"

typedef enum { SECTION_OTHER, SECTION_POINTS, SECTION_RAYS, SECTION_INEQUALITIES } PortaPart;

static bool take_dimension_key(Scanner *scanner) {
    TRY(scan_find_word(scanner) && strncmp(scanner->at, "DIM", 3) == 0);
    scanner->at += 3;
    TRY(scan_has_word(scanner) && *scanner->at == '=');
    scanner->at++;
    return true;
}

static Fit recognise(Scanner scanner) {
    return take_dimension_key(&scanner) ? FIT_CERTAIN : FIT_NONE;
}

/* PORTA numbers the rows that it writes, as in "( 12)". */
static void skip_row_number(Scanner *scanner) {
    const size_t length = strspn(scanner->at + 1, " \t0123456789");
    if (*scanner->at == '(' && scanner->at[1 + length] == ')')
        scanner->at += length + 2;
}

/* PORTA pads its denominators, as in "1/ 2". */
static bool read_fraction(Polyhedron *polyhedron, Reader *reader) {
    const Slice word = scan_word(&reader->scanner);
    if (word.start[word.length - 1] != '/')
        return polyhedron_add_number(polyhedron, reader, word, false);
    const Slice denominator = scan_word(&reader->scanner);
    Text whole = {0};
    text_append(&whole, word.start, word.length);
    text_append(&whole, denominator.start, denominator.length);
    const bool ok = !whole.failed &&
                    polyhedron_add_number(polyhedron, reader, slice_of(text_string(&whole)), false);
    text_free(&whole);
    return ok;
}

static bool read_generator(Polyhedron *polyhedron, Reader *reader, bool is_point) {
    Scanner *scanner = &reader->scanner;
    TRY(system_add(&polyhedron->system, is_point));
    for (int axis = 1; axis < polyhedron->system.width; axis++) {
        if (!scan_has_word(scanner))
            return SCAN_EXPECTED(scanner, "as many numbers as DIM says");
        TRY(read_fraction(polyhedron, reader));
    }
    return scan_line_end(scanner);
}

/* The other sections hold a valid point, bounds for PORTA's own searches, and comments. */
static bool take_keyword(Scanner *scanner, PortaPart *section) {
    static const char *const keywords[] = {
        "VALID",        "CONV_SECTION", "CONE_SECTION",      "INEQUALITIES_SECTION",
        "LOWER_BOUNDS", "UPPER_BOUNDS", "ELIMINATION_ORDER", "COMMENT"};
    Scanner ahead = *scanner;
    const Slice word = scan_word(&ahead);
    for (size_t i = 0; i < LENGTH(keywords); i++) {
        if (slice_is(word, keywords[i])) {
            *section = i <= SECTION_INEQUALITIES ? (PortaPart)i : SECTION_OTHER;
            *scanner = ahead;
            return true;
        }
    }
    return false;
}

static bool read_sections(Polyhedron *polyhedron, Reader *reader) {
    Scanner *scanner = &reader->scanner;
    int dimension = 0;
    if (!take_dimension_key(scanner))
        return SCAN_EXPECTED(scanner, "'DIM ='");
    TRY(scan_dimension(scanner, &dimension));
    polyhedron->system.width = dimension + 1;
    bool has_inequalities = false;
    for (PortaPart section = SECTION_OTHER;;) {
        TRY(scan_start(scanner, "a row or 'END'"));
        Scanner ahead = *scanner;
        if (slice_is(scan_word(&ahead), "END"))
            break;
        if (take_keyword(scanner, &section)) {
            has_inequalities |= section == SECTION_INEQUALITIES;
            polyhedron->has_generators |= section == SECTION_POINTS || section == SECTION_RAYS;
            continue;
        }
        skip_row_number(scanner);
        if (section == SECTION_OTHER)
            scan_rest(scanner);
        else if (section == SECTION_INEQUALITIES)
            TRY(polyhedron_add_relations(polyhedron, reader, scan_rest(scanner)));
        else
            TRY(read_generator(polyhedron, reader, section == SECTION_POINTS));
    }
    if (dimension == 0 || has_inequalities == polyhedron->has_generators)
        return SCAN_FAIL(scanner, "expected a DIM of 1 or more, and either a CONV_SECTION or an "
                                  "INEQUALITIES_SECTION");
    return polyhedron_finish(polyhedron, reader);
}

static bool read_porta(Reader *reader) {
    Polyhedron polyhedron = {0};
    const bool ok = read_sections(&polyhedron, reader);
    system_free(&polyhedron.system);
    return ok;
}

const Format PORTA_FORMAT = {"porta", {".poi", ".ieq"}, .recognise = recognise, .read = read_porta};
