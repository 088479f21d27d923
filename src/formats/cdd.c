/* The .ine and .ext files of cdd and lrs. */
#include "formats/reader.h"
#include "geometry/polyhedron.h"

typedef struct {
    bool has_generators; /* the rows are points (1, ...) and rays (0, ...), not inequalities */
    bool is_nonnegative;
    System system;
    Digits all_digits;
    mpq_t number; /* scratch */
} Polyhedron;

static Fit recognise(Scanner scanner) {
    /* The free text before `begin` is short, and this must not read all of a large mesh. */
    for (int lines = 0; lines < 1000 && scan_find_word(&scanner); lines++, scan_rest(&scanner))
        if (slice_is(scan_word(&scanner), "begin"))
            return FIT_CERTAIN;
    return FIT_NONE;
}

static bool read_linearity(Scanner *scanner, Polyhedron *polyhedron) {
    uint32_t count = 0, row = 0;
    TRY(scan_count(scanner, "the count of linear rows", &count));
    for (uint32_t i = 0; i < count; i++)
        TRY(scan_count(scanner, "a row's number", &row) &&
            PUSH(&polyhedron->system.equations, row - 1));
    return true;
}

static bool read_preamble(Scanner *scanner, Polyhedron *polyhedron) {
    for (;; scan_rest(scanner)) {
        TRY(scan_start(scanner, "'begin'"));
        const Slice word = scan_word(scanner);
        if (slice_is(word, "begin"))
            return true;
        if (slice_is(word, "V-representation") || slice_is(word, "H-representation"))
            polyhedron->has_generators = slice_is(word, "V-representation");
        if (slice_is(word, "linearity") || slice_is(word, "equality"))
            TRY(read_linearity(scanner, polyhedron));
        polyhedron->is_nonnegative |= slice_is(word, "nonnegative");
    }
}

static bool read_number(Reader *reader, Polyhedron *polyhedron) {
    const Scanner before = reader->scanner;
    const Slice word = scan_word(&reader->scanner);
    System *system = &polyhedron->system;
    const int column = (int)(system->numbers.count % (size_t)system->width);
    double value = 0;
    Spelling spelling = {0};
    const bool is_decimal = parse_number(word.start, &value, &spelling) == word.start + word.length;
    if (is_decimal) {
        digits_note(&polyhedron->all_digits, value, spelling);
        if (column > 0)
            digits_note(&reader->digits[column - 1], value, spelling);
    }
    if (is_decimal && spelling.digits <= (spelling.is_integer ? 15 : MOST_DIGITS))
        TRY(system_add(system, value));
    else if (rational_parse(polyhedron->number, word))
        TRY(system_add_fraction(system, polyhedron->number));
    else
        return SCAN_EXPECTED(&before, "a number or 'end'");
    value = system->numbers.items[system->numbers.count - 1];
    if (!(fabs(value) <= MAX_COORDINATE))
        return SCAN_EXPECTED(&before, "a number within the limit of 1e100");
    if (column == 0 && polyhedron->has_generators && value < 0)
        return SCAN_EXPECTED(&before, "1 for a point or 0 for a ray");
    return true;
}

static bool read_numbers(Reader *reader, Polyhedron *polyhedron) {
    Scanner *scanner = &reader->scanner;
    for (;;) {
        TRY(scan_start(scanner, "a number or 'end'"));
        Scanner ahead = *scanner;
        if (slice_is(scan_word(&ahead), "end"))
            return true;
        if (*scanner->at == '*')
            scan_rest(scanner);
        else
            TRY(read_number(reader, polyhedron));
    }
}

static bool read_polyhedron(Reader *reader, Polyhedron *polyhedron) {
    Scanner *scanner = &reader->scanner;
    System *system = &polyhedron->system;
    uint32_t rows = NO_INDEX, columns = 0;
    TRY(read_preamble(scanner, polyhedron) && scan_start(scanner, "the count of rows"));
    if (*scanner->at == '*')
        scan_word(scanner);
    else
        TRY(scan_count(scanner, "the count of rows", &rows));
    TRY(scan_count(scanner, "the count of columns", &columns));
    if (columns < 2 || columns > MAX_DIMENSION + 1)
        return SCAN_FAIL(scanner,
                         "expected a dimension from 1 to the limit of %d, found %u columns",
                         MAX_DIMENSION, columns);
    system->width = (int)columns;
    reader->lattice->dimension = system->width - 1;
    const Scanner before = *scanner;
    const Slice type = scan_word(scanner);
    if (!slice_is(type, "integer") && !slice_is(type, "rational") && !slice_is(type, "real"))
        return SCAN_EXPECTED(&before, "integer, rational or real");
    TRY(read_numbers(reader, polyhedron));
    const size_t found = system->numbers.count;
    if (found % columns || (rows != NO_INDEX && found / columns != rows))
        return SCAN_FAIL(scanner, "expected %zu rows of %u numbers, found %zu numbers",
                         rows == NO_INDEX ? found / columns + 1 : rows, columns, found);
    for (size_t i = 0; i < system->equations.count; i++)
        if (system->equations.items[i] >= found / columns)
            return SCAN_FAIL(scanner, "expected linearity rows from 1 to %zu, found %u",
                             found / columns, system->equations.items[i] + 1);
    return true;
}

