#include "support.h"

#include "formats/scanner.h"

#include <stdio.h>

START_TEST(numbers_parse_to_the_same_bits_as_in_the_c_library) {
    Random random = {1};
    for (int i = 0; i < 200000; i++) {
        char text[80];
        const double value = random_signed(&random) * pow(10, 25 * random_signed(&random));
        const int digits = (int)random_below(&random, 22);
        if (i % 2)
            snprintf(text, sizeof text, "%.*f", digits, value);
        else
            snprintf(text, sizeof text, "%.*e", digits, value);
        double parsed = 0;
        if (parse_number(text, &parsed, NULL) != text + strlen(text) ||
            parsed != strtod(text, NULL))
            ck_abort_msg("%s was read as %.17g", text, parsed);
    }
}
END_TEST

START_TEST(indices_of_every_length_parse) {
    const char *text = "0 12 345\t6789 10111  213141 5161718 19202122 99999999 007 3.0e0 # 5\n";
    Error error = {0};
    Scanner scanner = {.at = text, .end = text + strlen(text), .error = &error};
    Indices indices = {0};
    ck_assert(scan_indices(&scanner, &indices));
    ck_assert(span_equal(SPAN(indices), (Span){(uint32_t[]){0, 12, 345, 6789, 10111, 213141,
                                                            5161718, 19202122, 99999999, 7, 3},
                                               11}));
    RELEASE(&indices);
}
END_TEST

START_TEST(five_or_more_decimals_mean_rounded) {
    static const struct {
        const char *numbers;
        double unit;
    } cases[] = {{"0.5 -0.1234", 0},
                 {"0.5 0.309017", 1e-6},
                 {"4.23607 0.0123457 6.12323e-17", 1e-5},
                 {"1.500000e+03 2.000000e-01", 1e-3},
                 {"5e-07 1", 0}};
    Rounding rounding = {0};
    for (const char *at = cases[_i].numbers; at && *at;)
        at = parse_number(at + strspn(at, " "), &(double){0}, &rounding);
    ck_assert_double_eq_tol(rounding_unit(&rounding), cases[_i].unit, 1e-15);
}
END_TEST

TCase *number_tests(void) {
    TCase *tests = tcase_create("numbers");
    tcase_add_test(tests, numbers_parse_to_the_same_bits_as_in_the_c_library);
    tcase_add_test(tests, indices_of_every_length_parse);
    tcase_add_loop_test(tests, five_or_more_decimals_mean_rounded, 0, 5);
    return tests;
}
