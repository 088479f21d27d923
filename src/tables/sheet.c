#include "tables/sheet.h"

#include "values/formula.h"

#include <ctype.h>

enum { SAMPLE_LINES = 200 };

void sheet_free(Sheet *sheet) {
    RELEASE(&sheet->cells);
    RELEASE(&sheet->row_ends);
    RELEASE(&sheet->lines);
}

static bool starts_with(Slice text, const char *start) {
    return text.length >= strlen(start) && memcmp(text.start, start, strlen(start)) == 0;
}

static bool is_group(Slice text, size_t mark) {
    size_t digits = 0;
    while (mark + 1 + digits < text.length && is_digit(text.start[mark + 1 + digits]))
        digits++;
    return digits == 3 && mark > 0 && is_digit(text.start[mark - 1]);
}

bool cell_respell(Cell cell, char decimal_sign, char spelling[LONGEST_NUMBER]) {
    const Slice text = cell_text(cell);
    size_t length = 0;
    TRY(text.length < LONGEST_NUMBER);
    for (size_t i = 0; i < text.length; i++) {
        const char c = text.start[i];
        if (is_digit(c)) {
            spelling[length++] = c;
        } else if (c == decimal_sign) {
            spelling[length++] = '.';
        } else if (c == '`') {
            i += strspn(text.start + i + 1, "`0123456789."); /* Mathematica's precision */
        } else if (c == '.' || c == ',' || c == ' ') {
            TRY(is_group(text, i) && !memchr(spelling, '.', length));
        } else if (starts_with((Slice){text.start + i, text.length - i}, "\xE2\x88\x92")) {
            spelling[length++] = '-';
            i += 2;
        } else if (starts_with((Slice){text.start + i, text.length - i}, "*^")) {
            spelling[length++] = 'e'; /* Mathematica's exponent, as D is Fortran's */
            i++;
        } else {
            spelling[length++] = (char)(c == 'D' || c == 'd' ? 'e' : c);
        }
    }
    spelling[length] = '\0';
    return true;
}

static bool reads_as_number(Cell cell, char decimal_sign) {
    char spelling[LONGEST_NUMBER];
    TRY(cell_respell(cell, decimal_sign, spelling));
    double value = 0;
    const char *end = parse_number(spelling, &value, NULL);
    if (end && *end == '/') {
        end = parse_number(end + 1, &value, NULL);
        TRY(value != 0);
    }
    return end && !*end;
}

Marks cell_marks(Cell cell) {
    const char *precision = memchr(cell.start, '`', cell.length);
    if (precision)
        cell.length = (uint32_t)(precision - cell.start);
    const char *comma = memchr(cell.start, ',', cell.length),
               *point = memchr(cell.start, '.', cell.length);
    if (memchr(cell.start, ' ', cell.length))
        return MARKS_GROUPED;
    if (!comma && !point)
        return MARKS_NONE;
    const char *mark = comma ? comma : point, *end = cell.start + cell.length;
    if ((comma && point) || memchr(mark + 1, *mark, (size_t)(end - mark - 1)))
        return MARKS_GROUPED;
    if (point)
        return MARKS_POINT;
    const char *first = comma;
    while (first > cell.start && is_digit(first[-1]))
        first--;
    const bool may_group = end - comma == 4 && comma - first <= 3 && *first != '0' &&
                           is_group(cell_text(cell), (size_t)(comma - cell.start));
    return may_group ? MARKS_AMBIGUOUS : MARKS_COMMA;
}

bool is_missing_value(Slice text) {
    static const char *const words[] = {"NA",   "N/A", "n.a.", "NaN",      "null",   "None", "nil",
                                        "-",    "--",  "?",    ".",        "Inf",    "+Inf", "-Inf",
                                        "<NA>", "...", "ND",   "Infinity", "missing"};
    for (size_t i = 0; i < LENGTH(words); i++)
        if (slice_is(text, words[i]))
            return true;
    return text.length > 1 && text.start[0] == '#' && isupper((unsigned char)text.start[1]) &&
           (strchr("!?", text.start[text.length - 1]) || slice_is(text, "#N/A"));
}

/* A date or a time of day is a label, though it begins with a digit. */
static bool is_date(Slice text) {
    size_t marks = 0;
    for (size_t i = 1; i < text.length; i++)
        if (is_digit(text.start[i - 1]) && strchr("-/.:", text.start[i]))
            marks += text.start[i] == ':' ? 2 : 1;
    return marks >= 2;
}

/* R prints [,1] over a matrix's first column, and [1,] before its first row. */
static bool is_matrix_label(Slice text) {
    return text.length > 3 && text.start[0] == '[' && text.start[text.length - 1] == ']' &&
           (text.start[1] == ',' || text.start[text.length - 2] == ',');
}