static bool find_doubts(const Reader *reader, Polyhedron *polyhedron) {
    System *system = &polyhedron->system;
    const Precision *precision = &reader->options->precision;
    if (precision->kind == PRECISION_AUTO)
        return digits_find_doubts(&polyhedron->all_digits, system_table(system), &system->doubts);
    if (precision->count > 1)
        return FAIL_USAGE(reader->scanner.error, "--precision needs one unit for inequalities");
    for (size_t i = 0; i < system->numbers.count && precision->kind == PRECISION_GIVEN; i++)
        TRY(PUSH(&system->doubts, precision->units[0] / 2));
    return true;
}

static bool solve_inequalities(Reader *reader, Polyhedron *polyhedron, Clipping *clipping) {
    System *system = &polyhedron->system;
    TRY(find_doubts(reader, polyhedron));
    for (int axis = 1; axis < system->width && polyhedron->is_nonnegative; axis++)
        for (int column = 0; column < system->width; column++)
            TRY(system_add(system, column == axis));
    reader->has_rounding = true;
    return polyhedron_from_inequalities(reader->lattice, system, clipping, reader->scanner.error);
}

static bool are_all_points(const System *generators) {
    for (size_t i = 0; i < system_count(generators); i++)
        if (*cloud_point(system_table(generators), i) != 1)
            return false;
    return !generators->equations.count;
}

static bool list_points(Reader *reader, const System *generators) {
    const size_t width = (size_t)generators->width;
    for (size_t i = 0; i < system_count(generators); i++)
        TRY(builder_add_vertex(&reader->builder, generators->numbers.items + i * width + 1,
                               reader->scanner.error));
    for (size_t i = 0; i < generators->fractions.places.count; i++) {
        const size_t place = generators->fractions.places.items[i];
        if (place % width > 0)
            TRY(fractions_add(&reader->fractions, place - place / width - 1,
                              &generators->fractions.values.items[i]));
    }
    return true;
}

static bool solve(Reader *reader, Polyhedron *polyhedron, Clipping *clipping) {
    System *system = &polyhedron->system;
    Error *error = reader->scanner.error;
    if (polyhedron->has_generators && are_all_points(system))
        return list_points(reader, system) && reader_take_hull(reader);
    const bool solved = polyhedron->has_generators
                            ? polyhedron_from_generators(reader->lattice, system, clipping, error)
                            : solve_inequalities(reader, polyhedron, clipping);
    if (!solved)
        return FAIL_WITHIN(error, "%s", reader->scanner.name);
    /* Rounded rays split facets into slivers, which the hull of the vertices merges again. */
    TRY(reader_settle_rounding(reader));
    if (polyhedron->has_generators &&
        vector_length(reader->lattice->rounding, system->width - 1) > 0)
        return reader_take_hull(reader);
    return true;
}

static void report_clipping(const Reader *reader, const Box *box) {
    Text ranges = {0};
    box_describe(box, &ranges);
    observer_warn(reader->options->observer,
                  "%s: the polyhedron is unbounded, and was clipped to --box %s",
                  reader->scanner.name, text_string(&ranges));
    text_free(&ranges);
}

static bool read_cdd(Reader *reader) {
    const ReadOptions *options = reader->options;
    Polyhedron polyhedron = {0};
    mpq_init(polyhedron.number);
    Clipping clipping = {
        .box = options->box, .precision = options->precision.kind, .observer = options->observer};
    const bool ok = read_polyhedron(reader, &polyhedron) && solve(reader, &polyhedron, &clipping);
    if (ok && clipping.was_clipped)
        report_clipping(reader, &clipping.box);
    if (ok && !reader->lattice->vertex_count)
        observer_warn(options->observer, "%s: the polyhedron is empty", reader->scanner.name);
    mpq_clear(polyhedron.number);
    system_free(&polyhedron.system);
    return ok;
}

const Format CDD_FORMAT = {"cdd", {".ine", ".ext"}, recognise, read_cdd, NULL};
