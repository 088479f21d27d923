#include "convex/restrict.h"

#include "base/intern.h"
#include "convex/program.h"
#include "convex/whittle.h"
#include "geometry/incidence.h"

#include <assert.h>

/* The rows are taken from the nearest outward, so that the rest can soon be passed over. They are
 * sorted only into shells. */
enum { SHELL_COUNT = 64 };

struct Restrictor {
    /* The flat, about its point that is nearest to the centre of the shape's ball. */
    Vector origin;
    Basis axes;
    double radius;   /* of what it has of that ball */
    bool is_outside; /* of the ball, or of an inequality that is level on it */
    Doubles rows;    /* in its own coordinates: those that reach that part of the ball */
    Indices sources; /* the number of each among the shape's */

    Memberships memberships;
    Sets shells;
    Whittle whittle;
    Indices taken; /* the row of each of its planes */
    Lattice points;
    Sets supports, distinct_supports;
    HashTable known;
    Indices shared;
};

Restrictor *restrictor_create(void) {
    return calloc(1, sizeof(Restrictor));
}

void restrictor_free(Restrictor *restrictor) {
    if (!restrictor)
        return;
    RELEASE(&restrictor->rows);
    RELEASE(&restrictor->sources);
    RELEASE(&restrictor->memberships);
    sets_free(&restrictor->shells);
    whittle_free(&restrictor->whittle);
    RELEASE(&restrictor->taken);
    lattice_free(&restrictor->points);
    sets_free(&restrictor->supports);
    sets_free(&restrictor->distinct_supports);
    hash_table_free(&restrictor->known);
    RELEASE(&restrictor->shared);
    free(restrictor);
}

/* Moves a point into one more hyperplane, along the part of its normal that the earlier ones leave.
 */
static void step_into(Basis *earlier, const double *normal, double excess, double least,
                      double *point) {
    if (!basis_extend(earlier, normal, least))
        return;
    const double *way = earlier->rows[earlier->count - 1];
    vector_add_scaled(point, way, -excess / vector_dot(normal, way, earlier->dimension),
                      earlier->dimension);
}

static double tolerance_of(const Restriction *restriction, const double *normal) {
    return allowance_across(restriction->allowance, normal, restriction->bounds->dimension, true);
}

static void find_flat(Restrictor *restrictor, const Restriction *restriction) {
    const Ball *ball = &restriction->bounds->ball;
    const int n = restriction->bounds->dimension;
    Basis known = {.dimension = n};
    vector_copy(restrictor->origin, ball->center, n);
    for (int i = 0; i < restriction->plane_count; i++) {
        const Form *plane = &restriction->planes[i];
        step_into(&known, plane->slope, form_value(plane, restrictor->origin, n), 0,
                  restrictor->origin);
    }
    Basis *axes = &restrictor->axes;
    *axes = (Basis){.dimension = n};
    while (known.count < n) {
        basis_normal(&known, axes->rows[axes->count]);
        basis_extend(&known, axes->rows[axes->count], 0);
        vector_copy(axes->rows[axes->count++], known.rows[known.count - 1], n);
    }
    const double outer = ball->radius * (1 + 1e-4) +
                         4 * vector_length(restriction->allowance->margins, n),
                 away = vector_distance(restrictor->origin, ball->center, n);
    restrictor->is_outside = !(away < outer);
    restrictor->radius = sqrt(fmax((outer - away) * (outer + away), 0));
}

static bool restrict_rows(Restrictor *restrictor, const Restriction *restriction) {
    const Bounds *bounds = restriction->bounds;
    const int n = bounds->dimension;
    find_flat(restrictor, restriction);
    const int k = restrictor->axes.count;
    const double margin = 2 * vector_length(restriction->allowance->margins, n);
    restrictor->rows.count = restrictor->sources.count = 0;
    for (size_t i = 0, count = bounds_count(bounds); i < count && !restrictor->is_outside; i++) {
        const double *row = bounds_row(bounds, i);
        double own[MAX_DIMENSION + 1];
        for (int j = 0; j < k; j++)
            own[j] = vector_dot(row, restrictor->axes.rows[j], n);
        own[k] = row[n] - vector_dot(row, restrictor->origin, n);
        const double reach = vector_length(own, k) * restrictor->radius;
        if (own[k] > reach + margin)
            continue;
        const double tolerance = tolerance_of(restriction, row);
        if (own[k] < -reach - tolerance)
            restrictor->is_outside = true;
        else if (reach + fabs(own[k]) > tolerance)
            TRY(APPEND(&restrictor->rows, own, (size_t)k + 1) &&
                PUSH(&restrictor->sources, (uint32_t)i));
    }
    return true;
}

