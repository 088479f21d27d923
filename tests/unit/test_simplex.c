#include "support.h"

#include "convex/extent.h"

/* Each row has a coefficient for every axis, and then its level. */
static Region region_of_rows(int n, const double *rows, size_t inequalities, size_t equations) {
    Region region = {.dimension = n};
    for (size_t i = 0; i < inequalities + equations; i++) {
        const double *row = rows + i * (size_t)(n + 1);
        ck_assert(
            (i < inequalities ? region_add_inequality : region_add_equation)(&region, row, row[n]));
    }
    return region;
}

/* Infinite if there is no end that way, and NaN if the region is empty. It frees the region. */
static double maximum_over(Region region, const double *direction) {
    Error error = {0};
    Simplex *simplex = simplex_create(&region, &error);
    ck_assert_msg(simplex, "%s", error.message);
    double most = NAN;
    if (!simplex_is_empty(simplex)) {
        Vector point;
        bool is_bounded = false;
        ck_assert(simplex_maximize(simplex, direction, point, &is_bounded, &error));
        most = is_bounded ? vector_dot(direction, point, region.dimension) : INFINITY;
    }
    simplex_free(simplex);
    region_free(&region);
    return most;
}

/* On Beale's problem of 1955, the textbook rule goes round for ever. */
START_TEST(it_does_not_cycle_on_beales_problem) {
    static const double rows[][5] = {{0.25, -8, -1, 9, 0}, {0.5, -12, -0.5, 3, 0}, {0, 0, 1, 0, 1},
                                     {-1, 0, 0, 0, 0},     {0, -1, 0, 0, 0},       {0, 0, -1, 0, 0},
                                     {0, 0, 0, -1, 0}};
    double flat[LENGTH(rows) * 5];
    memcpy(flat, rows, sizeof rows);
    ck_assert_double_eq_tol(
        maximum_over(region_of_rows(4, flat, 7, 0), (Vector){0.75, -20, 0.5, -6}), 1.25, 1e-12);
}
END_TEST

START_TEST(it_crosses_the_cube_of_klee_and_minty) {
    enum { N = 10 };
    Region region = {.dimension = N};
    Vector gains;
    for (int i = 0; i < N; i++) {
        Vector row = {0}, down = {0};
        for (int k = 0; k < i; k++)
            row[k] = ldexp(1, i - k + 1);
        row[i] = 1;
        down[i] = -1;
        gains[i] = ldexp(1, N - 1 - i);
        ck_assert(region_add_inequality(&region, row, pow(5, i + 1)) &&
                  region_add_inequality(&region, down, 0));
    }
    ck_assert_double_eq_tol(maximum_over(region, gains), pow(5, N), 1e-6);
}
END_TEST

/* Half of its facets meet at each vertex, and the highest vertex is on the steepest axis. */
START_TEST(it_leaves_the_degenerate_vertices_of_a_cross_polytope) {
    enum { N = 9 };
    Region region = {.dimension = N};
    for (int signs = 0; signs < 1 << N; signs++) {
        Vector row;
        for (int axis = 0; axis < N; axis++)
            row[axis] = signs >> axis & 1 ? 1 : -1;
        ck_assert(region_add_inequality(&region, row, 1));
    }
    Error error = {0};
    Simplex *simplex = simplex_create(&region, &error);
    Random random = {1};
    for (int i = 0; i < 300; i++) {
        Vector direction, point;
        double steepest = 0;
        for (int axis = 0; axis < N; axis++) {
            direction[axis] = i % 2 ? random_signed(&random) : random_below(&random, 3) - 1.0;
            steepest = fmax(steepest, fabs(direction[axis]));
        }
        ck_assert(simplex_maximize(simplex, direction, point, &(bool){0}, &error));
        ck_assert_double_eq_tol(vector_dot(direction, point, N), steepest, 1e-11);
    }
    simplex_free(simplex);
    region_free(&region);
}
END_TEST

