/* The .ine and .ext files of cdd and lrs. */
#include "formats/polyhedron.h"
#include "formats/reader.h"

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
        TRY(scan_count(scanner, "a row's number", &row) && PUSH(&polyhedron->linear, row));
    return true;
}

static bool read_preamble(Scanner *scanner, Polyhedron *polyhedron, bool *nonnegative) {
    for (;; scan_rest(scanner)) {
        TRY(scan_start(scanner, "'begin'"));
        const Slice word = scan_word(scanner);
        if (slice_is(word, "begin"))
            return true;
        if (slice_is(word, "V-representation") || slice_is(word, "H-representation"))
            polyhedron->generators = slice_is(word, "V-representation");
        if (slice_is(word, "linearity") || slice_is(word, "equality"))
            TRY(read_linearity(scanner, polyhedron));
        *nonnegative |= slice_is(word, "nonnegative");
    }
}

/* A decimal is taken exactly as printed: 0.1 is 1/10. */
static bool set_decimal(mpq_t number, Slice word, Text *digits) {
    long exponent = 0;
    bool after_point = false;
    size_t i = word.start[0] == '+';
    for (; i < word.length && !strchr("eE", word.start[i]); i++) {
        exponent -= after_point;
        after_point |= word.start[i] == '.';
        text_append(digits, word.start + i, word.start[i] != '.');
    }
    const long written = i < word.length ? strtol(word.start + i + 1, NULL, 10) : 0;
    TRY(!digits->failed && written > -400 && written < 400);
    exponent += written;
    TRY(mpz_set_str(mpq_numref(number), text_string(digits), 10) == 0);
    mpz_ui_pow_ui(mpq_denref(number), 10, (unsigned long)labs(exponent));
    if (exponent > 0) {
        mpz_mul(mpq_numref(number), mpq_numref(number), mpq_denref(number));
        mpz_set_ui(mpq_denref(number), 1);
    }
    return true;
}

/* `digits` is scratch. */
static bool parse_rational(mpq_t number, Slice word, Rounding *rounding, Text *digits) {
    text_clear(digits);
    if (memchr(word.start, '/', word.length)) {
        text_append(digits, word.start + (word.start[0] == '+'),
                    word.length - (word.start[0] == '+'));
        TRY(mpq_set_str(number, text_string(digits), 10) == 0 && mpz_sgn(mpq_denref(number)) != 0);
    } else {
        TRY(parse_number(word.start, &(double){0}, rounding) == word.start + word.length &&
            set_decimal(number, word, digits));
    }
    mpq_canonicalize(number);
    return true;
}

static mpq_ptr add_number(Polyhedron *polyhedron) {
    if (!RESERVE(&polyhedron->numbers, polyhedron->numbers.count + 1))
        return NULL;
    mpq_ptr number = &polyhedron->numbers.items[polyhedron->numbers.count++];
    mpq_init(number);
    return number;
}

static bool read_numbers(Scanner *scanner, Polyhedron *polyhedron, Text *digits) {
    for (;;) {
        TRY(scan_start(scanner, "a number or 'end'"));
        const Scanner before = *scanner;
        const Slice word = scan_word(scanner);
        if (slice_is(word, "end"))
            return true;
        if (word.start[0] == '*') {
            scan_rest(scanner);
            continue;
        }
        const bool starts_row =
            polyhedron->numbers.count % ((size_t)polyhedron->dimension + 1) == 0;
        mpq_ptr number = add_number(polyhedron);
        TRY(number);
        if (!parse_rational(number, word, &scanner->rounding, digits))
            return !digits->failed && SCAN_EXPECTED(&before, "a number or 'end'");
        if (starts_row && polyhedron->generators && mpq_sgn(number) < 0)
            return SCAN_EXPECTED(&before, "1 for a point or 0 for a ray");
    }
}

static bool read_polyhedron(Scanner *scanner, Polyhedron *polyhedron) {
    bool nonnegative = false;
    uint32_t rows = NO_INDEX, columns = 0;
    TRY(read_preamble(scanner, polyhedron, &nonnegative) &&
        scan_start(scanner, "the count of rows"));
    if (*scanner->at == '*')
        scan_word(scanner);
    else
        TRY(scan_count(scanner, "the count of rows", &rows));
    TRY(scan_count(scanner, "the count of columns", &columns));
    if (columns < 2 || columns > MAX_DIMENSION + 1)
        return SCAN_FAIL(scanner,
                         "expected a dimension from 1 to the limit of %d, found %u columns",
                         MAX_DIMENSION, columns);
    polyhedron->dimension = (int)columns - 1;
    const Scanner before = *scanner;
    const Slice type = scan_word(scanner);
    if (!slice_is(type, "integer") && !slice_is(type, "rational") && !slice_is(type, "real"))
        return SCAN_EXPECTED(&before, "integer, rational or real");
    Text digits = {0};
    const bool numbers_read = read_numbers(scanner, polyhedron, &digits);
    text_free(&digits);
    TRY(numbers_read);
    const size_t found = polyhedron->numbers.count;
    if (found % columns || (rows != NO_INDEX && found / columns != rows))
        return SCAN_FAIL(scanner, "expected %zu rows of %u numbers, found %zu numbers",
                         rows == NO_INDEX ? found / columns + 1 : rows, columns, found);
    for (size_t i = 0; i < polyhedron->linear.count; i++)
        if (polyhedron->linear.items[i] < 1 || polyhedron->linear.items[i] > found / columns)
            return SCAN_FAIL(scanner, "expected linearity rows from 1 to %zu, found %u",
                             found / columns, polyhedron->linear.items[i]);
    for (uint32_t i = 0; nonnegative && !polyhedron->generators && i < (columns - 1) * columns;
         i++) {
        mpq_ptr number = add_number(polyhedron);
        TRY(number);
        mpq_set_si(number, i % columns == i / columns + 1, 1);
    }
    polyhedron->rounding = rounding_unit(&scanner->rounding);
    return true;
}

static void report_clipping(const Reader *reader, const Box *box) {
    Text ranges = {0};
    for (int i = 0; i < box->count; i++)
        text_format(&ranges, "%s%g..%g", i ? "," : "", box->ranges[i].low, box->ranges[i].high);
    observer_warn(reader->options->observer,
                  "%s: the polyhedron is unbounded, and was clipped to --box %s",
                  reader->scanner.name, text_string(&ranges));
    text_free(&ranges);
}

static bool read_cdd(Reader *reader) {
    Scanner *scanner = &reader->scanner;
    Polyhedron polyhedron = {0};
    Box box = reader->options->box;
    bool clipped = false;
    bool ok = read_polyhedron(scanner, &polyhedron);
    reader->lattice->dimension = polyhedron.dimension;
    if (ok && (polyhedron.numbers.count || !polyhedron.generators))
        ok = polyhedron_to_lattice(&polyhedron, &box, reader->lattice, &clipped, scanner->error) ||
             FAIL_WITHIN(scanner->error, "%s", scanner->name);
    if (ok && clipped && box.count)
        report_clipping(reader, &box);
    if (ok && !reader->lattice->vertex_count)
        observer_warn(reader->options->observer, "%s: the polyhedron is empty", scanner->name);
    polyhedron_free(&polyhedron);
    return ok;
}

const Format CDD_FORMAT = {"cdd", {".ine", ".ext"}, recognise, read_cdd, NULL};
