#include "support.h"

#include "geometry/fill.h"
#include "geometry/measure.h"

/* One face of several loops in a random plane of 5-space. */
typedef struct {
    Lattice lattice;
    Basis plane;
} Face;

static Face face_begin(Random *random) {
    Face face = {.lattice.dimension = 5, .plane.dimension = 5};
    while (face.plane.count < 2)
        basis_extend(&face.plane,
                     (Vector){random_signed(random), random_signed(random), random_signed(random),
                              random_signed(random), 1},
                     0.1);
    return face;
}

/* Returns the area that the loop winds round, by the shoelace formula. */
static double face_add_loop(Face *face, double corners[][2], uint32_t count) {
    Lattice *lattice = &face->lattice;
    const uint32_t first = (uint32_t)lattice->vertex_count;
    double area = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t next = (i + 1) % count;
        Vector point = {0};
        vector_add_scaled(point, face->plane.rows[0], corners[i][0], 5);
        vector_add_scaled(point, face->plane.rows[1], corners[i][1], 5);
        ck_assert(lattice_add_vertex(lattice, point) &&
                  sets_add(&lattice->ranks[1], (Span){(uint32_t[]){first + i, first + next}, 2}));
        ck_assert(PUSH(&lattice->ranks[2].members, first + i));
        area += (corners[i][0] * corners[next][1] - corners[i][1] * corners[next][0]) / 2;
    }
    return fabs(area);
}

static double filled_area(Face *face) {
    Fill fill = {0};
    ck_assert(sets_close(&face->lattice.ranks[2]) && fill_face(&fill, &face->lattice, 0));
    double area = 0;
    for (size_t i = 0; i < fill.corners.count; i += 3) {
        double flat[3][2];
        for (size_t k = 0; k < 3; k++) {
            const FillCorner corner = fill.corners.items[i + k];
            Vector point;
            vector_mix(point, lattice_vertex(&face->lattice, corner.from),
                       lattice_vertex(&face->lattice, corner.to), corner.t, 5);
            flat[k][0] = vector_dot(point, face->plane.rows[0], 5);
            flat[k][1] = vector_dot(point, face->plane.rows[1], 5);
        }
        area += fabs((flat[1][0] - flat[0][0]) * (flat[2][1] - flat[0][1]) -
                     (flat[1][1] - flat[0][1]) * (flat[2][0] - flat[0][0])) /
                2;
    }
    fill_free(&fill);
    return area;
}

/* Between 0.6 and 1 times `radius` from its centre, and either way round. */
static double add_jagged_loop(Face *face, Random *random, double x, double y, double radius) {
    double corners[24][2];
    const uint32_t count = 12 + random_below(random, 12);
    const double sense = random_below(random, 2) ? 1 : -1;
    for (uint32_t i = 0; i < count; i++) {
        const double reach = radius * (0.8 + 0.2 * random_signed(random)),
                     angle = sense * 2 * M_PI * i / count;
        corners[i][0] = x + reach * cos(angle);
        corners[i][1] = y + reach * sin(angle);
    }
    return face_add_loop(face, corners, count);
}

START_TEST(holes_stay_open_and_islands_in_them_are_filled) {
    Random random = {(uint64_t)_i};
    Face face = face_begin(&random);
    double area = add_jagged_loop(&face, &random, 0, 0, 10);
    for (int hole = 0; hole < _i % 5; hole++) {
        const double x = hole % 2 ? 2.2 : -2.2, y = hole < 2 ? 2.2 : -2.2;
        area -= add_jagged_loop(&face, &random, x, y, 2);
        area += random_below(&random, 2) ? add_jagged_loop(&face, &random, x, y, 1) : 0;
    }
    ck_assert_double_eq_tol(filled_area(&face), area, 1e-9);
    Measure measure;
    ck_assert(lattice_measure(&face.lattice, &measure));
    ck_assert_double_eq_tol(measure.volume, area, 1e-9);
    lattice_free(&face.lattice);
}
END_TEST

/* Square corners line up in every way that can trip a bridge or an ear. */
START_TEST(a_grid_of_square_holes_stays_open) {
    Random random = {(uint64_t)_i};
    Face face = face_begin(&random);
    double area =
        face_add_loop(&face, (double[][2]){{0, 0}, {3, 0}, {7, 0}, {7, 3}, {7, 7}, {0, 7}}, 6);
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            const double x = 1 + 2 * column, y = 1 + 2 * row;
            area -=
                random_below(&random, 3)
                    ? face_add_loop(
                          &face, (double[][2]){{x, y}, {x + 1, y}, {x + 1, y + 1}, {x, y + 1}}, 4)
                    : 0;
        }
    }
    ck_assert_double_eq_tol(filled_area(&face), area, 1e-9);
    lattice_free(&face.lattice);
}
END_TEST

/* The outline of {p/q} is 2p triangles between the circumradius and that of its inner corners. */
START_TEST(a_star_is_filled_to_its_outline) {
    static const uint32_t stars[][2] = {{5, 2}, {7, 2}, {7, 3}, {8, 3}, {12, 5}};
    const uint32_t p = stars[_i % 5][0], q = stars[_i % 5][1];
    Random random = {(uint64_t)_i};
    Face face = face_begin(&random);
    double corners[12][2];
    for (uint32_t i = 0; i < p; i++) {
        corners[i][0] = cos(2 * M_PI * q * i / p);
        corners[i][1] = sin(2 * M_PI * q * i / p);
    }
    face_add_loop(&face, corners, p);
    ck_assert_double_eq_tol(filled_area(&face),
                            p * sin(M_PI / p) * cos(M_PI * q / p) / cos(M_PI * (q - 1) / p), 1e-8);
    lattice_free(&face.lattice);
}
END_TEST

TCase *fill_tests(void) {
    TCase *tests = tcase_create("fill");
    tcase_add_loop_test(tests, holes_stay_open_and_islands_in_them_are_filled, 0, 100);
    tcase_add_loop_test(tests, a_grid_of_square_holes_stays_open, 0, 100);
    tcase_add_loop_test(tests, a_star_is_filled_to_its_outline, 0, 10);
    return tests;
}
