#include "reading/digits.h"

#include "geometry/precision.h"
#include "reading/scanner.h"
#include "values/rational.h"

#include <float.h>
#include <stdio.h>

/* Makes the decade of every double positive, so that 0 stands for none. */
enum { DECADE_BIAS = 1000 };

/* What %g prints unless it is told otherwise. */
enum { USUAL_DIGITS = 6 };

enum { MOST_SAMPLES = 1000 };

static double power_of_ten(int exponent) {
    static const double powers[] = {1e0,  1e-1, 1e-2, 1e-3,  1e-4,  1e-5, 1e-6,
                                    1e-7, 1e-8, 1e-9, 1e-10, 1e-11, 1e-12};
    return exponent <= 0 && -exponent < (int)LENGTH(powers) ? powers[-exponent] : pow(10, exponent);
}

static void note_float(Digits *digits, double size, int last_place) {
    const float nearest = size <= FLT_MAX ? (float)size : 0;
    digits->has_no_float =
        fabs(size - nearest) > 0.501 * power_of_ten(last_place) + DBL_EPSILON * size;
    uint32_t bits = 0;
    memcpy(&bits, &nearest, sizeof bits);
    digits->has_full_float |= (bits & 0xF) != 0;
}

void digits_note(Digits *digits, double value, Spelling spelling) {
    const double size = fabs(value);
    if (size == 0)
        return;
    int *decades = spelling.is_integer ? digits->integer_decades : digits->decades;
    int *decade = &decades[MIN(spelling.digits, MOST_DIGITS)];
    *decade = MAX(*decade, spelling.last_place + spelling.digits - 1 + DECADE_BIAS);
    const int own_digits = spelling.digits - spelling.zeros;
    digits->most_own_digits = MAX(digits->most_own_digits, own_digits);
    digits->finest_place = MIN(digits->finest_place, spelling.last_place);
    if (own_digits >= 3) {
        digits->has_more_detailed |= digits->detailed > 0 && size != digits->detailed;
        digits->detailed = size;
    }
    digits->has_fraction |= spelling.last_place + spelling.zeros < 0;
    digits->has_dropped_digits |= spelling.last_place > 0;
    /* numpy prints the float32 123456792 as 123456790.0, with zeros for the digits it needs not. */
    if (!digits->has_no_float)
        note_float(digits, size, spelling.last_place + (spelling.is_integer ? 0 : spelling.zeros));
}

static int most_digits(const int *decades) {
    int count = MOST_DIGITS;
    while (count > 0 && !decades[count])
        count--;
    return count;
}

/* The last place of the largest numbers, had they all been printed with as many digits as any is.
 * Those with only a few digits are round numbers, and say nothing of it. */
static int coarsest_place(const int *decades, int count) {
    int highest = 0;
    for (int digits = count / 2 + 1; digits <= count; digits++)
        highest = MAX(highest, decades[digits]);
    return highest - DECADE_BIAS + 1 - count;
}

static bool is_float(const Digits *digits) {
    return !digits->has_no_float && digits->has_full_float;
}

/* What the other columns say of one that holds integers. */
typedef struct {
    int digits; /* the most of any decimal */
    bool has_floats, has_others;
} Company;

static double printed_unit(const Digits *digits, Company company) {
    const int count = most_digits(digits->decades);
    const int whole_count =
        MAX(most_digits(digits->integer_decades), digits->finest_place == 0 ? count : 0);
    /* A number looks whole when it has just as many digits as %g or %e is asked to print. */
    const double unit = whole_count >= USUAL_DIGITS && whole_count == company.digits ? 1 : 0;
    if (!digits->has_fraction && !digits->has_dropped_digits)
        return unit;
    /* So few digits are typed by hand, where 120.5 beside 3.25 does not stand for 120.53. */
    if (count < USUAL_DIGITS - 1 && !digits->has_dropped_digits)
        return fmax(unit, power_of_ten(digits->finest_place));
    return fmax(unit, power_of_ten(coarsest_place(digits->decades, count)));
}

