/* The functions that a formula may call. */
#include "values/formula_tree.h"

#include <complex.h>
#include <math.h>

double formula_power(double base, double exponent) {
    /* Surfaces are mostly polynomials of low degree, and pow() is slow. */
    if (exponent == 2)
        return base * base;
    if (exponent == 3)
        return base * base * base;
    if (exponent == 4)
        return (base * base) * (base * base);
    return pow(base, exponent);
}

static double sign(double x) {
    return isnan(x) ? x : (x > 0) - (x < 0);
}

static double round_half_up(double x) {
    return floor(x + 0.5);
}

/* Has the sign of the divisor, so that it repeats through zero. */
static double modulo(double x, double divisor) {
    const double rest = fmod(x, divisor);
    return rest != 0 && (rest < 0) != (divisor < 0) ? rest + divisor : rest;
}

/* Unlike fmin and fmax, these two are undefined where either argument is. */
static double least(double a, double b) {
    return a < b || isnan(a) ? a : b;
}

static double greatest(double a, double b) {
    return a > b || isnan(a) ? a : b;
}

static double sum(double a, double b) {
    return a + b;
}

static double is_less(double a, double b) {
    return a < b;
}

static double is_greater(double a, double b) {
    return a > b;
}

static double is_at_most(double a, double b) {
    return a <= b;
}

static double is_at_least(double a, double b) {
    return a >= b;
}

static double is_equal(double a, double b) {
    return a == b;
}

static double is_unequal(double a, double b) {
    return a != b;
}

static double both(double a, double b) {
    return a != 0 && b != 0;
}

static double either(double a, double b) {
    return a != 0 || b != 0;
}

static double itself(double x) {
    return x;
}

static double nothing(double x) {
    return 0 * x;
}

static double complex complex_size(double complex z) {
    return cabs(z);
}

static double complex real_part(double complex z) {
    return creal(z);
}

static double complex imaginary_part(double complex z) {
    return cimag(z);
}

static const Function FUNCTIONS[] = {
    {"sin", .unary = sin, .on_complex = csin, .course = WAVES},
    {"cos", .unary = cos, .on_complex = ccos, .course = WAVES},
    {"tan", .unary = tan, .on_complex = ctan, .jumps = true},
    {"asin", .unary = asin, .on_complex = casin, .course = RISES},
    {"acos", .unary = acos, .on_complex = cacos},
    {"atan", .unary = atan, .on_complex = catan, .course = RISES},
    {"atan2", .binary = atan2, .jumps = true},
    {"sinh", .unary = sinh, .on_complex = csinh, .course = RISES},
    {"cosh", .unary = cosh, .on_complex = ccosh, .course = GROWS_OUTWARD},
    {"tanh", .unary = tanh, .on_complex = ctanh, .course = RISES},
    {"asinh", .unary = asinh, .on_complex = casinh, .course = RISES},
    {"acosh", .unary = acosh, .on_complex = cacosh, .course = RISES},
    {"atanh", .unary = atanh, .on_complex = catanh, .course = RISES},
    {"exp", .unary = exp, .on_complex = cexp, .course = RISES},
    {"ln", .unary = log, .on_complex = clog, .course = RISES},
    {"log", .unary = log, .on_complex = clog, .course = RISES},
    {"log2", .unary = log2, .course = RISES},
    {"log10", .unary = log10, .course = RISES},
    {"sqrt", .unary = sqrt, .on_complex = csqrt, .course = RISES},
    {"cbrt", .unary = cbrt, .course = RISES},
    {"pow", .binary = formula_power},
    {"abs", .unary = fabs, .on_complex = complex_size, .course = GROWS_OUTWARD},
    {"re", .unary = itself, .on_complex = real_part, .course = RISES},
    {"im", .unary = nothing, .on_complex = imaginary_part},
    {"conj", .unary = itself, .on_complex = conj, .course = RISES},
    {"sign", .unary = sign, .jumps = true, .course = RISES},
    {"floor", .unary = floor, .jumps = true, .course = RISES},
    {"ceil", .unary = ceil, .jumps = true, .course = RISES},
    {"round", .unary = round, .jumps = true, .course = RISES},
    {"rint", .unary = round_half_up, .jumps = true, .course = RISES},
    {"mod", .binary = modulo, .jumps = true},
    {"hypot", .binary = hypot, .takes_list = true, .course = GROWS_OUTWARD},
    {"min", .binary = least, .takes_list = true, .course = RISES},
    {"max", .binary = greatest, .takes_list = true, .course = RISES},
    {"sum", .binary = sum, .takes_list = true, .course = RISES},
    {"avg", .binary = sum, .takes_list = true, .course = RISES}, /* the parser adds the division */
    {"<", .binary = is_less, .jumps = true},
    {">", .binary = is_greater, .jumps = true},
    {"<=", .binary = is_at_most, .jumps = true},
    {">=", .binary = is_at_least, .jumps = true},
    {"==", .binary = is_equal, .jumps = true},
    {"!=", .binary = is_unequal, .jumps = true},
    {"&&", .binary = both, .jumps = true},
    {"||", .binary = either, .jumps = true},
};

const Function *formula_find_function(Slice name) {
    for (size_t i = 0; i < LENGTH(FUNCTIONS); i++)
        if (slice_is(name, FUNCTIONS[i].name))
            return &FUNCTIONS[i];
    return NULL;
}
