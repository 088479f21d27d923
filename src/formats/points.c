/* Points in rows, as spreadsheets save them and people type them. The shape is their hull.
 *
 * The commonest pattern of numbers and words marks the rows of data. Rows of words before them are
 * titles and headers; any other row that differs is an error, never passed over. */
#include "formats/reader.h"

enum { MAX_CELLS = 64 };

typedef struct {
    int count;
    Slice cells[MAX_CELLS]; /* those that are not empty */
    uint64_t numeric;       /* a bit for each */
    double numbers[MAX_CELLS];
    bool has_point, has_comma; /* as decimal signs */
} Row;

static Fit recognise(Scanner scanner) {
    (void)scanner;
    return FIT_POSSIBLE;
}

/* Takes a whole line, since in a label `#` begins no comment. */
static bool next_line(Scanner *scanner, Slice *line) {
    if (!scan_find_word(scanner))
        return false;
    const char *c = scanner->at;
    for (bool quoted = false; *c && *c != '\n'; c++) {
        quoted ^= *c == '"';
        if (*c == '#' && !quoted && strchr(" \t0123456789", c[-1]))
            break;
    }
    *line = slice_trim((Slice){scanner->at, (size_t)(c - scanner->at)});
    scanner->at = c + strcspn(c, "\n");
    return true;
}

static bool parse_cell(Slice cell, Row *row, double *number, Spelling *spelling) {
    char digits[128];
    size_t length = 0;
    for (size_t i = 0; i < cell.length && length + 1 < sizeof digits; i++) {
        const bool typeset_minus =
            cell.length - i >= 3 && memcmp(cell.start + i, "\xE2\x88\x92", 3) == 0;
        digits[length++] = (char)(typeset_minus ? '-' : cell.start[i] == ',' ? '.' : cell.start[i]);
        i += typeset_minus ? 2 : 0;
    }
    digits[length] = '\0';
    const char *end = parse_number(digits, number, spelling);
    if (!end || *end || length + 1 == sizeof digits)
        return false;
    row->has_point |= memchr(cell.start, '.', cell.length) != NULL;
    row->has_comma |= memchr(cell.start, ',', cell.length) != NULL;
    return true;
}

static Slice strip(Slice cell) {
    /* Brackets go round a whole point. Round one number they are an accountant's minus. */
    const bool bracketed =
        memchr(cell.start, '(', cell.length) && memchr(cell.start, ')', cell.length);
    const char *wrapping = bracketed ? " \t\"'" : " \t\"'()[]{}";
    while (cell.length && strchr(wrapping, cell.start[0]))
        cell = (Slice){cell.start + 1, cell.length - 1};
    while (cell.length && strchr(wrapping, cell.start[cell.length - 1]))
        cell.length--;
    return cell;
}

static void split_row(Slice line, const char *separators, Row *row) {
    row->count = 0;
    row->numeric = 0;
    row->has_point = row->has_comma = false;
    bool quoted = false;
    for (size_t start = 0, i = 0; i <= line.length && row->count < MAX_CELLS; i++) {
        quoted ^= i < line.length && line.start[i] == '"';
        if (i < line.length && (quoted || !strchr(separators, line.start[i])))
            continue;
        const Slice cell = strip((Slice){line.start + start, i - start});
        start = i + 1;
        if (!cell.length)
            continue;
        row->numeric |= (uint64_t)parse_cell(cell, row, &row->numbers[row->count], NULL)
                        << row->count;
        row->cells[row->count++] = cell;
    }
}

/* The separators that make the most words of the file numbers. Commas come last, so that where
 * they could be decimal signs between other separators, they are. */
static const char *choose_separators(Scanner scanner) {
    static const char *const choices[] = {";", "\t", "|", " \t", ",", ", \t"};
    long scores[LENGTH(choices)] = {0};
    Slice line;
    for (int lines = 0; lines < 200 && next_line(&scanner, &line); lines++) {
        for (size_t i = 0; i < LENGTH(choices); i++) {
            Row row;
            split_row(line, choices[i], &row);
            long covered = 0;
            for (int k = 0; k < row.count && __builtin_popcountll(row.numeric) > 1; k++)
                for (size_t c = 0; c < row.cells[k].length && row.numeric >> k & 1; c++)
                    covered += row.cells[k].start[c] >= '0' && row.cells[k].start[c] <= '9';
            /* "1, 2" has a comma that ends no number. */
            for (int k = 0; k < row.count; k++)
                covered = row.cells[k].start[row.cells[k].length - 1] == ',' ? 0 : covered;
            scores[i] += covered;
        }
    }
    size_t best = 0;
    for (size_t i = 1; i < LENGTH(choices); i++)
        best = scores[i] > scores[best] ? i : best;
    return choices[best];
}

/* By majority vote (Boyer and Moore). */
static uint64_t common_pattern(Scanner scanner, const char *separators) {
    uint64_t pattern = 0;
    long lead = 0;
    for (Slice line; next_line(&scanner, &line);) {
        Row row;
        split_row(line, separators, &row);
        if (row.numeric && (lead += row.numeric == pattern ? 1 : -1) <= 0) {
            pattern = row.numeric;
            lead = 1;
        }
    }
    return pattern;
}

/* pandas heads unnamed columns 0, 1, 2..., above all but its index. */
static bool numbers_columns(const Row *row, uint64_t pattern) {
    bool counts = row->count > 1 && row->numeric == pattern >> 1;
    for (int i = 0; i < row->count && counts; i++)
        counts = row->numeric >> i & 1 && row->numbers[i] == i;
    return counts;
}

