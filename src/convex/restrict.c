#include "convex/restrict.h"

#include "base/intern.h"
#include "convex/whittle.h"
#include "geometry/incidence.h"

/* The rows are taken from the nearest outward, so that the rest can soon be passed over. They are
 * sorted only into shells. */
enum { SHELL_COUNT = 64 };

typedef struct {
    const SectionQuestion *question;
    int n, k;        /* the dimensions of the space and of the flat */
    Flat flat;       /* about its point that is nearest to the centre of the ball */
    double radius;   /* of what it has of that ball */
    double margin;   /* more than any tolerance */
    bool is_outside; /* of the ball, or of an inequality that is level on it */
    Doubles rows;    /* in its own coordinates: those that reach that part of the ball */
    Indices sources; /* the number of each as a cell */
    Doubles tolerances;

    Memberships memberships;
    Sets shells;
    Whittle whittle;
    Indices taken; /* the row of each of its planes */
    Lattice points;
    Sets supports, distinct_supports;
    HashTable known;
    Indices cells;
} Restrictor;

static double tolerance_of(const Restrictor *restrictor, const double *normal) {
    return allowance_across(&restrictor->question->allowance, normal, restrictor->n, true);
}

static void narrow_flat(Restrictor *restrictor, const double *normal, double level) {
    const double miss = flat_narrow(&restrictor->flat, normal, level);
    restrictor->is_outside |= miss > tolerance_of(restrictor, normal);
}

static void find_flat(Restrictor *restrictor) {
    const SectionQuestion *question = restrictor->question;
    const Region *region = question->region;
    const int n = restrictor->n;
    flat_begin(&restrictor->flat, question->ball.center, n);
    for (size_t i = 0; i < region_count(region, &region->equations); i++)
        narrow_flat(restrictor, region_row(region, &region->equations, i),
                    region_row(region, &region->equations, i)[n]);
    for (int i = 0; i < question->planes.count; i++)
        narrow_flat(restrictor, question->planes.items[i].slope, -question->planes.items[i].offset);
    flat_finish(&restrictor->flat);
    restrictor->k = restrictor->flat.axes.count;
    restrictor->margin = 2 * vector_length(question->allowance.margins, n);
    const double outer = question->ball.radius * (1 + 1e-4) + 2 * restrictor->margin,
                 away = vector_distance(restrictor->flat.origin, question->ball.center, n);
    restrictor->is_outside |= !(away <= outer);
    restrictor->radius = sqrt(fmax((outer - away) * (outer + away), 0));
}

static bool restrict_row(Restrictor *restrictor, const double *row, uint32_t source) {
    const int n = restrictor->n, k = restrictor->k;
    Vector own;
    for (int j = 0; j < k; j++)
        own[j] = vector_dot(row, restrictor->flat.axes.rows[j], n);
    own[k] = row[n] - vector_dot(row, restrictor->flat.origin, n);
    const double reach = vector_length(own, k) * restrictor->radius;
    if (own[k] > reach + restrictor->margin)
        return true;
    const double tolerance = tolerance_of(restrictor, row);
    restrictor->is_outside |= own[k] < -reach - tolerance;
    if (reach + fabs(own[k]) <= tolerance)
        return true;
    return APPEND(&restrictor->rows, own, (size_t)k + 1) && PUSH(&restrictor->sources, source) &&
           PUSH(&restrictor->tolerances, tolerance);
}

static bool restrict_rows(Restrictor *restrictor) {
    const Region *region = restrictor->question->region;
    const Walls *walls = &restrictor->question->walls;
    const size_t count = region_count(region, &region->inequalities);
    for (uint32_t i = 0; i < count && !restrictor->is_outside; i++)
        TRY(restrict_row(restrictor, region_row(region, &region->inequalities, i), i));
    for (int side = 0; side < 2 * restrictor->n; side++) {
        Vector row;
        walls_get(walls, side, restrictor->n, row);
        if (walls->sides >> side & 1)
            TRY(restrict_row(restrictor, row, FIRST_WALL + (uint32_t)side));
    }
    return true;
}

static const double *row_at(const Restrictor *restrictor, size_t index) {
    return restrictor->rows.items + index * ((size_t)restrictor->k + 1);
}

