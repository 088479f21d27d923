/* Accounts for every row and column of a table, or says which cell stands in the way. */
#pragma once

#include "tables/sheet.h"

typedef enum {
    COLUMN_BLANK,
    COLUMN_NUMBERS,
    COLUMN_LABELS,
    COLUMN_NAMES,  /* by --names */
    COLUMN_SIGNS,  /* <=, >= and =, between coefficients and a bound */
    COLUMN_UNUSED, /* not among --columns */
} ColumnRole;

typedef struct {
    ColumnRole role;
    Slice name;
    size_t counts[CELL_FAULTY + 1]; /* of each kind of cell */
} Column;

/* All zeros is ready for layout_find. */
typedef struct {
    Indices rows; /* of data */
    ARRAY(Column) columns;
    Indices chosen; /* the columns of coordinates or coefficients, in order */
    char decimal_sign;
    Text passed_over; /* in words */
    Text doubt;       /* another likely reading, in words */
} Layout;

/* May add a row to `cells`, for a header that was a comment. */
bool layout_find(Layout *layout, Sheet *sheet, Reader *reader);
void layout_free(Layout *layout);
