#include "reading/scanner.h"

#include "geometry/lattice.h"

static inline bool ends_word(char c) {
    return c == ' ' || c == '\n' || c == '\t' || c == '#' || c == '\0';
}

static const char *parse_exponent(const char *c, int *exponent) {
    if (*c != 'e' && *c != 'E')
        return c;
    const char *digit = c + 1 + (c[1] == '-' || c[1] == '+');
    if (!is_digit(*digit))
        return c;
    for (; is_digit(*digit); digit++)
        *exponent = MIN(10 * *exponent + *digit - '0', 100000);
    *exponent *= c[1] == '-' ? -1 : 1;
    return digit;
}

/* Rightly rounded: the quotient is taken to 63 bits or more, and its last says whether any follow.
 */
static double divide(uint64_t dividend, uint64_t divisor) {
    __extension__ typedef unsigned __int128 Wide;
    const int up = __builtin_clzll(dividend), down = __builtin_clzll(divisor);
    const Wide scaled = (Wide)(dividend << up) << 63;
    const uint64_t quotient = (uint64_t)(scaled / (divisor << down));
    return ldexp((double)(quotient | (scaled != (Wide)quotient * (divisor << down))),
                 down - up - 63);
}

/* Some digit before `end` must be other than 0. */
static int count_last_zeros(const char *end) {
    int zeros = 0;
    for (const char *c = end - 1; *c == '0' || *c == '.'; c--)
        zeros += *c == '0';
    return zeros;
}