static const double *row_at(const Restrictor *restrictor, size_t index) {
    return restrictor->rows.items + index * ((size_t)restrictor->axes.count + 1);
}

static bool sort_into_shells(Restrictor *restrictor, const Restriction *restriction,
                             Interval *distances) {
    const int k = restrictor->axes.count;
    const double margin =
        2 * vector_length(restriction->allowance->margins, restriction->bounds->dimension);
    *distances = (Interval){restrictor->radius, restrictor->radius};
    TRY(RESIZE(&restrictor->memberships, restrictor->sources.count));
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; i < restrictor->sources.count; i++) {
            const double *row = row_at(restrictor, i),
                         distance =
                             fmax((row[k] - margin) / vector_length(row, k), -restrictor->radius);
            distances->low = fmin(distances->low, distance);
            const double share =
                (distance - distances->low) / (distances->high - distances->low + 1e-300);
            restrictor->memberships.items[i] =
                (Membership){(uint32_t)fmin(share * SHELL_COUNT, SHELL_COUNT - 1), i};
        }
    }
    return sets_group(&restrictor->shells, &restrictor->memberships, SHELL_COUNT);
}

static bool whittle_down(Restrictor *restrictor, const Restriction *restriction, Interval distances,
                         double leeway) {
    Whittle *whittle = &restrictor->whittle;
    TRY(whittle_begin(whittle, restrictor->axes.count, restrictor->radius) &&
        FILL(&restrictor->taken, whittle->plane_count, 0xFF));
    for (size_t shell = 0; shell < SHELL_COUNT && whittle->any != NO_INDEX; shell++) {
        const Span rows = sets_get(&restrictor->shells, shell);
        const double nearest =
            distances.low + (distances.high - distances.low) * (double)shell / SHELL_COUNT;
        if (rows.count > 100 && nearest > whittle_radius(whittle))
            break;
        for (size_t i = 0; i < rows.count && whittle->any != NO_INDEX; i++) {
            const double *source =
                bounds_row(restriction->bounds, restrictor->sources.items[rows.items[i]]);
            bool touches = false;
            TRY(whittle_cut(whittle, row_at(restrictor, rows.items[i]),
                            leeway * tolerance_of(restriction, source), &touches));
            if (touches)
                TRY(PUSH(&restrictor->taken, rows.items[i]));
        }
    }
    return true;
}

/* A vertex was found between others that lay far out, so it is put back into its planes. */
static bool add_point(Restrictor *restrictor, const WhittleVertex *vertex) {
    const int k = restrictor->axes.count, n = restrictor->axes.dimension;
    Basis earlier;
    earlier.dimension = k;
    earlier.count = 0;
    Vector own, point;
    vector_copy(own, vertex->point, k);
    for (size_t i = 0; i < vertex->planes.count; i++) {
        const uint32_t taken = restrictor->taken.items[vertex->planes.items[i]];
        if (taken == NO_INDEX)
            continue;
        const double *row = row_at(restrictor, taken);
        step_into(&earlier, row, vector_dot(row, own, k) - row[k], 1e-3, own);
        TRY(PUSH(&restrictor->memberships,
                 (Membership){vertex->planes.items[i], (uint32_t)restrictor->points.vertex_count}));
    }
    vector_copy(point, restrictor->origin, n);
    for (int j = 0; j < k; j++)
        vector_add_scaled(point, restrictor->axes.rows[j], own[j], n);
    return lattice_add_vertex(&restrictor->points, point);
}

/* A cut along a symmetry may leave thousands of the shape's facets in one plane. */
static bool find_supports(Restrictor *restrictor) {
    TRY(sets_group(&restrictor->supports, &restrictor->memberships,
                   restrictor->whittle.plane_count));
    sets_clear(&restrictor->distinct_supports);
    hash_table_clear(&restrictor->known);
    for (size_t i = 0; i < sets_count(&restrictor->supports); i++)
        TRY(intern(&restrictor->known, &restrictor->distinct_supports,
                   sets_get(&restrictor->supports, i), &(uint32_t){0}));
    return true;
}

static bool build_lattice(Restrictor *restrictor, Lattice *lattice, bool *is_polytope,
                          Error *error) {
    const Whittle *whittle = &restrictor->whittle;
    restrictor->memberships.count = 0;
    for (const WhittleVertex *vertex = whittle->vertices.items;
         vertex < whittle->vertices.items + whittle->vertex_count; vertex++)
        if (!vertex->is_gone)
            TRY(add_point(restrictor, vertex));
    *is_polytope = true;
    if (!restrictor->points.vertex_count)
        return true;
    TRY(find_supports(restrictor) &&
        hull_from_supports(lattice, &restrictor->points, &restrictor->distinct_supports,
                           is_polytope, error));
    *is_polytope = *is_polytope && lattice->vertex_count == restrictor->points.vertex_count &&
                   lattice_rank(lattice) <= whittle->dimension;
    return true;
}

