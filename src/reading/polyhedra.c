#include "reading/polyhedra.h"

#include "values/formula_linear.h"

static bool add_fraction(System *system, Scanner *scanner, Slice word, bool negated) {
    mpq_t number;
    mpq_init(number);
    bool ok = rational_parse(number, word) ||
              SCAN_FAIL(scanner, "expected a number, found '%.*s'", SLICE_ARGS(word));
    if (negated)
        mpq_neg(number, number);
    ok = ok && system_add_fraction(system, number);
    mpq_clear(number);
    return ok;
}

static bool check_size(const System *system, Scanner *scanner) {
    if (!(fabs(system->numbers.items[system->numbers.count - 1]) <= MAX_COORDINATE))
        return SCAN_FAIL(scanner, "expected numbers within the limit of %g", MAX_COORDINATE);
    return true;
}

bool polyhedron_add_number(Polyhedron *polyhedron, Reader *reader, Slice word, bool negated) {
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
        TRY(system_add(system, negated ? -value : value));
    else
        TRY(add_fraction(system, &reader->scanner, word, negated));
    return check_size(system, &reader->scanner);
}

Slice find_relation(Slice text) {
    static const char *const signs[] = {"<=", ">=", "=<", "=>", "==", "<", ">", "=", "≤", "≥"};
    int depth = 0;
    for (size_t at = 0; at < text.length; at++) {
        depth += (text.start[at] == '(') - (text.start[at] == ')');
        for (size_t i = 0; i < LENGTH(signs) && depth == 0; i++)
            if (strlen(signs[i]) <= text.length - at &&
                memcmp(text.start + at, signs[i], strlen(signs[i])) == 0)
                return (Slice){text.start + at, strlen(signs[i])};
    }
    return (Slice){text.start + text.length, 0};
}

/* A typed decimal such as 0.618034 is as rounded as one in a table. */
static void note_decimals(Polyhedron *polyhedron, Slice text) {
    for (const char *c = text.start; c < text.start + text.length; c++) {
        double value = 0;
        Spelling spelling;
        const char *end = is_digit(*c) || *c == '.' ? parse_number(c, &value, &spelling) : NULL;
        if (end) {
            digits_note(&polyhedron->all_digits, value, spelling);
            c = end - 1;
        }
    }
}

/* Adds the row for `greater` - `lesser` >= 0. */
static bool add_difference(Polyhedron *polyhedron, Reader *reader, Slice greater, Slice lesser) {
    enum { MOST_TYPED_BITS = 44 };
    System *system = &polyhedron->system;
    Error *error = reader->scanner.error;
    Formula *formula =
        formula_create_difference(greater, lesser, (Names){.axes = &reader->options->axes}, error);
    Rationals row = {0};
    bool ok = formula != NULL;
    if (ok && formula_variable_count(formula) >= system->width)
        ok = FAIL(error, "expected axes up to x%d, found x%d", system->width - 1,
                  formula_variable_count(formula));
    ok = ok && formula_linear(formula, system->width - 1, &row, error);
    formula_free(formula);
    error->usage = false;
    ok = ok || SCAN_BLAME(&reader->scanner);
    for (size_t i = 0; ok && i < row.count; i++) {
        polyhedron->is_inexact |= mpz_sizeinbase(mpq_denref(&row.items[i]), 2) > MOST_TYPED_BITS;
        ok = system_add_fraction(system, &row.items[i]) && check_size(system, &reader->scanner);
    }
    rationals_free(&row);
    return ok;
}

bool polyhedron_add_relations(Polyhedron *polyhedron, Reader *reader, Slice text) {
    const char *end = text.start + text.length;
    Slice sign = find_relation(text), left = {text.start, (size_t)(sign.start - text.start)};
    if (!sign.length)
        return SCAN_FAIL(&reader->scanner, "expected an inequality such as x+y<=1, found '%.*s'",
                         SLICE_ARGS(text));
    note_decimals(polyhedron, text);
    while (sign.length) {
        const char *start = sign.start + sign.length;
        const Slice next = find_relation((Slice){start, (size_t)(end - start)}),
                    right = {start, (size_t)(next.start - start)};
        const bool is_greater = memchr(sign.start, '>', sign.length) || slice_is(sign, "≥");
        if (slice_is(sign, "=") || slice_is(sign, "=="))
            TRY(PUSH(&polyhedron->system.equations, (uint32_t)system_count(&polyhedron->system)));
        TRY(add_difference(polyhedron, reader, is_greater ? left : right,
                           is_greater ? right : left));
        left = right;
        sign = next;
    }
    return true;
}

static bool find_doubts(const Reader *reader, Polyhedron *polyhedron) {
    System *system = &polyhedron->system;
    const Precision *precision = &reader->options->precision;
    if (precision->kind == PRECISION_AUTO) {
        TRY(digits_find_doubts(&polyhedron->all_digits, system_table(system), &system->doubts));
        if (polyhedron->is_inexact && !system->doubts.count)
            TRY(FILL(&system->doubts, system->numbers.count, 0));
        return true;
    }
    if (precision->count > 1)
        return FAIL_USAGE(reader->scanner.error, "--precision needs one unit for inequalities");
    for (size_t i = 0; i < system->numbers.count && precision->kind == PRECISION_GIVEN; i++)
        TRY(PUSH(&system->doubts, precision->units[0] / 2));
    return true;
}

static bool finish_inequalities(Reader *reader, Polyhedron *polyhedron) {
    System *system = &polyhedron->system;
    TRY(find_doubts(reader, polyhedron));
    for (int axis = 1; axis < system->width && polyhedron->is_nonnegative; axis++)
        for (int column = 0; column < system->width; column++)
            TRY(system_add(system, column == axis));
    reader->contents->kind = HOLDS_INEQUALITIES;
    return true;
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
            TRY(fractions_add(&reader->contents->fractions, place - place / width - 1,
                              &generators->fractions.values.items[i]));
    }
    return true;
}

bool polyhedron_finish(Polyhedron *polyhedron, Reader *reader) {
    System *system = &polyhedron->system;
    const int n = reader->lattice->dimension = system->width - 1;
    if (polyhedron->has_generators && are_all_points(system)) {
        reader->contents->kind = HOLDS_POINTS;
        return list_points(reader, system);
    }
    if (polyhedron->has_generators) {
        const Cloud generators = {system->numbers.items + 1, system_count(system), n, n + 1};
        digits_find_units(reader->digits, generators, reader->lattice->rounding);
        reader->contents->kind = HOLDS_GENERATORS;
    } else {
        TRY(finish_inequalities(reader, polyhedron));
    }
    reader->has_rounding = true;
    SWAP(System, reader->contents->system, *system);
    return true;
}
