/* Tells from the way that numbers are printed to what unit they were rounded. */
#pragma once

#include "geometry/vector.h"

/* How one number is printed. */
typedef struct {
    int digits;      /* significant ones; 0 for zero */
    int zeros;       /* how many of those are zeros at the end */
    int last_place;  /* the power of ten of the last */
    bool is_integer; /* it has no point and no exponent */
} Spelling;

enum { MOST_DIGITS = 17 };

/* What the numbers of one column have shown so far. All zeros has seen none. */
typedef struct {
    /* For each count of digits, the highest power of ten at which a decimal with that many begins,
     * plus DECADE_BIAS. Integers have a list of their own. */
    int decades[MOST_DIGITS + 1], integer_decades[MOST_DIGITS + 1];
    int most_own_digits;     /* not counting zeros at the end */
    int finest_place;        /* of any decimal; 0 if there is none */
    double detailed;         /* the size of a number with three digits or more of its own */
    bool has_more_detailed;  /* and another with a different size */
    bool has_fraction;       /* a number that is not whole */
    bool has_dropped_digits; /* a number whose last place is above the ones */
    bool has_no_float;       /* a number that is no float32 as far as it is printed */
    bool has_full_float;     /* one that needs the last bits of a float32 */
} Digits;

void digits_note(Digits *digits, double value, Spelling spelling);

/* Notes a sample of points that were never printed, by their shortest spellings. */
void digits_note_values(Digits *columns, Cloud points);

/* The unit of each axis of `points`, whose coordinates have been noted in `columns`; 0 if exact. */
void digits_find_units(const Digits *columns, Cloud points, double *units);

/* The same for the shortest spelling of the coordinates, whatever zeros the file added to it. */
void digits_suspect_units(Cloud points, double *units);

/* How far each of a table's numbers may be off, where rows and columns each have a scale of their
 * own, as inequalities do. `digits` has noted them all. `doubts` is left empty if all are exact. */
bool digits_find_doubts(const Digits *digits, Cloud table, Doubles *doubts);
