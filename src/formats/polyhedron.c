#include "formats/polyhedron.h"

#include "geometry/builder.h"
#include "geometry/hull.h"

#define GMPRATIONAL
#include <cddlib/setoper.h>

#include <cddlib/cdd.h>

void polyhedron_free(Polyhedron *polyhedron) {
    for (size_t i = 0; i < polyhedron->numbers.count; i++)
        mpq_clear(&polyhedron->numbers.items[i]);
    RELEASE(&polyhedron->numbers);
    RELEASE(&polyhedron->linear);
}

/* Both descriptions of one polyhedron. */
typedef struct {
    dd_MatrixPtr inequalities, generators;
    dd_SetFamilyPtr incidence; /* for each inequality, the generators that it holds with equality */
} Solution;

static void solution_free(Solution *solution) {
    dd_FreeMatrix(solution->inequalities);
    dd_FreeMatrix(solution->generators);
    dd_FreeSetFamily(solution->incidence);
    *solution = (Solution){0};
}

/* Takes over `given`. */
static bool solve(dd_MatrixPtr given, Solution *solution, Error *error) {
    const bool from_generators = given->representation == dd_Generator;
    *(from_generators ? &solution->generators : &solution->inequalities) = given;
    dd_ErrorType status = dd_NoError;
    dd_PolyhedraPtr solved = dd_DDMatrix2Poly(given, &status);
    if (status == dd_NoError) {
        *(from_generators ? &solution->inequalities : &solution->generators) =
            dd_CopyOutput(solved);
        solution->incidence =
            from_generators ? dd_CopyIncidence(solved) : dd_CopyInputIncidence(solved);
    }
    if (solved)
        dd_FreePolyhedra(solved);
    return (solution->inequalities && solution->generators) ||
           FAIL(error, "cddlib could not solve it (its error %d)", (int)status);
}

static dd_MatrixPtr make_matrix(const Polyhedron *polyhedron) {
    const long columns = polyhedron->dimension + 1,
               rows = (long)polyhedron->numbers.count / columns;
    bool has_point = false;
    for (long i = 0; i < rows && polyhedron->generators; i++)
        has_point |= mpq_sgn(&polyhedron->numbers.items[i * columns]) != 0;
    /* The row (1, 0, ...) is the origin or a truism. It keeps a cone's apex among the results. */
    dd_MatrixPtr matrix = dd_CreateMatrix(rows + !has_point, columns);
    matrix->representation = polyhedron->generators ? dd_Generator : dd_Inequality;
    matrix->numbtype = dd_Rational;
    for (long i = 0; i < rows * columns; i++)
        mpq_set(matrix->matrix[i / columns][i % columns], &polyhedron->numbers.items[i]);
    if (!has_point)
        mpq_set_si(matrix->matrix[rows][0], 1, 1);
    for (size_t i = 0; i < polyhedron->linear.count; i++)
        set_addelem(matrix->linset, polyhedron->linear.items[i]);
    return matrix;
}

/* GMP rounds toward zero, which would make 1/10 print as 0.09999999999999999. */
static double nearest_double(const mpq_t number) {
    const double truncated = mpq_get_d(number);
    if (!isfinite(truncated))
        return truncated;
    mpq_t rest;
    mpq_init(rest);
    mpq_set_d(rest, truncated);
    mpq_sub(rest, number, rest);
    const double nearest = truncated + mpq_get_d(rest);
    mpq_clear(rest);
    return nearest;
}

/* Lists the generators that are points, and tells whether there are others. */
static bool collect_points(dd_MatrixPtr generators, Lattice *points, bool *unbounded,
                           Error *error) {
    lattice_reset(points, (int)generators->colsize - 1);
    Builder builder = {.lattice = points};
    *unbounded = set_card(generators->linset) > 0;
    mpq_t quotient;
    mpq_init(quotient);
    bool ok = true;
    for (long i = 0; ok && i < generators->rowsize; i++) {
        Vector point;
        const bool is_ray = mpq_sgn(generators->matrix[i][0]) == 0;
        for (int k = 0; k < points->dimension && is_ray; k++)
            *unbounded |= mpq_sgn(generators->matrix[i][k + 1]) != 0;
        for (int k = 0; k < points->dimension && !is_ray; k++) {
            mpq_div(quotient, generators->matrix[i][k + 1], generators->matrix[i][0]);
            point[k] = nearest_double(quotient);
        }
        ok = is_ray || builder_add_vertex(&builder, point, error);
    }
    mpq_clear(quotient);
    builder_free(&builder);
    return ok;
}