/* Every integer up to 2^24 is a float32, so only larger ones can show that they were rounded. */
static double float_unit(const Digits *digits, Company company, double largest) {
    if (!is_float(digits))
        return 0;
    const double spacing = ldexp(FLT_EPSILON, ilogb(largest));
    if (digits->has_fraction)
        return spacing;
    const bool is_plain = company.has_floats && !company.has_others ? spacing >= 0.5 : spacing >= 4;
    return is_plain && digits->has_more_detailed ? spacing : 0;
}

static double find_unit(const Digits *digits, Company company, Interval range) {
    /* One number such as 1.001 among round ones is meant as it stands. */
    if (digits->most_own_digits < USUAL_DIGITS - 1 && !digits->has_more_detailed)
        return 0;
    const double unit = fmax(printed_unit(digits, company),
                             float_unit(digits, company, fmax(-range.low, range.high)));
    const double span = range.high - range.low;
    return span == 0 || span >= LEAST_ROUNDED_SPAN * unit ? unit : 0;
}

void digits_find_units(const Digits *columns, Cloud points, double *units) {
    Company company = {0};
    for (const Digits *column = columns; column < columns + points.dimension; column++) {
        if (column->has_fraction || column->has_dropped_digits)
            company.digits = MAX(company.digits, most_digits(column->decades));
        company.has_floats |= column->has_fraction && is_float(column);
        company.has_others |= column->has_no_float;
    }
    Interval bounds[MAX_DIMENSION];
    cloud_bounds(points, bounds);
    for (int axis = 0; axis < points.dimension; axis++)
        units[axis] = find_unit(&columns[axis], company, bounds[axis]);
}

static Spelling shortest_spelling(double value) {
    char text[32];
    snprintf(text, sizeof text, is_short_decimal(value) ? "%.12g" : "%.17g", value);
    Spelling spelling = {0};
    parse_number(text, &value, &spelling);
    return spelling;
}

void digits_note_values(Digits *columns, Cloud points) {
    for (size_t i = 0; i < points.count; i += 1 + points.count / MOST_SAMPLES) {
        for (int axis = 0; axis < points.dimension; axis++) {
            const double value = cloud_point(points, i)[axis];
            digits_note(&columns[axis], value, shortest_spelling(value));
        }
    }
}

void digits_suspect_units(Cloud points, double *units) {
    Digits columns[MAX_DIMENSION] = {0};
    digits_note_values(columns, points);
    digits_find_units(columns, points, units);
    for (int axis = 0; axis < points.dimension; axis++)
        if (!columns[axis].has_fraction)
            units[axis] = 0;
}

static bool is_round_row(const double *row, int width) {
    for (int j = 0; j < width; j++) {
        const double hundredths = 100 * row[j];
        if (fabs(hundredths - round(hundredths)) > 4 * DBL_EPSILON * fabs(hundredths) ||
            fabs(row[j]) >= 1e4)
            return false;
    }
    return true;
}

bool digits_find_doubts(const Digits *digits, Cloud table, Doubles *doubts) {
    doubts->count = 0;
    const bool is_typed = digits->most_own_digits < USUAL_DIGITS - 1 && digits->finest_place > -3;
    if (is_typed || (!digits->has_fraction && !digits->has_dropped_digits))
        return true;
    const int count = most_digits(digits->decades);
    const bool has_fixed_place = coarsest_place(digits->decades, count) <= digits->finest_place;
    for (size_t i = 0; i < table.count; i++) {
        const double *row = cloud_point(table, i);
        const bool is_round = is_round_row(row, table.dimension);
        for (int j = 0; j < table.dimension; j++) {
            const double size = fabs(row[j]);
            double unit = has_fixed_place ? power_of_ten(digits->finest_place) : 0;
            if (size > 0 && !has_fixed_place)
                unit = power_of_ten((int)floor(log10(size)) + 1 - count);
            if (size > 0 && is_float(digits))
                unit = fmax(unit, ldexp(FLT_EPSILON, ilogb(size)));
            TRY(PUSH(doubts, is_round ? 0 : unit / 2));
        }
    }
    return true;
}