static bool sort_into_shells(Restrictor *restrictor, Interval *distances) {
    const int k = restrictor->k;
    *distances = (Interval){restrictor->radius, restrictor->radius};
    TRY(RESIZE(&restrictor->memberships, restrictor->sources.count));
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; i < restrictor->sources.count; i++) {
            const double *row = row_at(restrictor, i),
                         distance = fmax((row[k] - restrictor->margin) / vector_length(row, k),
                                         -restrictor->radius);
            distances->low = fmin(distances->low, distance);
            const double share =
                (distance - distances->low) / (distances->high - distances->low + 1e-300);
            restrictor->memberships.items[i] =
                (Membership){(uint32_t)fmin(share * SHELL_COUNT, SHELL_COUNT - 1), i};
        }
    }
    return sets_group(&restrictor->shells, &restrictor->memberships, SHELL_COUNT);
}

static bool whittle_down(Restrictor *restrictor, Interval distances, double leeway) {
    Whittle *whittle = &restrictor->whittle;
    TRY(whittle_begin(whittle, restrictor->k, restrictor->radius) &&
        FILL(&restrictor->taken, whittle->plane_count, 0xFF));
    for (size_t shell = 0; shell < SHELL_COUNT && whittle->any != NO_INDEX; shell++) {
        const Span rows = sets_get(&restrictor->shells, shell);
        const double nearest =
            distances.low + (distances.high - distances.low) * (double)shell / SHELL_COUNT;
        if (rows.count > 100 && nearest > whittle_radius(whittle))
            break;
        for (size_t i = 0; i < rows.count && whittle->any != NO_INDEX; i++) {
            bool touches = false;
            TRY(whittle_cut(whittle, row_at(restrictor, rows.items[i]),
                            leeway * restrictor->tolerances.items[rows.items[i]], &touches));
            if (touches)
                TRY(PUSH(&restrictor->taken, rows.items[i]));
        }
    }
    return true;
}

/* A vertex was found between others that lay far out, so it is put back into its planes. */
static bool add_point(Restrictor *restrictor, const WhittleVertex *vertex) {
    const int k = restrictor->k, n = restrictor->n;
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
        step_into_plane(&earlier, row, vector_dot(row, own, k) - row[k], 1e-3, own);
        TRY(PUSH(&restrictor->memberships,
                 (Membership){vertex->planes.items[i], (uint32_t)restrictor->points.vertex_count}));
    }
    vector_copy(point, restrictor->flat.origin, n);
    for (int j = 0; j < k; j++)
        vector_add_scaled(point, restrictor->flat.axes.rows[j], own[j], n);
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

static bool list_cells(Restrictor *restrictor, Sets *cells) {
    const Whittle *whittle = &restrictor->whittle;
    for (const WhittleVertex *vertex = whittle->vertices.items;
         vertex < whittle->vertices.items + whittle->vertex_count; vertex++) {
        if (vertex->is_gone)
            continue;
        restrictor->cells.count = 0;
        for (size_t i = 0; i < vertex->planes.count; i++) {
            const uint32_t row = restrictor->taken.items[vertex->planes.items[i]];
            if (row != NO_INDEX)
                TRY(PUSH(&restrictor->cells, restrictor->sources.items[row]));
        }
        indices_sort(&restrictor->cells);
        TRY(sets_add(cells, SPAN(restrictor->cells)));
    }
    return true;
}

static bool find_section(Restrictor *restrictor, double leeway, CutResult *result,
                         bool *is_polytope, Error *error) {
    restrictor->points.dimension = restrictor->n;
    vector_copy(restrictor->points.rounding, restrictor->question->rounding, restrictor->n);
    find_flat(restrictor);
    TRY(restrict_rows(restrictor) && lattice_reset_like(&result->lattice, &restrictor->points));
    *is_polytope = true;
    if (restrictor->is_outside)
        return true;
    Interval distances;
    return sort_into_shells(restrictor, &distances) &&
           whittle_down(restrictor, distances, leeway) &&
           build_lattice(restrictor, &result->lattice, is_polytope, error) &&
           list_cells(restrictor, &result->cells[0]);
}

bool restrict_section(const SectionQuestion *question, double leeway, CutResult *result,
                      bool *is_polytope, Error *error) {
    Restrictor restrictor = {.question = question, .n = question->region->dimension};
    const bool ok = find_section(&restrictor, leeway, result, is_polytope, error);
    RELEASE(&restrictor.rows);
    RELEASE(&restrictor.sources);
    RELEASE(&restrictor.tolerances);
    RELEASE(&restrictor.memberships);
    sets_free(&restrictor.shells);
    whittle_free(&restrictor.whittle);
    RELEASE(&restrictor.taken);
    lattice_free(&restrictor.points);
    sets_free(&restrictor.supports);
    sets_free(&restrictor.distinct_supports);
    hash_table_free(&restrictor.known);
    RELEASE(&restrictor.cells);
    return ok;
}