START_TEST(it_tells_empty_flat_and_endless_regions_apart) {
    static const struct {
        double rows[12];
        size_t inequalities, equations;
        double most; /* of x + y */
    } cases[] = {
        {{1, 0, 0, -1, 0, -1e-6}, 2, 0, NAN},
        {{0, 0, -1}, 1, 0, NAN},
        {{1, 1, 1, 2, 2, 3}, 0, 2, NAN},
        {{1, 1, 1, 2, 2, 2, 3, 3, 3}, 0, 3, 1},
        {{1, 1, 3}, 1, 0, 3},
        {{1, 1.0001, 3}, 1, 0, INFINITY},
        {{-1, 0, 0, 0, -1, 0}, 2, 0, INFINITY},
        {{0}, 0, 0, INFINITY},
        {{1, 0, 0.1, 0, 1, 0.2, -1, -1, -0.3}, 3, 0, 0.3},
        {{1, 0, 2, 1, 0, 2, 1, -1, 0}, 2, 1, 4},
        {{1e-9, 0, 1, 0, 1e9, 1}, 2, 0, 1e9},
    };
    const double most =
        maximum_over(region_of_rows(2, cases[_i].rows, cases[_i].inequalities, cases[_i].equations),
                     (Vector){1, 1});
    if (isfinite(cases[_i].most))
        ck_assert_double_eq_tol(most, cases[_i].most, 1e-12 * cases[_i].most);
    else
        ck_assert(isnan(cases[_i].most) ? isnan(most) : isinf(most));
}
END_TEST

/* The points are whole and few, so many are repeated or lie in one plane. */
START_TEST(over_a_hull_the_maximum_is_that_over_its_points) {
    enum { MOST_POINTS = 40, MOST_AXES = 7 };
    Random random = {(uint64_t)_i + 1};
    const int n = 1 + (int)random_below(&random, MOST_AXES);
    const size_t count = 1 + random_below(&random, MOST_POINTS);
    const double unit = pow(10, 6 * random_signed(&random));
    double points[MOST_POINTS * MOST_AXES];
    for (size_t i = 0; i < count * (size_t)n; i++)
        points[i] = unit * random_below(&random, 3);
    const Cloud cloud = {points, count, n, n};
    Region region = {0};
    Error error = {0};
    ck_assert(region_of_points(&region, cloud));
    Simplex *simplex = simplex_create(&region, &error);
    for (int i = 0; i < 30; i++) {
        Form form = {0};
        for (int axis = 0; axis < n; axis++)
            form.slope[axis] = random_below(&random, 5) - 2.0;
        Interval range;
        ck_assert(simplex_find_range(simplex, &form, n, &range, NULL, &error));
        ck_assert_double_eq_tol(range.low, form_range(&form, cloud).low, 1e-10 * unit);
        ck_assert_double_eq_tol(range.high, form_range(&form, cloud).high, 1e-10 * unit);
    }
    simplex_free(simplex);
    region_free(&region);
}
END_TEST

/* Beside so large a level, the allowance for noise is lost in rounding. */
START_TEST(a_far_side_stops_it) {
    Random random = {(uint64_t)_i + 1};
    const double slope = 2 + random_signed(&random), level = 1e9 * (2 + random_signed(&random));
    const double rows[] = {-1, 0, 0, 0, -1, 0, -1, -1, 1, -1, 1, 1, -1, 2, 3, slope, 1, level};
    ck_assert_double_eq_tol(maximum_over(region_of_rows(2, rows, 6, 0), (Vector){1, 0}),
                            level / slope, 1e-5);
}
END_TEST

/* Under 2x + y <= 4 and y = level, the most that x can be is 2 - level / 2. */
START_TEST(a_price_is_the_slope_of_the_answer) {
    Region region = region_of_rows(2, (double[]){2, 1, 4, 0, 1, 1}, 1, 1);
    Error error = {0};
    Simplex *simplex = simplex_create(&region, &error);
    Vector point;
    ck_assert(simplex_maximize(simplex, (Vector){1, 0}, point, &(bool){0}, &error));
    ck_assert_double_eq_tol(simplex_price(simplex, 0), -0.5, 1e-12);
    simplex_free(simplex);
    region_free(&region);
}
END_TEST

TCase *simplex_tests(void) {
    TCase *tests = tcase_create("simplex");
    tcase_add_test(tests, it_does_not_cycle_on_beales_problem);
    tcase_add_test(tests, it_crosses_the_cube_of_klee_and_minty);
    tcase_add_test(tests, it_leaves_the_degenerate_vertices_of_a_cross_polytope);
    tcase_add_loop_test(tests, it_tells_empty_flat_and_endless_regions_apart, 0, 11);
    tcase_add_loop_test(tests, over_a_hull_the_maximum_is_that_over_its_points, 0, 200);
    tcase_add_loop_test(tests, a_far_side_stops_it, 0, 50);
    tcase_add_test(tests, a_price_is_the_slope_of_the_answer);
    return tests;
}