static void choose_box(const Lattice *points, Box *box) {
    const double room = ceil(fmax(cloud_ball(lattice_cloud(points)).radius, 1));
    box->count = points->dimension;
    for (int axis = 0; axis < box->count; axis++) {
        Form along = {0};
        along.slope[axis] = 1;
        const Interval range = form_range(&along, lattice_cloud(points));
        box->ranges[axis] = (Interval){floor(range.low) - room, ceil(range.high) + room};
    }
}

static bool clip(Solution *solution, const Box *box, int dimension, Error *error) {
    Interval ranges[MAX_DIMENSION];
    for (int axis = 0; axis < dimension; axis++)
        TRY(box_range(box, axis, dimension, &ranges[axis], error));
    dd_MatrixPtr walls = dd_CreateMatrix(2L * dimension, dimension + 1);
    for (long axis = 0; axis < dimension; axis++) {
        mpq_set_d(walls->matrix[2 * axis][0], -ranges[axis].low);
        mpq_set_si(walls->matrix[2 * axis][axis + 1], 1, 1);
        mpq_set_d(walls->matrix[2 * axis + 1][0], ranges[axis].high);
        mpq_set_si(walls->matrix[2 * axis + 1][axis + 1], -1, 1);
    }
    dd_MatrixPtr clipped = dd_AppendMatrix(solution->inequalities, walls);
    clipped->representation = dd_Inequality;
    dd_FreeMatrix(walls);
    solution_free(solution);
    return solve(clipped, solution, error);
}

static bool list_supports(const Solution *solution, Sets *supports) {
    for (long i = 0; i < solution->incidence->famsize; i++) {
        for (uint32_t row = 0, point = 0; row < solution->generators->rowsize; row++) {
            const bool is_point = mpq_sgn(solution->generators->matrix[row][0]) != 0;
            TRY(!is_point || !set_member(row + 1, solution->incidence->set[i]) ||
                PUSH(&supports->members, point));
            point += is_point;
        }
        TRY(sets_close(supports));
    }
    return true;
}

bool polyhedron_to_lattice(const Polyhedron *polyhedron, Box *box, Lattice *lattice, bool *clipped,
                           Error *error) {
    dd_set_global_constants();
    Solution solution = {0};
    Lattice points = {0};
    Sets supports = {0};
    /* Rounded numbers split vertices and facets into slivers, which only a tolerance can merge. */
    const bool exact = polyhedron->rounding == 0;
    dd_MatrixPtr given = make_matrix(polyhedron);
    bool ok = !polyhedron->generators || collect_points(given, &points, clipped, error);
    if (ok && (exact || !polyhedron->generators || *clipped))
        ok = solve(given, &solution, error) &&
             collect_points(solution.generators, &points, clipped, error);
    else
        dd_FreeMatrix(given);
    if (ok && *clipped && points.vertex_count) {
        if (!box->count)
            choose_box(&points, box);
        ok = clip(&solution, box, points.dimension, error) &&
             collect_points(solution.generators, &points, &(bool){false}, error);
    }
    points.rounding = polyhedron->rounding *
                      (polyhedron->generators ? 1 : cloud_ball(lattice_cloud(&points)).radius);
    if (ok && exact && points.vertex_count > 1)
        ok = list_supports(&solution, &supports) &&
             hull_from_supports(lattice, &points, &supports, error);
    else
        ok = ok && hull_of_points(lattice, &points, error);
    sets_free(&supports);
    lattice_free(&points);
    solution_free(&solution);
    dd_free_global_constants();
    return ok;
}
