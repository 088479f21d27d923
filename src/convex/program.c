/* The point stands on n hyperplanes whose normals have the direction between them, at first the
 * walls of a large box. The inequality that it breaks most takes the place of one of them. */
#include "convex/program.h"

typedef struct {
    int n;
    Vector normals[MAX_DIMENSION], levels;
} Basic;

/* With `transposed`, finds the weights of the normals that sum to `right`. */
static bool solve_at(const Basic *corner, bool transposed, const double *right, double *unknowns) {
    Vector rows[MAX_DIMENSION];
    for (int i = 0; i < corner->n; i++)
        for (int j = 0; j < corner->n; j++)
            rows[i][j] = transposed ? corner->normals[j][i] : corner->normals[i][j];
    vector_copy(unknowns, right, corner->n);
    return linear_solve(rows, unknowns, corner->n);
}

/* NULL if it breaks none. */
static const double *find_most_broken(const LinearProgram *program, const double *point) {
    const int n = program->rows.dimension;
    const double *worst = NULL;
    double most = program->tolerance + 4e-16 * vector_length(point, n);
    for (size_t i = 0; i < program->rows.count; i++) {
        const double *row = cloud_point(program->rows, i),
                     excess = vector_dot(row, point, n) - row[n];
        if (excess > most) {
            most = excess;
            worst = row;
        }
    }
    return worst;
}

ProgramResult program_solve(const LinearProgram *program, const double *direction, double *best) {
    enum { MOST_STEPS = 20000 };
    const int n = program->rows.dimension;
    Basic corner = {n, {{0}}, {0}};
    /* A slight lean parts the ties, among which the method could go round for ever. */
    Vector leaning;
    for (int i = 0; i < n; i++) {
        leaning[i] = direction[i] +
                     1e-11 * vector_length(direction, n) * (0.5 + generic_fraction((size_t)i));
        corner.normals[i][i] = leaning[i] < 0 ? -1 : 1;
        corner.levels[i] = program->reach;
    }
    for (int step = 0; step < MOST_STEPS; step++) {
        Vector weights, shares;
        if (!solve_at(&corner, false, corner.levels, best))
            return PROGRAM_STUCK;
        const double *row = find_most_broken(program, best);
        if (!row)
            return PROGRAM_SOLVED;
        if (!solve_at(&corner, true, leaning, weights) || !solve_at(&corner, true, row, shares))
            return PROGRAM_STUCK;
        const double least_share = 1e-10 * vector_length(shares, n);
        int leaving = -1;
        for (int i = 0; i < n; i++)
            if (shares[i] > least_share &&
                (leaving < 0 || weights[i] * shares[leaving] < weights[leaving] * shares[i]))
                leaving = i;
        if (leaving < 0)
            return PROGRAM_EMPTY;
        vector_copy(corner.normals[leaving], row, n);
        corner.levels[leaving] = row[n];
    }
    return PROGRAM_STUCK;
}
