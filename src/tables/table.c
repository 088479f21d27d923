#include "tables/table.h"

#include "reading/polyhedra.h"
#include "tables/layout.h"

#include <limits.h>
#include <stdio.h>

typedef struct {
    Reader *reader;
    const Sheet *sheet;
    Layout layout;
    Polyhedron polyhedron;
    Text name;
    long long origins[MAX_DIMENSION]; /* that each axis is counted from */
} Table;

static size_t find_role(const Layout *layout, ColumnRole role) {
    size_t column = 0;
    while (column < layout->columns.count && layout->columns.items[column].role != role)
        column++;
    return column;
}

/* Spells a cell plainly, and makes messages point at it. */
static bool spell(Table *table, size_t row, size_t column, char word[LONGEST_NUMBER]) {
    Scanner *scanner = &table->reader->scanner;
    const Cell cell = sheet_get(table->sheet, row, column);
    scanner->line = table->sheet->lines.items[row];
    if (cell.kind != CELL_NUMBER) {
        double value = 0;
        if (!cell_evaluate(cell, &value, scanner->error))
            return SCAN_BLAME(scanner);
        snprintf(word, LONGEST_NUMBER, "%.17g", value);
        return true;
    }
    if (!cell_respell(cell, table->layout.decimal_sign, word))
        return SCAN_FAIL(scanner, "expected a number with a decimal %s, found '%.*s'",
                         table->layout.decimal_sign == ',' ? "comma" : "point",
                         SLICE_ARGS(cell_text(cell)));
    return true;
}

static bool add_name(Table *table, Strings *names, Slice name, bool is_quoted) {
    text_clear(&table->name);
    for (size_t i = 0; i < name.length; i++) {
        text_append(&table->name, name.start[i] == '\n' ? " " : name.start + i, 1);
        i += is_quoted && name.start[i] == '"' && i + 1 < name.length && name.start[i + 1] == '"';
    }
    return !table->name.failed && strings_add(names, slice_of(text_string(&table->name)));
}

/* A named column of numbers that --columns leaves out is kept as a value at each vertex. */
static bool is_field(const Layout *layout, size_t column) {
    const Column *own = &layout->columns.items[column];
    return own->role == COLUMN_UNUSED && own->name.length &&
           own->counts[CELL_NUMBER] == layout->rows.count;
}

static bool add_point(Table *table, size_t row) {
    Reader *reader = table->reader;
    const Layout *layout = &table->layout;
    char word[LONGEST_NUMBER];
    Vector point;
    for (int axis = 0; axis < reader->lattice->dimension; axis++) {
        TRY(spell(table, row, layout->chosen.items[axis], word));
        if (table->origins[axis])
            snprintf(word, sizeof word, "%lld", strtoll(word, NULL, 10) - table->origins[axis]);
        TRY(reader_parse_coordinate(reader, axis, slice_of(word), &point[axis]));
    }
    TRY(reader_check(reader, builder_add_vertex(&reader->builder, point, reader->scanner.error)));
    const size_t labels = find_role(layout, reader->options->names ? COLUMN_NAMES : COLUMN_LABELS);
    if (labels < layout->columns.count) {
        const Cell label = sheet_get(table->sheet, row, labels);
        TRY(add_name(table, &reader->lattice->vertex_names, cell_text(label), label.is_quoted));
    }
    for (size_t column = 0; column < layout->columns.count; column++) {
        if (!is_field(layout, column))
            continue;
        double value = 0, divisor = 1;
        TRY(spell(table, row, column, word));
        const char *end = parse_number(word, &value, NULL);
        if (end && *end == '/')
            parse_number(end + 1, &divisor, NULL);
        TRY(PUSH(&reader->lattice->fields, value / divisor));
    }
    return true;
}

static bool name_axes(Table *table) {
    const Layout *layout = &table->layout;
    Lattice *lattice = table->reader->lattice;
    for (int axis = 0; axis < lattice->dimension; axis++) {
        const Slice name = layout->columns.items[layout->chosen.items[axis]].name;
        if (!name.length || is_digit(name.start[0])) {
            strings_clear(&lattice->traits.axis_names);
            break;
        }
        TRY(add_name(table, &lattice->traits.axis_names, name, true));
    }
    for (size_t column = 0; column < layout->columns.count; column++)
        if (is_field(layout, column))
            TRY(add_name(table, &lattice->field_names, layout->columns.items[column].name, true));
    return true;
}

/* Whole numbers that are too long for a double, such as times in nanoseconds, are counted from a
 * round number below them if that leaves them short enough. */
static void choose_origin(Table *table, int axis) {
    static const long long EXACT = 1LL << 53;
    const Layout *layout = &table->layout;
    long long least = LLONG_MAX, most = LLONG_MIN, step = 1;
    for (size_t i = 0; i < layout->rows.count; i++) {
        const Cell cell =
            sheet_get(table->sheet, layout->rows.items[i], layout->chosen.items[axis]);
        char *end = NULL;
        const long long value = strtoll(cell.start, &end, 10);
        if (end != cell.start + cell.length || value == LLONG_MAX || value < EXACT / 2)
            return;
        least = MIN(least, value);
        most = MAX(most, value);
    }
    if (most <= EXACT || most - least > EXACT / 20)
        return;
    while (step <= most - least)
        step *= 10;
    table->origins[axis] = least / step * step;
    observer_warn(table->reader->options->observer,
                  "%s: column %u is counted from %lld, so that it keeps all its digits",
                  table->reader->scanner.name, layout->chosen.items[axis] + 1,
                  table->origins[axis]);
}

