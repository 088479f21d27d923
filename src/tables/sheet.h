/* Text split into rows of cells, and what a cell holds. */
#pragma once

#include "reading/reader.h"

typedef enum {
    CELL_EMPTY,
    CELL_NUMBER,
    CELL_WORDS,
    CELL_FAULTY, /* meant for a number, as NA, #DIV/0! and 3% are */
} CellKind;

typedef struct {
    const char *start;
    uint32_t length;
    uint8_t kind;
    bool is_quoted;
} Cell;

static inline Slice cell_text(Cell cell) {
    return (Slice){cell.start, cell.length};
}

/* All zeros is empty. */
typedef struct {
    ARRAY(Cell) cells;
    Indices row_ends;
    Indices lines;            /* of each row */
    char separator;           /* a space stands for any run of blanks */
    Slice comment;            /* the last one before the first row with a number, without its # */
    long first_commented_row; /* the line of a comment that looks like a row of data, or 0 */
    bool has_formulas;        /* a cell may be one, such as Sqrt[3]/2 */
} Sheet;

void sheet_free(Sheet *sheet);

static inline size_t sheet_row_start(const Sheet *sheet, size_t row) {
    return row ? sheet->row_ends.items[row - 1] : 0;
}

static inline size_t sheet_row_width(const Sheet *sheet, size_t row) {
    return sheet->row_ends.items[row] - sheet_row_start(sheet, row);
}

/* An empty cell past the end of the row. */
static inline Cell sheet_get(const Sheet *sheet, size_t row, size_t column) {
    if (column >= sheet_row_width(sheet, row))
        return (Cell){.start = ""};
    return sheet->cells.items[sheet_row_start(sheet, row) + column];
}

/* Adds a cell to the open row, without the blanks and quotes around it. */
bool sheet_add(Sheet *sheet, Slice text);

/* Closes the open row, and drops it if all its cells are empty. */
bool sheet_end_row(Sheet *sheet, long line);

/* Adds one line as a row. */
bool sheet_add_line(Sheet *sheet, Slice line, long number);

/* Takes the rest of the text, with the separator that makes the most of it numbers. */
bool sheet_split_table(Sheet *sheet, Scanner *scanner);

/* Whether it is NA, NaN, a dash or the like. */
bool is_missing_value(Slice text);

/* How a number with a comma or a point is written. */
typedef enum {
    MARKS_NONE,
    MARKS_POINT,     /* 1.5 */
    MARKS_COMMA,     /* 1,5 */
    MARKS_AMBIGUOUS, /* 1,500 */
    MARKS_GROUPED,   /* 1,500.25 or 1.500.000 or 1 500 */
} Marks;

Marks cell_marks(Cell cell);

enum { LONGEST_NUMBER = 400 };

/* Spells a number as parse_number or rational_parse reads it: with a plain minus, a point and an
 * "e", and without thousands separators. False if it is too long, or its groups are not of three.
 */
bool cell_respell(Cell cell, char decimal_sign, char spelling[LONGEST_NUMBER]);

/* The value of a cell that is a formula. */
bool cell_evaluate(Cell cell, double *value, Error *error);
