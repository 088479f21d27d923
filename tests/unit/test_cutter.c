#include "support.h"

#include "expression/constructions.h"
#include "geometry/measure.h"
#include "hull/hull.h"

#include <stdio.h>

enum { TRIALS = 300 };

static const char *const L_SHAPE = "2OFF\n6 1\n0 0\n2 0\n2 1\n1 1\n1 2\n0 2\n6 0 1 2 3 4 5\n";

/* A convex polytope of 3 to 7 dimensions: a regular or uniform one, or the hull of random points.
 */
static Lattice random_polytope(Random *random, int n) {
    static const char *const families[] = {"cube(%d)", "cross(%d)", "simplex(%d)", "demicube(%d)"};
    const uint32_t kind = random_below(random, 5);
    if (kind < LENGTH(families)) {
        char expression[32];
        snprintf(expression, sizeof expression, families[kind], n);
        return make_shape(expression);
    }
    Lattice points = {.dimension = n}, hull = {0};
    Error error = {0};
    for (int i = 0; i < n + 5; i++) {
        Vector point;
        for (int k = 0; k < n; k++)
            point[k] = random_signed(random);
        ck_assert(lattice_add_vertex(&points, point));
    }
    ck_assert(hull_of_points(&hull, &points, &(HullOptions){0}, &error));
    lattice_free(&points);
    return hull;
}

/* Through up to n of the vertices if asked, and else through some point between two. */
static Form random_plane(Random *random, const Lattice *shape, bool through_vertices) {
    const int n = shape->dimension;
    Basis within = {.dimension = n};
    Vector anchor, offset;
    vector_copy(anchor, lattice_vertex(shape, random_below(random, (uint32_t)shape->vertex_count)),
                n);
    for (uint32_t left = through_vertices ? random_below(random, 2 * (uint32_t)n) : 0;
         left > 0 && within.count < n - 1; left--) {
        vector_subtract(offset,
                        lattice_vertex(shape, random_below(random, (uint32_t)shape->vertex_count)),
                        anchor, n);
        basis_extend(&within, offset, 1e-3);
    }
    if (!through_vertices) {
        const Ball ball = cloud_ball(lattice_cloud(shape));
        vector_mix(anchor, ball.center, anchor, 0.45 + 0.4 * random_signed(random), n);
    }
    Form plane = {0};
    for (int k = 0; k < n; k++)
        plane.slope[k] = random_signed(random);
    basis_reject(&within, plane.slope);
    vector_normalize(plane.slope, n);
    plane.offset = -vector_dot(plane.slope, anchor, n);
    return plane;
}

static Lattice scaled(const Lattice *shape, double factor) {
    Affine map;
    affine_identity(&map, shape->dimension);
    for (int i = 0; i < shape->dimension; i++)
        map.rows[i].slope[i] = factor;
    Lattice copy = {0};
    ck_assert(lattice_transform(&copy, shape, &map));
    return copy;
}

/* The counts after scaling the shape and the planes alike, and cutting with each in turn. */
static Counts section_counts(const Lattice *shape, double factor, const Form *planes, int count) {
    Lattice section = scaled(shape, factor);
    const double tolerance = lattice_tolerance(&section);
    for (int i = 0; i < count; i++) {
        Form plane = planes[i];
        plane.offset *= factor;
        cut_with(&section, plane, tolerance);
    }
    assert_sound(&section);
    const Counts counts = counts_of(&section);
    lattice_free(&section);
    return counts;
}

static void assert_same(Counts a, Counts b) {
    ck_assert_str_eq(a.text, b.text);
}

START_TEST(a_convex_section_closes_lies_in_the_plane_and_is_a_ball) {
    Random random = {(uint64_t)_i};
    Lattice shape = random_polytope(&random, 3 + _i % 5), hull = {0};
    const Form plane = random_plane(&random, &shape, _i % 2);
    cut_with(&shape, plane, lattice_tolerance(&shape));
    assert_sound(&shape);
    const Interval heights = form_range(&plane, lattice_cloud(&shape));
    ck_assert(fabs(heights.low) < 1e-9 && fabs(heights.high) < 1e-9);
    long euler = 0;
    for (int rank = 0; rank < RANK_COUNT; rank++)
        euler += (rank % 2 ? -1 : 1) * (long)lattice_count(&shape, rank);
    ck_assert_int_eq(euler, 1);
    /* The hull of the vertices alone has the same faces. */
    Error error = {0};
    if (shape.vertex_count < 60) {
        ck_assert(hull_of_points(&hull, &shape, &(HullOptions){0}, &error));
        assert_same(counts_of(&shape), counts_of(&hull));
    }
    lattice_free(&shape);
    lattice_free(&hull);
}
END_TEST