static bool read_points(Table *table) {
    TRY(name_axes(table));
    for (int axis = 0; axis < table->reader->lattice->dimension; axis++)
        choose_origin(table, axis);
    for (size_t i = 0; i < table->layout.rows.count; i++)
        TRY(add_point(table, table->layout.rows.items[i]));
    table->reader->contents->kind = HOLDS_POINTS;
    return true;
}

/* The row a b means a.x <= b, which is b - a.x >= 0. */
static bool add_halfspace(Table *table, size_t row) {
    const Layout *layout = &table->layout;
    System *system = &table->polyhedron.system;
    const size_t signs = find_role(layout, COLUMN_SIGNS), width = layout->chosen.count;
    const Slice sign = signs < layout->columns.count
                           ? cell_text(sheet_get(table->sheet, row, signs))
                           : slice_of("<=");
    const bool is_reversed = memchr(sign.start, '>', sign.length) || slice_is(sign, "≥");
    if (slice_is(sign, "=") || slice_is(sign, "=="))
        TRY(PUSH(&system->equations, (uint32_t)system_count(system)));
    for (size_t i = 0; i < width; i++) {
        char word[LONGEST_NUMBER];
        TRY(spell(table, row, layout->chosen.items[(i + width - 1) % width], word));
        TRY(polyhedron_add_number(&table->polyhedron, table->reader, slice_of(word),
                                  (i > 0) != is_reversed));
    }
    return true;
}

static bool read_halfspaces(Table *table) {
    table->polyhedron.system.width = (int)table->layout.chosen.count;
    for (size_t i = 0; i < table->layout.rows.count; i++)
        TRY(add_halfspace(table, table->layout.rows.items[i]));
    return polyhedron_finish(&table->polyhedron, table->reader);
}

static bool is_coefficient(Slice name, size_t number) {
    char spellings[2][24];
    snprintf(spellings[0], sizeof spellings[0], "a%zu", number);
    snprintf(spellings[1], sizeof spellings[1], "a_%zu", number);
    return slice_is(name, spellings[0]) || slice_is(name, spellings[1]);
}

/* Whether the columns are a1 to an and b, in which order they are then put. */
static bool take_halfspace_header(Layout *layout) {
    const size_t count = layout->chosen.count;
    uint32_t order[MAX_DIMENSION + 1];
    if (count < 2 || count > LENGTH(order))
        return false;
    for (size_t place = 0; place < count; place++) {
        order[place] = NO_INDEX;
        for (size_t i = 0; i < count; i++) {
            const Slice name = layout->columns.items[layout->chosen.items[i]].name;
            if (place + 1 == count ? slice_is(name, "b") : is_coefficient(name, place + 1))
                order[place] = layout->chosen.items[i];
        }
        if (order[place] == NO_INDEX)
            return false;
    }
    memcpy(layout->chosen.items, order, count * sizeof *order);
    return true;
}

static bool check_shape_of_table(Table *table, bool are_halfspaces) {
    const Layout *layout = &table->layout;
    Scanner *scanner = &table->reader->scanner;
    scanner->line = table->sheet->lines.items[layout->rows.items[0]];
    const size_t dimension = layout->chosen.count - are_halfspaces,
                 signs = find_role(layout, COLUMN_SIGNS);
    if (dimension > MAX_DIMENSION)
        return SCAN_FAIL(scanner,
                         "expected a dimension within the limit of %d, found %zu columns; choose "
                         "some with --columns",
                         MAX_DIMENSION, layout->chosen.count);
    if (dimension == 0 ||
        (signs < layout->columns.count &&
         (layout->chosen.items[dimension] < signs || layout->chosen.items[dimension - 1] > signs)))
        return SCAN_FAIL(scanner, "expected rows of coefficients, each followed by one bound");
    table->reader->lattice->dimension = (int)dimension;
    return true;
}

static bool read_rows(Table *table, bool are_halfspaces) {
    Layout *layout = &table->layout;
    const ReadOptions *options = table->reader->options;
    are_halfspaces |= find_role(layout, COLUMN_SIGNS) < layout->columns.count ||
                      (!options->format && take_halfspace_header(layout));
    TRY(check_shape_of_table(table, are_halfspaces));
    if (layout->passed_over.count || layout->doubt.count)
        observer_warn(options->observer, "%s: %s%s%s%s", table->reader->scanner.name,
                      layout->passed_over.count ? "passed over " : "",
                      text_string(&layout->passed_over),
                      layout->passed_over.count && layout->doubt.count ? "; " : "",
                      text_string(&layout->doubt));
    return are_halfspaces ? read_halfspaces(table) : read_points(table);
}

bool table_read(Reader *reader, Sheet *sheet, bool are_halfspaces) {
    Table table = {.reader = reader, .sheet = sheet};
    reader->has_used_columns = true;
    const bool ok = layout_find(&table.layout, sheet, reader) && read_rows(&table, are_halfspaces);
    layout_free(&table.layout);
    system_free(&table.polyhedron.system);
    text_free(&table.name);
    return ok;
}
