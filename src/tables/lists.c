#include "tables/lists.h"

#include <ctype.h>

enum { MOST_LEVELS = 8 };

static bool opens(char c) {
    return c == '[' || c == '{' || c == '(';
}

static bool closes(char c) {
    return c == ']' || c == '}' || c == ')';
}

static size_t name_length(const char *c) {
    size_t length = 0;
    while (isalpha((unsigned char)c[length]) || c[length] == '_' ||
           (length && (is_digit(c[length]) || c[length] == '.')))
        length++;
    return length;
}

/* Passes over blanks, comments and what continues a line in MATLAB and Mathematica. */
static void skip_blanks(Scanner *scanner, bool across_lines) {
    for (;;) {
        scan_has_word(scanner);
        const char *c = scanner->at;
        const bool continues =
            (!across_lines && strncmp(c, "...\n", 4) == 0) || strncmp(c, "\\\n", 2) == 0;
        if (*c == '#' || *c == '%' || continues)
            scanner->at += strcspn(c, "\n");
        if (*scanner->at != '\n' || !(across_lines || continues))
            return;
        scanner->at++;
        scanner->line++;
    }
}

/* Passes over "points =" and the name in "np.array(". */
static void skip_introduction(Scanner *scanner) {
    skip_blanks(scanner, true);
    const char *sign = scanner->at + strcspn(scanner->at, "=,;\n({");
    if (name_length(scanner->at) && *sign == '=') {
        scanner->at = sign + 1;
        skip_blanks(scanner, true);
    }
    const size_t name = name_length(scanner->at);
    if (scanner->at[name] == '(' && opens(scanner->at[name + 1]))
        scanner->at += name;
}

/* The closing bracket that goes with the one at `c`, or the end of the text. */
static const char *find_closing(const char *c, bool *has_comma) {
    *has_comma = false;
    for (int depth = 0; *c; c++) {
        depth += opens(*c) - closes(*c);
        *has_comma |= depth == 1 && (*c == ',' || *c == ';');
        if (depth == 0)
            break;
    }
    return c;
}

/* Tells the list (1, 2) from the start of the number (1 + Sqrt[5])/2. */
static bool begins_list(const char *c) {
    if (*c != '(')
        return opens(*c);
    bool has_comma = false;
    find_closing(c, &has_comma);
    return has_comma || c[1 + strspn(c + 1, " \t\n")] == '[';
}

bool lists_recognise(Scanner scanner) {
    const char *start = scanner.at;
    skip_introduction(&scanner);
    TRY(begins_list(scanner.at) && scanner.at[1] != ',');
    bool has_comma = false;
    const char *end = find_closing(scanner.at, &has_comma),
               *digit = strpbrk(scanner.at, "0123456789");
    /* A title may be in brackets, and rows such as "A = (1, 2)" are a table with labels. */
    const bool is_introduced = memchr(start, '=', (size_t)(scanner.at - start));
    return digit && digit < end && !(is_introduced && strchr(end, '=') && !strstr(end, "dtype"));
}

/* Python prints np.float64(1.5) for 1.5. */
static Slice bare_number(Slice text) {
    const size_t name = name_length(text.start);
    if (strncmp(text.start, "np.", 3) == 0 && name + 2 < text.length && text.start[name] == '(' &&
        text.start[text.length - 1] == ')')
        return (Slice){text.start + name + 1, text.length - name - 2};
    return text;
}

static bool report_ellipsis(const Scanner *scanner) {
    return SCAN_FAIL(scanner, "expected numbers, found '...': this was printed with some left out; "
                              "save it with numpy.save or numpy.savetxt");
}

/* As in MATLAB, "1 -2" is two cells, and "1 - 2" is one. */
static bool is_beside_operator(const char *start, const char *blank) {
    const char *next = blank + strspn(blank, " \t");
    while (blank > start && strchr(" \t", blank[-1]))
        blank--;
    if (blank > start && strchr("+-*/^", blank[-1]))
        return true;
    return *next && (strchr("*/^", *next) || (strchr("+-", *next) && next[1] == ' '));
}

static bool take_cell(Sheet *sheet, Scanner *scanner, bool blanks_part) {
    const char *start = scanner->at, *c = start;
    for (int depth = 0; *c; c++) {
        depth += opens(*c) - closes(*c);
        if (depth < 0 || (depth == 0 && strchr(",;#%\n", *c)))
            break;
        if (depth == 0 && blanks_part && strchr(" \t", *c) && !is_beside_operator(start, c))
            break;
        scanner->line += *c == '\n';
    }
    scanner->at = c;
    const Slice text = slice_trim((Slice){start, (size_t)(c - start)});
    if (slice_is(text, "..."))
        return report_ellipsis(scanner);
    return sheet_add(sheet, bare_number(text));
}

/* The innermost list is a row. If it is the only list, semicolons and lines part its rows. */
static bool split_row(Sheet *sheet, Scanner *scanner, const char *opening, bool is_alone) {
    bool has_comma = false;
    find_closing(opening, &has_comma);
    const bool blanks_part = !has_comma || (is_alone && *opening == '[');
    while (!closes(*scanner->at) && *scanner->at) {
        const long line = scanner->line;
        for (;;) {
            TRY(take_cell(sheet, scanner, blanks_part));
            skip_blanks(scanner, !is_alone);
            if (*scanner->at == ',') {
                scanner->at++;
                skip_blanks(scanner, !is_alone);
            }
            if (strchr(";\n]})", *scanner->at))
                break;
        }
        TRY(sheet_end_row(sheet, line));
        scanner->at += *scanner->at == ';';
        skip_blanks(scanner, true);
    }
    return true;
}

static bool split_list(Sheet *sheet, Scanner *scanner, int level);

static bool split_lists(Sheet *sheet, Scanner *scanner, int level) {
    while (begins_list(scanner->at)) {
        TRY(split_list(sheet, scanner, level));
        skip_blanks(scanner, true);
        scanner->at += *scanner->at == ',' || *scanner->at == ';';
        skip_blanks(scanner, true);
    }
    return true;
}

static bool split_list(Sheet *sheet, Scanner *scanner, int level) {
    if (level == MOST_LEVELS)
        return SCAN_EXPECTED(scanner, "a list of rows, nested less deeply");
    const char *opening = scanner->at++;
    skip_blanks(scanner, true);
    TRY(begins_list(scanner->at) ? split_lists(sheet, scanner, level + 1)
                                 : split_row(sheet, scanner, opening, level == 0));
    if (strncmp(scanner->at, "dtype", strlen("dtype")) == 0)
        scanner->at += strcspn(scanner->at, ")\n");
    if (strncmp(scanner->at, "...", 3) == 0)
        return report_ellipsis(scanner);
    if (!closes(*scanner->at))
        return SCAN_EXPECTED(scanner, "a row in brackets, or a closing bracket");
    scanner->at++;
    return true;
}

bool lists_split(Sheet *sheet, Scanner *scanner) {
    sheet->has_formulas = true;
    sheet->separator = ',';
    skip_introduction(scanner);
    TRY(split_lists(sheet, scanner, 0));
    if (*scanner->at || !sheet->row_ends.count)
        return SCAN_EXPECTED(scanner, "a row of numbers in brackets");
    return true;
}
