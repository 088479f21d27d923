#include "values/rational.h"

#include "base/sets.h"

#include <assert.h>
#include <math.h>
#include <stdio.h>

static_assert(GMP_LIMB_BITS >= 64, "a quotient is read from one limb");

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

/* Sets a number to its numerator times 10^`exponent`. */
static void scale_by_ten(mpq_t number, long exponent) {
    mpz_ui_pow_ui(mpq_denref(number), 10, (unsigned long)labs(exponent));
    if (exponent > 0) {
        mpz_mul(mpq_numref(number), mpq_numref(number), mpq_denref(number));
        mpz_set_ui(mpq_denref(number), 1);
    }
    mpq_canonicalize(number);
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
    scale_by_ten(number, exponent - decimals);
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

/* Finds the decimal `whole` * 10^`exponent` of so many digits that reads back as `value`. */
static bool find_decimal(double value, int digits, double *whole, int *exponent) {
    *exponent = value == 0 ? 0 : (int)floor(log10(fabs(value))) + 1 - digits;
    if (abs(*exponent) <= 22) {
        /* The power and the digits are exact, so the one rounding is that of reading them. */
        const double power = pow(10, abs(*exponent));
        *whole = round(*exponent < 0 ? value * power : value / power);
        return (*exponent < 0 ? *whole / power : *whole * power) == value;
    }
    char text[40];
    *whole = round(value / pow(10, *exponent));
    snprintf(text, sizeof text, "%.0fe%d", *whole, *exponent);
    return isfinite(*whole) && strtod(text, NULL) == value;
}

bool is_short_decimal(double value) {
    return find_decimal(value, 12, &(double){0}, &(int){0});
}

void rational_from_double(mpq_t number, double value) {
    assert(isfinite(value));
    double whole = 0;
    int exponent = 0;
    if ((value == floor(value) && fabs(value) < 1e15) ||
        !find_decimal(value, 15, &whole, &exponent)) {
        mpq_set_d(number, value);
        return;
    }
    mpz_set_d(mpq_numref(number), whole);
    scale_by_ten(number, exponent);
}

/* GMP's own conversion rounds toward zero, which would make 1/10 print as 0.09999999999999999. Here
 * the quotient is taken to 62 bits or more, and its last says whether any follow. */
double quotient_to_double(const mpz_t dividend, const mpz_t divisor) {
    if (mpz_sgn(dividend) == 0)
        return 0;
    const long shift = 62 + (long)mpz_sizeinbase(divisor, 2) - (long)mpz_sizeinbase(dividend, 2);
    mpz_t quotient, rest;
    mpz_inits(quotient, rest, NULL);
    mpz_mul_2exp(quotient, dividend, (unsigned long)MAX(shift, 0));
    mpz_mul_2exp(rest, divisor, (unsigned long)MAX(-shift, 0));
    mpz_tdiv_qr(quotient, rest, quotient, rest);
    const uint64_t bits = mpz_getlimbn(quotient, 0) | (mpz_sgn(rest) != 0);
    const double nearest = mpz_sgn(quotient) * ldexp((double)bits, (int)CLAMP(-shift, -5000, 5000));
    mpz_clears(quotient, rest, NULL);
    return nearest;
}

double rational_to_double(const mpq_t number) {
    return quotient_to_double(mpq_numref(number), mpq_denref(number));
}

bool fractions_add(Fractions *fractions, size_t place, const mpq_t number) {
    assert(!fractions->places.count ||
           place > fractions->places.items[fractions->places.count - 1]);
    TRY(place < NO_INDEX && RESERVE(&fractions->places, fractions->places.count + 1));
    TRY(rationals_add(&fractions->values, 1));
    mpq_set(&fractions->values.items[fractions->values.count - 1], number);
    return PUSH(&fractions->places, (uint32_t)place);
}

void fractions_free(Fractions *fractions) {
    RELEASE(&fractions->places);
    rationals_free(&fractions->values);
}

void fractions_get(mpq_t number, const Fractions *fractions, const double *doubles, size_t place) {
    const size_t found = fractions ? span_find(SPAN(fractions->places), (uint32_t)place) : 0;
    if (fractions && found < fractions->places.count)
        mpq_set(number, &fractions->values.items[found]);
    else
        rational_from_double(number, doubles[place]);
}

void text_add_rational(Text *text, const mpq_t number) {
    char *digits = mpq_get_str(NULL, 10, number);
    text_add(text, digits);
    free(digits);
}