static bool is_header(const Row *row, uint64_t pattern) {
    const int numbers = __builtin_popcountll(row->numeric),
              expected = __builtin_popcountll(pattern);
    const bool ends_in_words =
        row->count > 1 && !(row->numeric & 1) && numbers <= 1 && row->count != expected;
    return numbers == 0 || (2 * numbers < expected && !(row->numeric & 1)) ||
           (ends_in_words && row->numeric != pattern) || numbers_columns(row, pattern);
}

/* What stands above a header is a title, whatever it looks like. */
static Scanner find_last_header(Scanner scanner, const char *separators, uint64_t pattern) {
    Scanner last = scanner;
    for (Slice line; next_line(&scanner, &line);) {
        Row row;
        split_row(line, separators, &row);
        if (row.numeric == pattern)
            break;
        last = row.count && is_header(&row, pattern) ? scanner : last;
    }
    return last;
}

/* The columns of numbers, less those that the header shows to be labels. */
static uint64_t coordinate_columns(const Row *header, const Row *first) {
    static const char *const labels[] = {"id",    "index", "idx",   "i",      "n",
                                         "no",    "no.",   "nr",    "number", "row",
                                         "label", "name",  "point", "vertex", "unnamed: 0"};
    uint64_t columns = first->numeric;
    if (header->count > 1 && header->count + 1 == first->count &&
        (first->numbers[0] == 0 || first->numbers[0] == 1))
        columns &= ~(uint64_t)1;
    for (int i = 0; i < header->count && header->count == first->count; i++)
        for (size_t k = 0; k < LENGTH(labels); k++)
            columns &= ~((uint64_t)slice_is(header->cells[i], labels[k]) << i);
    return columns;
}

static bool report_odd_row(const Scanner *scanner, const Row *row, uint64_t pattern) {
    for (int i = 0; i < row->count; i++)
        if ((pattern & ~row->numeric) >> i & 1)
            return SCAN_FAIL(scanner, "expected a finite number, found '%.*s'",
                             SLICE_ARGS(row->cells[i]));
    return SCAN_FAIL(scanner, "expected %d numbers like the other rows, found %d",
                     __builtin_popcountll(pattern), __builtin_popcountll(row->numeric));
}

static bool add_point(Reader *reader, Row *row, uint64_t columns) {
    const int dimension = __builtin_popcountll(columns);
    if (dimension > MAX_DIMENSION)
        return SCAN_FAIL(&reader->scanner,
                         "expected a dimension within the limit of %d, found more columns",
                         MAX_DIMENSION);
    reader->lattice->dimension = dimension;
    Vector point;
    for (int i = 0, axis = 0; i < row->count; i++) {
        if (!(columns >> i & 1))
            continue;
        Spelling spelling = {0};
        parse_cell(row->cells[i], row, &point[axis], &spelling);
        TRY(reader_note_coordinate(reader, axis, row->cells[i], point[axis], spelling));
        axis++;
    }
    return reader_check(reader, builder_add_vertex(&reader->builder, point, reader->scanner.error));
}

static bool is_summary(const Row *row) {
    static const char *const words[] = {"total", "totals", "sum", "mean", "average"};
    for (size_t i = 0; i < LENGTH(words); i++)
        if (slice_is(row->cells[0], words[i]))
            return true;
    return false;
}

/* At the start of a row, these would pass for comments and take their point with them. */
static bool check_for_failed_cells(Scanner scanner) {
    static const char *const failures[] = {"#DIV/0!", "#N/A",  "#VALUE!", "#REF!",
                                           "#NAME?",  "#NUM!", "#NULL!"};
    for (; *scanner.at; scanner.line += *scanner.at++ == '\n')
        for (size_t i = 0; i < LENGTH(failures) && *scanner.at == '#'; i++)
            if (strncmp(scanner.at, failures[i], strlen(failures[i])) == 0)
                return SCAN_FAIL(&scanner,
                                 "expected a finite number, found the spreadsheet's error '%s'",
                                 failures[i]);
    return true;
}

static bool read_points(Reader *reader) {
    Scanner *scanner = &reader->scanner;
    TRY(check_for_failed_cells(*scanner));
    const char *separators = choose_separators(*scanner);
    const uint64_t pattern = common_pattern(*scanner, separators);
    if (!pattern)
        return scan_find_word(scanner) &&
               SCAN_EXPECTED(scanner, "a shape in a known format, or rows of numbers");
    Row header = {0}, row;
    uint64_t columns = 0;
    bool has_point = false, has_comma = false;
    const Scanner last_header = find_last_header(*scanner, separators, pattern);
    for (Slice line; next_line(scanner, &line);) {
        split_row(line, separators, &row);
        if (!row.count || scanner->at <= last_header.at) {
            header = row.count ? row : header;
            continue;
        }
        if (is_summary(&row))
            continue;
        /* A label may happen to be a number, or be missing at the end of the row. */
        const bool labelled = !(pattern & 1) && (row.numeric & ~(uint64_t)1) == pattern;
        if (row.numeric != pattern && !labelled)
            return report_odd_row(scanner, &row, pattern);
        has_point |= row.has_point;
        has_comma |= row.has_comma;
        if (has_point && has_comma)
            return SCAN_FAIL(scanner, "expected one decimal sign, found both points and commas; "
                                      "save the numbers without thousands separators");
        columns = columns ? columns : coordinate_columns(&header, &row) & pattern;
        if (!columns)
            return SCAN_FAIL(scanner, "expected columns of coordinates, found only labels");
        TRY(add_point(reader, &row, columns));
    }
    if (!reader->lattice->vertex_count)
        return SCAN_EXPECTED(scanner, "rows of numbers");
    return reader_take_hull(reader);
}

const Format POINTS_FORMAT = {"points", {".csv", ".tsv"}, recognise, read_points, NULL};
