#include "support.h"

#include "reading/scanner.h"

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

START_TEST(the_unit_of_a_column_follows_from_how_it_is_printed) {
    static const struct {
        const char *numbers;
        double unit;
    } cases[] = {
        {"0.5 0.309017", 1e-6},
        {"0.618 -1.618 1", 1e-3},
        {"4.23607 0.0123457 6.12323e-17", 1e-5},
        {"100.12 12.3457 -5.43211", 1e-3},
        {"1.534217e+03 2.000000e-01", 1e-3},
        {"1.23457e+09 -4.56781e+08", 1e4},
        {"120.5 3.25 47.75", 1e-2},
        {"1.126488208770751953e+00 -3.469916582107543945e-01", 0x1p-23},
        {"1.1264882 -0.34699166 1.7700489", 0x1p-23},
        {"0.00210 0.00214", 0},
        {"0 1 1.001", 0},
        {"123456789 -987654321 17", 0},
        {"1500.0 2257.0 -3.0", 0},
        {"1.000000e+09 0.000000e+00", 0},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        Digits digits = {0};
        double numbers[3], unit = NAN;
        size_t count = 0;
        for (const char *at = cases[i].numbers; *at; count++) {
            Spelling spelling;
            at = parse_number(at + strspn(at, " "), &numbers[count], &spelling);
            digits_note(&digits, numbers[count], spelling);
        }
        digits_find_units(&digits, (Cloud){numbers, count, 1, 1}, &unit);
        ck_assert_msg(unit == cases[i].unit, "%s has the unit %g", cases[i].numbers, unit);
    }
}
END_TEST

TCase *number_tests(void) {
    TCase *tests = tcase_create("numbers");
    tcase_add_test(tests, numbers_parse_to_the_same_bits_as_in_the_c_library);
    tcase_add_test(tests, indices_of_every_length_parse);
    tcase_add_test(tests, the_unit_of_a_column_follows_from_how_it_is_printed);
    return tests;
}
