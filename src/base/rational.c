#include "base/rational.h"

#include <assert.h>
#include <math.h>
#include <stdio.h>

enum { LONGEST_NUMBER = 10000, LARGEST_EXPONENT = 400 };

bool rationals_add(Rationals *list, size_t count) {
    TRY(RESERVE(list, list->count + count));
    for (size_t i = 0; i < count; i++)
        mpq_init(&list->items[list->count++]);
    return true;
}

void rationals_free(Rationals *list) {
    for (size_t i = 0; i < list->count; i++)
        mpq_clear(&list->items[i]);
    RELEASE(list);
}

/* Reads the exponent that follows an "e". */
static bool parse_exponent(Slice text, long *exponent) {
    const bool has_sign = text.length && (text.start[0] == '-' || text.start[0] == '+');
    *exponent = 0;
    for (size_t i = has_sign; i < text.length; i++) {
        if (!is_digit(text.start[i]) || *exponent > LARGEST_EXPONENT)
            return false;
        *exponent = 10 * *exponent + (text.start[i] - '0');
    }
    if (text.length == (size_t)has_sign || *exponent > LARGEST_EXPONENT)
        return false;
    if (text.start[0] == '-')
        *exponent = -*exponent;
    return true;
}

static bool parse_decimal(mpq_t number, Slice word) {
    char digits[LONGEST_NUMBER + 1];
    size_t count = 0, at = word.length && (word.start[0] == '-' || word.start[0] == '+');
    long decimals = 0, exponent = 0;
    for (bool after_point = false; at < word.length && count < LONGEST_NUMBER; at++) {
        if (is_digit(word.start[at])) {
            digits[count++] = word.start[at];
            decimals += after_point;
        } else if (word.start[at] == '.' && !after_point) {
            after_point = true;
        } else {
            break;
        }
    }
    digits[count] = '\0';
    if (at < word.length) {
        const Slice rest = {word.start + at + 1, word.length - at - 1};
        TRY((word.start[at] == 'e' || word.start[at] == 'E') && parse_exponent(rest, &exponent));
    }
    TRY(count && mpz_set_str(mpq_numref(number), digits, 10) == 0);
    mpz_ui_pow_ui(mpq_denref(number), 10, (unsigned long)labs(exponent - decimals));
    if (exponent > decimals) {
        mpz_mul(mpq_numref(number), mpq_numref(number), mpq_denref(number));
        mpz_set_ui(mpq_denref(number), 1);
    }
    mpq_canonicalize(number);
    if (word.start[0] == '-')
        mpq_neg(number, number);
    return true;
}

bool rational_parse(mpq_t number, Slice word) {
    Slice above, below;
    if (!slice_split(word, "/", &above, &below))
        return parse_decimal(number, word);
    mpq_t divisor;
    mpq_init(divisor);
    const bool ok =
        parse_decimal(number, above) && parse_decimal(divisor, below) && mpq_sgn(divisor) != 0;
    if (ok)
        mpq_div(number, number, divisor);
    mpq_clear(divisor);
    return ok;
}

void rational_from_double(mpq_t number, double value) {
    assert(isfinite(value));
    mpq_set_d(number, value);
    if (value == floor(value) && fabs(value) < 1e15)
        return;
    char digits[32];
    snprintf(digits, sizeof digits, "%.15g", value);
    if (strtod(digits, NULL) == value)
        parse_decimal(number, slice_of(digits));
}

/* GMP rounds toward zero, which would make 1/10 print as 0.09999999999999999. */
double rational_to_double(const mpq_t number) {
    const long bits =
        (long)mpz_sizeinbase(mpq_numref(number), 2) - (long)mpz_sizeinbase(mpq_denref(number), 2);
    if (bits > 1020)
        return mpq_sgn(number) < 0 ? -INFINITY : INFINITY;
    const double truncated = mpq_get_d(number);
    mpq_t rest;
    mpq_init(rest);
    mpq_set_d(rest, truncated);
    mpq_sub(rest, number, rest);
    const double nearest = truncated + mpq_get_d(rest);
    mpq_clear(rest);
    return nearest;
}