static bool begins_like_number(Slice text) {
    TRY(!is_matrix_label(text));
    size_t i = 0;
    while (i < text.length && !isalnum((unsigned char)text.start[i]) && text.start[i] != '#')
        i++;
    return i < text.length && is_digit(text.start[i]) && !is_date(text);
}

static CellKind classify(Cell cell) {
    if (!cell.length)
        return CELL_EMPTY;
    /* Most cells are plain numbers. What follows a cell ends any number. */
    if (parse_number(cell.start, &(double){0}, NULL) == cell.start + cell.length)
        return CELL_NUMBER;
    if (reads_as_number(cell, '.') || reads_as_number(cell, ','))
        return CELL_NUMBER;
    return is_missing_value(cell_text(cell)) || begins_like_number(cell_text(cell)) ? CELL_FAULTY
                                                                                    : CELL_WORDS;
}

static Slice drop_ends(Slice text, size_t front, size_t back) {
    return slice_trim((Slice){text.start + front, text.length - front - back});
}

bool sheet_add(Sheet *sheet, Slice text) {
    text = slice_trim(text);
    const bool is_quoted = text.length > 1 && (text.start[0] == '"' || text.start[0] == '\'') &&
                           text.start[text.length - 1] == text.start[0];
    if (is_quoted)
        text = drop_ends(text, 1, 1);
    Cell cell = {text.start, (uint32_t)MIN(text.length, INT32_MAX), .is_quoted = is_quoted};
    cell.kind = (uint8_t)classify(cell);
    return PUSH(&sheet->cells, cell);
}

bool sheet_end_row(Sheet *sheet, long line) {
    const size_t start = sheet_row_start(sheet, sheet->row_ends.count);
    for (size_t i = start; i < sheet->cells.count; i++)
        if (sheet->cells.items[i].kind != CELL_EMPTY)
            return sheet->cells.count < NO_INDEX &&
                   PUSH(&sheet->row_ends, (uint32_t)sheet->cells.count) &&
                   PUSH(&sheet->lines, (uint32_t)line);
    sheet->cells.count = start;
    return true;
}

static bool has_bracket(Slice text) {
    for (size_t i = 0; i < text.length; i++)
        if (strchr("([{}])", text.start[i]))
            return true;
    return false;
}

/* A row such as "A (1, 2)" has brackets round its point. Round a single number they stay, since
 * that is an accountant's minus, and so do those of a name such as (NH4)2SO4. */
static Slice drop_point_brackets(Slice text, int *opened) {
    text = slice_trim(text);
    if (text.length < 2)
        return text;
    const bool opens = strchr("([{", text.start[0]),
               closes = strchr(")]}", text.start[text.length - 1]);
    if (opens == closes)
        return text;
    const Slice inner = drop_ends(text, opens, closes);
    if (has_bracket(inner))
        return text;
    *opened += opens;
    return *opened == 1 ? inner : text;
}

static bool is_blank(char c) {
    return c == ' ' || c == '\t';
}

bool sheet_add_line(Sheet *sheet, Slice line, long number) {
    const char separator = sheet->separator, *end = line.start + line.length;
    int opened = 0;
    for (const char *c = line.start; c <= end; c++) {
        while (c < end && is_blank(*c) && (separator == ' ' || *c != separator))
            c++;
        const char *start = c;
        const char *closing =
            c < end && *c == '"' ? memchr(c + 1, '"', (size_t)(end - c - 1)) : NULL;
        for (bool quoted = false; c < end; c++) {
            quoted ^= closing && *c == '"';
            if (!quoted && (separator == ' ' ? is_blank(*c) : *c == separator))
                break;
        }
        Slice text = {start, (size_t)(c - start)};
        /* In "A (1, 2)" and "1, 2 3" a comma only parts what a blank parts anyway. */
        if (separator == ' ' && text.length && c[-1] == ',')
            text.length--;
        if (separator != ' ' || text.length)
            TRY(sheet_add(sheet, drop_point_brackets(text, &opened)));
    }
    return sheet_end_row(sheet, number);
}

/* A row is a line, unless a cell in quotes goes on over the next few. Those are counted. */
static size_t measure_row(Scanner *scanner, char separator) {
    enum { MOST_LINES = 20 };
    const char *start = scanner->at, *end = start + strcspn(start, "\n");
    for (const char *c = start;
         separator != ' ' && *start != '#' && (c = memchr(c, '"', (size_t)(end - c)));) {
        const bool opens = c == start || c[-1] == separator;
        const char *close = ++c;
        int lines = 0;
        for (; opens && *close && lines < MOST_LINES && (*close != '"' || close[1] == '"');
             close += 1 + (*close == '"'))
            lines += *close == '\n';
        if (!opens || *close != '"' || (close[1] != separator && close[1] != '\n' && close[1]))
            continue;
        scanner->line += lines;
        c = close + 1;
        end = c + strcspn(c, "\n");
    }
    return (size_t)(end - start);
}

