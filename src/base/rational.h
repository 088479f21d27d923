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

/* The number that a finite double most likely stands for: the decimal of up to 15 digits that reads
 * back as it, or else its own binary value. */
void rational_from_double(mpq_t number, double value);

/* The nearest double, which may be infinite. */
double rational_to_double(const mpq_t number);