START_TEST(counts_depend_on_neither_order_sign_nor_scale) {
    Random random = {1000 + (uint64_t)_i};
    Lattice shape = random_polytope(&random, 3 + _i % 5);
    Form planes[3] = {random_plane(&random, &shape, _i % 2), random_plane(&random, &shape, _i % 2)};
    planes[2] = planes[0];
    const Counts counts = section_counts(&shape, 1, planes, 2);
    assert_same(section_counts(&shape, 1, planes + 1, 2), counts);
    assert_same(section_counts(&shape, 1e-6, planes, 2), counts);
    assert_same(section_counts(&shape, 1e6, planes, 2), counts);
    form_scale(&planes[2], -1, shape.dimension);
    assert_same(section_counts(&shape, 1, planes + 1, 2), counts);
    lattice_free(&shape);
}
END_TEST

START_TEST(the_diagonal_section_of_the_6_cube_is_the_hypersimplex) {
    Lattice cube = make_shape("cube(6)");
    cut_with(&cube, (Form){{1, 1, 1, 1, 1, 1}, 0}, 1e-9);
    assert_counts(&cube, "20 90 120 60 12 1");
    lattice_free(&cube);
}
END_TEST

START_TEST(sections_of_stars_close_and_repeat_nothing) {
    static const char *const stars[] = {"{5/2,3}",     "{5,5/2}",   "{3,5/2}",   "{5/2,5}",
                                        "{5/2}*{7/3}", "{5/2,5,3}", "{3,3,5/2}", "{5/2,3,3}"};
    Random random = {2000 + (uint64_t)_i};
    Lattice star = make_shape(stars[(size_t)_i % LENGTH(stars)]);
    const Form plane = random_plane(&random, &star, _i % 3);
    cut_with(&star, plane, lattice_tolerance(&star));
    ck_assert_uint_gt(star.vertex_count, 0);
    assert_sound(&star);
    lattice_free(&star);
}
END_TEST

START_TEST(a_saddle_gives_two_edges) {
    Lattice saddle = read_shape("4OFF\n4 1 0\n0 0 0 1\n1 0 0 -1\n1 1 0 1\n0 1 0 -1\n4 0 1 2 3\n");
    cut_with(&saddle, (Form){{0, 0, 0, 1}, 0}, 1e-9);
    assert_counts(&saddle, "4 2");
    lattice_free(&saddle);
}
END_TEST

/* The section is two unit cubes side by side, of a dimension less, from either side of the plane.
 */
START_TEST(an_l_prism_cut_along_its_inner_facet_gives_each_part_once) {
    static const char *const factors[] = {"point", "segment", "square", "cube"};
    static const char *const expected[] = {"3 2", "6 7 2", "12 20 11 2", "24 52 42 15 2"};
    Lattice base = read_shape(L_SHAPE), factor = make_shape(factors[_i / 2]), prism = {0};
    Error error = {0};
    ck_assert(product_build(&prism, &base, &factor, MAX_DIMENSION, &error));
    const double sign = _i % 2 ? -1 : 1;
    cut_with(&prism, (Form){{0, sign}, -sign}, 1e-9);
    assert_counts(&prism, expected[_i / 2]);
    assert_sound(&prism);
    Measure measure;
    ck_assert(lattice_measure(&prism, &measure));
    ck_assert_double_eq_tol(measure.volume, 2, 1e-12);
    lattice_free(&base);
    lattice_free(&factor);
    lattice_free(&prism);
}
END_TEST

TCase *cutter_tests(void) {
    TCase *tests = tcase_create("cutter");
    tcase_add_loop_test(tests, a_convex_section_closes_lies_in_the_plane_and_is_a_ball, 0, TRIALS);
    tcase_add_loop_test(tests, counts_depend_on_neither_order_sign_nor_scale, 0, TRIALS);
    tcase_add_test(tests, the_diagonal_section_of_the_6_cube_is_the_hypersimplex);
    tcase_add_loop_test(tests, sections_of_stars_close_and_repeat_nothing, 0, 120);
    tcase_add_test(tests, a_saddle_gives_two_edges);
    tcase_add_loop_test(tests, an_l_prism_cut_along_its_inner_facet_gives_each_part_once, 0, 8);
    return tests;
}