const char *parse_number(const char *start, double *number, Spelling *spelling) {
    static const double powers[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                    1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                    1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    const char *first = start + (*start == '-' || *start == '+'), *c = first, *point = NULL;
    uint64_t mantissa = 0;
    int digits = 0, exponent = 0;
    for (; is_digit(*c) || (*c == '.' && !point); c++) {
        if (*c == '.') {
            point = c;
            continue;
        }
        mantissa = 10 * mantissa + (uint64_t)(*c - '0');
        digits += digits || *c != '0';
    }
    if (c - first == (point != NULL) || c - first > 10000)
        return NULL;
    const int decimals = point ? (int)(c - point) - 1 : 0;
    const char *last = c;
    c = parse_exponent(c, &exponent);
    const int place = exponent - decimals;
    if (digits <= 15 && abs(place) < (int)LENGTH(powers)) {
        /* Both operands are exact, so the one rounding is the right one (Clinger's fast path). */
        *number = place < 0 ? (double)mantissa / powers[-place] : (double)mantissa * powers[place];
        *number = *start == '-' ? -*number : *number;
    } else if (digits && digits <= 19 && place < 0 && place >= -19) {
        *number = copysign(divide(mantissa, (uint64_t)powers[-place]), *start == '-' ? -1 : 1);
    } else {
        *number = strtod(start, NULL);
    }
    if (spelling)
        *spelling =
            (Spelling){digits, digits ? count_last_zeros(last) : 0, place, !point && c == last};
    return isfinite(*number) ? c : NULL;
}

bool scan_find_word(Scanner *scanner) {
    while (!scan_has_word(scanner)) {
        if (*scanner->at == '#')
            scanner->at += strcspn(scanner->at, "\n");
        if (!*scanner->at)
            return false;
        scanner->at++;
        scanner->line++;
    }
    return true;
}

Slice scan_word(Scanner *scanner) {
    scan_has_word(scanner);
    const char *start = scanner->at;
    while (!ends_word(*scanner->at))
        scanner->at++;
    return (Slice){start, (size_t)(scanner->at - start)};
}

Slice scan_rest(Scanner *scanner) {
    const Slice rest = {scanner->at, strcspn(scanner->at, "#\n")};
    scanner->at += rest.length;
    return slice_trim(rest);
}

size_t scan_count_words(const Scanner *scanner) {
    size_t count = 0;
    bool in_word = false;
    for (const char *c = scanner->at, *end = c + strcspn(c, "#\n"); c < end; c++) {
        const bool is_blank = (*c == ' ') | (*c == '\t');
        count += !is_blank & !in_word;
        in_word = !is_blank;
    }
    return count;
}

size_t scan_integer_line(Scanner *scanner) {
    scan_find_word(scanner);
    const size_t count = scan_count_words(scanner);
    const Slice line = scan_rest(scanner);
    return strspn(line.start, "0123456789- \t") >= line.length ? count : 0;
}

void scan_report(const Scanner *scanner, const char *expected) {
    Scanner ahead = *scanner;
    const Slice word = scan_word(&ahead);
    char found[41] = "";
    for (size_t i = 0; i < MIN(word.length, sizeof found - 1); i++)
        found[i] = (char)((unsigned char)word.start[i] < ' ' ? '?' : word.start[i]);
    if (word.length)
        error_set(scanner->error, false, "expected %s, found '%s'%s", expected, found,
                  memchr(word.start, ',', word.length)
                      ? " (write decimals with a point, and spaces between numbers)"
                      : "");
    else
        error_set(scanner->error, false, "expected %s, found the end of the %s", expected,
                  scan_find_word(&ahead) ? "line" : "file");
    error_prefix(scanner->error, "%s:%ld", scanner->name, scanner->line);
}

/* Converts up to seven digits at once, with no branch on how many there are (after Lemire). */
static inline bool take_short_index(Scanner *scanner, uint32_t *index) {
    uint64_t bytes = 0;
    if (scanner->end - scanner->at < (ptrdiff_t)sizeof bytes)
        return false;
    memcpy(&bytes, scanner->at, sizeof bytes);
    bytes ^= 0x3030303030303030U;
    const uint64_t others = (bytes | (bytes + 0x0606060606060606U)) & 0xF0F0F0F0F0F0F0F0U;
    const int digits = others ? __builtin_ctzll(others) / 8 : 0;
    if (!digits || (scanner->at[digits] != ' ' && scanner->at[digits] != '\n'))
        return false;
    bytes <<= 64 - 8 * digits;
    bytes = (bytes * 10 + (bytes >> 8)) & 0x00FF00FF00FF00FFU;
    bytes = (bytes * 100 + (bytes >> 16)) & 0x0000FFFF0000FFFFU;
    *index = (uint32_t)(bytes * 10000 + (bytes >> 32));
    scanner->at += digits + (scanner->at[digits] == ' ');
    return true;
}

bool scan_index(Scanner *scanner, const char *what, uint32_t *index) {
    scan_has_word(scanner);
    if (take_short_index(scanner, index))
        return true;
    /* Programs that know only doubles print 3 as 3.0 or 3.000e+00. */
    double number = 0;
    const char *end = parse_number(scanner->at, &number, NULL);
    if (!end || !ends_word(*end) || number < 0 || number != floor(number))
        return SCAN_EXPECTED(scanner, what);
    if (number > MAX_ELEMENTS)
        return SCAN_FAIL(scanner,
                         "expected %s within the limit of 100 million elements, found %.15g", what,
                         number);
    *index = (uint32_t)number;
    scanner->at = end;
    return true;
}

bool scan_indices(Scanner *scanner, Indices *indices) {
    indices->count = 0;
    while (scan_has_word(scanner)) {
        TRY(RESERVE(indices, indices->count + 1));
        uint32_t *index = &indices->items[indices->count++];
        TRY(take_short_index(scanner, index) || scan_index(scanner, "an index", index));
    }
    return true;
}

bool scan_number(Scanner *scanner, const char *what, double *number) {
    scan_has_word(scanner);
    const char *end = parse_number(scanner->at, number, NULL);
    if (!end || !ends_word(*end))
        return SCAN_EXPECTED(scanner, what);
    scanner->at = end;
    return true;
}

bool scan_line_end(Scanner *scanner) {
    return !scan_has_word(scanner) || SCAN_EXPECTED(scanner, "the end of the line");
}

bool scan_start(Scanner *scanner, const char *what) {
    return scan_find_word(scanner) || SCAN_EXPECTED(scanner, what);
}

bool scan_count(Scanner *scanner, const char *what, uint32_t *count) {
    TRY(scan_start(scanner, what) && scan_index(scanner, what, count));
    return *count <= MAX_ELEMENTS ||
           SCAN_FAIL(scanner, "expected %s within the limit of 100 million elements, found %u",
                     what, *count);
}

bool scan_dimension(Scanner *scanner, int *dimension) {
    uint32_t value = 0;
    TRY(scan_start(scanner, "the dimension") && scan_index(scanner, "the dimension", &value));
    *dimension = (int)MIN(value, MAX_DIMENSION);
    return value <= MAX_DIMENSION ||
           SCAN_FAIL(scanner, "expected a dimension within the limit of %d, found %u",
                     MAX_DIMENSION, value);
}

bool scan_file_end(Scanner *scanner) {
    return !scan_find_word(scanner) ||
           SCAN_EXPECTED(scanner, "the end of the file, as the counts say");
}
