/* Exact fractions, and the way between them and the numbers that people write. */
#pragma once

#include "base/text.h"

#include <gmp.h>

/* Every item is initialised. All zeros is an empty list. */
typedef ARRAY(__mpq_struct) Rationals;

/* Adds `count` zeros. */
bool rationals_add(Rationals *list, size_t count);
void rationals_free(Rationals *list);

/* Reads a fraction such as -2/3, or a decimal exactly as it is printed: 0.1 is 1/10. False if the
 * word is neither. */
bool rational_parse(mpq_t number, Slice word);

void text_add_rational(Text *text, const mpq_t number);

/* The number that a finite double most likely stands for: the decimal of up to 15 digits that reads
 * back as it, or else its own binary value. */
void rational_from_double(mpq_t number, double value);

/* The nearest double, which may be infinite. */
double rational_to_double(const mpq_t number);

/* The same for a quotient of integers, which need not be in lowest terms. */
double quotient_to_double(const mpz_t dividend, const mpz_t divisor);

/* Goes with an array of doubles, and holds those of its numbers that rational_from_double would not
 * give back, such as 1/3. All zeros holds none. */
typedef struct {
    Indices places; /* in the array, rising */
    Rationals values;
} Fractions;

/* `place` must be past all those so far. */
bool fractions_add(Fractions *fractions, size_t place, const mpq_t number);
void fractions_free(Fractions *fractions);

/* The number at a place of the array `doubles`. `fractions` may be NULL. */
void fractions_get(mpq_t number, const Fractions *fractions, const double *doubles, size_t place);

/* Whether a decimal of at most 12 digits reads back as `value`, which is then no mere result of
 * arithmetic. */
bool is_short_decimal(double value);