/* An element lies in the rows that two of its facets share. */
static bool hand_rows_up(Restrictor *restrictor, CutResult *section) {
    const Whittle *whittle = &restrictor->whittle;
    for (const WhittleVertex *vertex = whittle->vertices.items;
         vertex < whittle->vertices.items + whittle->vertex_count; vertex++) {
        if (vertex->is_gone)
            continue;
        restrictor->shared.count = 0;
        for (size_t i = 0; i < vertex->planes.count; i++)
            if (restrictor->taken.items[vertex->planes.items[i]] != NO_INDEX)
                TRY(PUSH(
                    &restrictor->shared,
                    restrictor->sources.items[restrictor->taken.items[vertex->planes.items[i]]]));
        indices_sort(&restrictor->shared);
        TRY(sets_add(&section->rows[0], SPAN(restrictor->shared)));
    }
    for (int rank = 1; rank <= lattice_rank(&section->lattice); rank++) {
        for (size_t element = 0; element < lattice_count(&section->lattice, rank); element++) {
            const uint32_t *facets = lattice_facets(&section->lattice, rank, element).items;
            const Span own = sets_get(&section->rows[rank - 1], facets[0]),
                       other = sets_get(&section->rows[rank - 1], facets[1]);
            for (size_t i = 0; i < own.count; i++)
                if (span_find(other, own.items[i]) < other.count)
                    TRY(PUSH(&section->rows[rank].members, own.items[i]));
            TRY(sets_close(&section->rows[rank]));
        }
    }
    return true;
}

/* Vertices that are only just within the tolerance of some planes may not fit together. Then the
 * tolerance is changed, which leaves them clearly in those planes or clearly out. */
bool restrictor_cut(Restrictor *restrictor, const Restriction *restriction, CutResult *section,
                    Error *error) {
    static const double leeways[] = {1, 1e-2, 1e2, 1e-4, 1e3};
    const Bounds *bounds = restriction->bounds;
    assert(bounds->dimension - restriction->plane_count <= MOST_BOUNDED_SECTION);
    Interval distances;
    TRY(restrict_rows(restrictor, restriction) &&
        sort_into_shells(restrictor, restriction, &distances));
    for (size_t i = 0; i < LENGTH(section->rows); i++)
        sets_clear(&section->rows[i]);
    for (size_t i = 0; i < LENGTH(leeways); i++) {
        bool is_polytope = false;
        lattice_reset(&restrictor->points, bounds->dimension);
        vector_copy(restrictor->points.rounding, bounds->rounding, bounds->dimension);
        TRY(lattice_reset_like(&section->lattice, &restrictor->points));
        if (restrictor->is_outside)
            return true;
        TRY(whittle_down(restrictor, restriction, distances, leeways[i]) &&
            build_lattice(restrictor, &section->lattice, &is_polytope, error));
        if (is_polytope)
            return hand_rows_up(restrictor, section);
    }
    return FAIL(
        error,
        "the section passes too near to too many vertices to be settled; move a cut a little");
}

bool restrictor_find_range(Restrictor *restrictor, const Restriction *restriction, const Form *form,
                           Interval *range, Error *error) {
    const int n = restriction->bounds->dimension;
    TRY(restrict_rows(restrictor, restriction));
    const int k = restrictor->axes.count;
    const LinearProgram program = {{restrictor->rows.items, restrictor->sources.count, k, k + 1},
                                   2 * restrictor->radius,
                                   1e-3 * vector_length(restriction->allowance->margins, n)};
    *range = EMPTY_INTERVAL;
    for (int sign = -1; sign <= 1 && !restrictor->is_outside; sign += 2) {
        Vector direction, best;
        for (int j = 0; j < k; j++)
            direction[j] = sign * vector_dot(form->slope, restrictor->axes.rows[j], n);
        const ProgramResult result = program_solve(&program, direction, best);
        if (result == PROGRAM_STUCK)
            return FAIL(error,
                        "these inequalities are too nearly parallel for their extent to be found");
        if (result == PROGRAM_SOLVED)
            interval_include(range, form_value(form, restrictor->origin, n) +
                                        sign * vector_dot(direction, best, k));
    }
    return true;
}