/* Takes a line up to its comment. Within a label, or as a spreadsheet's error, # begins none. */
static Slice take_line(Scanner *scanner, char separator, Slice *comment) {
    const size_t indent = strspn(scanner->at, " \t");
    scanner->at += scanner->at[indent] == '#' ? indent : 0;
    const Slice whole = {scanner->at, measure_row(scanner, separator)};
    scanner->at += whole.length + (whole.start[whole.length] != '\0');
    *comment = (Slice){0};
    if (!memchr(whole.start, '#', whole.length))
        return whole;
    bool quoted = false;
    for (size_t i = 0; i < whole.length; i++) {
        const char *c = whole.start + i;
        quoted ^= *c == '"';
        if (*c != '#' || quoted)
            continue;
        const bool is_last = separator == ' ' || !memchr(c, separator, whole.length - i);
        if ((i == 0 || is_digit(c[-1]) || (is_last && (is_blank(c[-1]) || is_blank(c[1])))) &&
            !is_missing_value((Slice){c, strcspn(c, ",;|\t \n")})) {
            *comment = (Slice){c + 1, whole.length - i - 1};
            return (Slice){whole.start, i};
        }
    }
    return whole;
}

static size_t count_numbers(const Sheet *sheet, size_t row, size_t *digits) {
    size_t count = 0;
    for (size_t column = 0; column < sheet_row_width(sheet, row); column++) {
        const Cell cell = sheet_get(sheet, row, column);
        count += cell.kind == CELL_NUMBER;
        for (size_t i = 0; i < cell.length && cell.kind == CELL_NUMBER; i++)
            *digits += is_digit(cell.start[i]);
    }
    return count;
}

static bool looks_like_row(Slice comment, char separator) {
    return separator != ' ' && comment.start && comment.length && !is_blank(comment.start[0]) &&
           is_digit(comment.start[comment.length - 1]) &&
           memchr(comment.start, separator, comment.length);
}

static bool split_lines(Sheet *sheet, Scanner *scanner, size_t most) {
    bool has_numbers = false;
    for (; *scanner->at && sheet->row_ends.count < most; scanner->line++) {
        Slice comment;
        const Slice line = take_line(scanner, sheet->separator, &comment);
        if (!has_numbers && comment.start && !slice_trim(line).length)
            sheet->comment = comment;
        if (sheet->row_ends.count && !line.length && !sheet->first_commented_row &&
            looks_like_row(comment, sheet->separator))
            sheet->first_commented_row = scanner->line;
        TRY(sheet_add_line(sheet, line, scanner->line));
        has_numbers =
            has_numbers || (sheet->row_ends.count &&
                            count_numbers(sheet, sheet->row_ends.count - 1, &(size_t){0}));
    }
    return true;
}

/* How many digits a separator puts into numbers, in rows that it splits at all. Tabs that only line
 * columns up leave rows of different lengths, and count for nothing. */
static size_t score_sample(const Sheet *sample) {
    size_t score = 0, width = 0;
    for (size_t row = 0; row < sample->row_ends.count; row++) {
        size_t digits = 0;
        const size_t numbers = count_numbers(sample, row, &digits);
        if (sheet_row_width(sample, row) > 1)
            score += digits;
        if (numbers < 2 || sample->separator != '\t')
            continue;
        if (width && sheet_row_width(sample, row) != width)
            score--;
        width = sheet_row_width(sample, row);
    }
    return score;
}

/* Among equals the earlier wins. */
bool sheet_split_table(Sheet *sheet, Scanner *scanner) {
    static const char separators[] = ";\t|, ";
    size_t best = 0;
    sheet->separator = ' ';
    for (const char *separator = separators; *separator; separator++) {
        Sheet sample = {.separator = *separator};
        Scanner ahead = *scanner;
        const bool ok = split_lines(&sample, &ahead, SAMPLE_LINES);
        const size_t score = score_sample(&sample);
        sheet_free(&sample);
        TRY(ok);
        if (score > best) {
            best = score;
            sheet->separator = *separator;
        }
    }
    return split_lines(sheet, scanner, SIZE_MAX);
}

bool cell_evaluate(Cell cell, double *value, Error *error) {
    static const Constant golden_ratio = {"GoldenRatio", 1.618033988749894848};
    Text formula = {0};
    text_append(&formula, cell.start, cell.length);
    for (size_t i = 0; i < formula.count; i++)
        if (formula.items[i] == '[' || formula.items[i] == ']')
            formula.items[i] = formula.items[i] == '[' ? '(' : ')';
    const bool ok =
        !formula.failed &&
        formula_evaluate(slice_of(text_string(&formula)),
                         (Names){.constants = &golden_ratio, .constant_count = 1}, value, error);
    text_free(&formula);
    error->usage = false;
    return ok;
}
