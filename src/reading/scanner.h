/* Reads words and numbers off lines of text, passing over blank lines and `#` comments. */
#pragma once

#include "reading/digits.h"

/* Parses a finite decimal number, whatever the locale. Returns its end, or NULL if there is none.
 * `spelling` may be NULL. */
const char *parse_number(const char *start, double *number, Spelling *spelling);

/* A copy of a Scanner reads ahead without moving the original. */
typedef struct {
    const char *name;
    const char *at, *end; /* at `end` stands a NUL */
    long line;
    Error *error;
} Scanner;

static inline Scanner scanner_of(const char *name, const char *text, Error *error) {
    return (Scanner){
        .name = name, .at = text, .end = text + strlen(text), .line = 1, .error = error};
}

/* Moves to the next word of this line, if there is one. */
static inline bool scan_has_word(Scanner *scanner) {
    const char *c = scanner->at;
    while (*c == ' ' || *c == '\t')
        c++;
    scanner->at = c;
    return *c != '\n' && *c != '#' && *c != '\0';
}

/* Moves to the next word on any line, if there is one. */
bool scan_find_word(Scanner *scanner);

/* Takes the next word of this line, which is empty at its end. */
Slice scan_word(Scanner *scanner);

/* Takes what is left of this line, up to any comment. */
Slice scan_rest(Scanner *scanner);

size_t scan_count_words(const Scanner *scanner);

/* Moves on to the next line with words. Returns how many it has, or 0 unless all are integers. */
size_t scan_integer_line(Scanner *scanner);

/* Each of these stays on its line, and when it fails says "FILE:LINE: expected WHAT, found ...". */
bool scan_index(Scanner *scanner, const char *what, uint32_t *index);
bool scan_number(Scanner *scanner, const char *what, double *number);
bool scan_line_end(Scanner *scanner);

/* Takes all that is left of this line as indices. */
bool scan_indices(Scanner *scanner, Indices *indices);

/* These first move on to a line with words. A count is held to the limit on elements. */
bool scan_start(Scanner *scanner, const char *what);
bool scan_count(Scanner *scanner, const char *what, uint32_t *count);
bool scan_dimension(Scanner *scanner, int *dimension);
bool scan_file_end(Scanner *scanner);

void scan_report(const Scanner *scanner, const char *expected);

/* These are `false`. The second puts the place before a message that is already there. */
#define SCAN_EXPECTED(scanner, what) (scan_report(scanner, what), false)
#define SCAN_BLAME(scanner)                                                                        \
    FAIL_WITHIN((scanner)->error, "%s:%ld", (scanner)->name, (scanner)->line)
#define SCAN_FAIL(scanner, ...)                                                                    \
    (error_set((scanner)->error, false, __VA_ARGS__), SCAN_BLAME(scanner))
