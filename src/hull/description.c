#include "hull/description.h"

#include "geometry/convexity.h"
#include "geometry/precision.h"
#include "hull/echelon.h"

/* Vertices are rows (1, x) and facets rows (b, a), each scaled to whole numbers. A vertex lies in a
 * facet just if the two are at right angles, so each kind is found from the other in one way. */
typedef struct {
    const Lattice *lattice;
    int width;
    Halfspaces halfspaces;
    Sets vertices_of_facets, facets_of_vertices;
    Integers points, rows;
    Echelon echelon;
    Rationals scratch;
} Describer;

void description_free(Description *description) {
    system_free(&description->system);
    rationals_free(&description->vertices);
}

/* The first of the continued fraction's convergents that is within `doubt`. False if it is so long
 * that one would have been as near by chance. */
static bool recognise(mpq_t number, double value, double doubt) {
    TRY(isfinite(value));
    double rest = value, numerators[2] = {0, 1}, denominators[2] = {1, 0};
    while (denominators[1] * denominators[1] * doubt < 0.01 && fabs(numerators[1]) < 1e15) {
        if (denominators[1] > 0 && fabs(numerators[1] / denominators[1] - value) <= doubt) {
            mpz_set_d(mpq_numref(number), numerators[1]);
            mpz_set_d(mpq_denref(number), denominators[1]);
            return true;
        }
        const double whole = floor(rest);
        numerators[0] += whole * numerators[1];
        denominators[0] += whole * denominators[1];
        SWAP(double, numerators[0], numerators[1]);
        SWAP(double, denominators[0], denominators[1]);
        rest = 1 / (rest - whole);
    }
    rational_from_double(number, value);
    return value == floor(value) || is_short_decimal(value);
}

static void drop_common_factor(mpz_ptr row, int width) {
    mpz_t factor;
    mpz_init(factor);
    for (int j = 0; j < width; j++)
        mpz_gcd(factor, factor, &row[j]);
    for (int j = 0; j < width && mpz_sgn(factor); j++)
        mpz_divexact(&row[j], &row[j], factor);
    mpz_clear(factor);
}

static bool recognise_row(Describer *job, const double *values, const double *doubts, mpz_ptr row) {
    mpq_ptr fractions = job->scratch.items;
    for (int j = 0; j < job->width; j++)
        TRY(recognise(&fractions[j], values[j], doubts[j]));
    for (int j = 0; j < job->width; j++) {
        mpz_set(&row[j], mpq_numref(&fractions[j]));
        for (int other = 0; other < job->width; other++)
            if (other != j)
                mpz_mul(&row[j], &row[j], mpq_denref(&fractions[other]));
    }
    drop_common_factor(row, job->width);
    return true;
}

static mpz_ptr row_at(const Describer *job, const Integers *rows, size_t index) {
    return rows->items + index * (size_t)job->width;
}

/* Starts the echelon afresh with some of the rows, and returns their rank. It has room by now. */
static int take_rows(Describer *job, const Integers *rows, Span chosen) {
    echelon_reset(&job->echelon, job->width);
    for (size_t i = 0; i < chosen.count; i++)
        echelon_add(&job->echelon, row_at(job, rows, chosen.items[i]));
    return job->echelon.rank;
}

/* The sign of the first vertex that does not lie in the row's hyperplane, or 0. */
static int find_side(const Describer *job, mpz_srcptr row) {
    mpz_t sum;
    mpz_init(sum);
    for (size_t i = 0; i < job->lattice->vertex_count && !mpz_sgn(sum); i++)
        for (int j = 0; j < job->width; j++)
            mpz_addmul(sum, &row[j], &row_at(job, &job->points, i)[j]);
    const int sign = mpz_sgn(sum);
    mpz_clear(sum);
    return sign;
}

/* A shape that is not convex has vertices on both sides, so the doubles say which is inside. */
static void face_inward(const Describer *job, mpz_ptr row, const Form *outward) {
    long exponent = 0;
    double agreement = 0;
    for (int j = 1; j < job->width; j++)
        exponent = MAX(exponent, (long)mpz_sizeinbase(&row[j], 2));
    for (int j = 1; j < job->width; j++) {
        long own = 0;
        const double mantissa = mpz_get_d_2exp(&own, &row[j]);
        agreement += ldexp(mantissa, (int)(own - exponent)) * outward->slope[j - 1];
    }
    for (int j = 0; j < job->width && agreement > 0; j++)
        mpz_neg(&row[j], &row[j]);
}

static bool solve_facet(Describer *job, size_t facet, int rank) {
    mpz_ptr row = row_at(job, &job->rows, facet);
    TRY(take_rows(job, &job->points, sets_get(&job->vertices_of_facets, facet)) == rank);
    for (int column = 0; column < job->width; column++) {
        if (echelon_has_pivot(&job->echelon, column))
            continue;
        echelon_solve(&job->echelon, column, row);
        if (find_side(job, row)) {
            drop_common_factor(row, job->width);
            face_inward(job, row, &job->halfspaces.facets.items[facet]);
            return true;
        }
    }
    return false;
}

static bool start_from_vertices(Describer *job) {
    const Lattice *lattice = job->lattice;
    const int rank = lattice->dimension - (int)job->halfspaces.equations.count;
    const double size = vector_length(lattice_allowance(lattice).magnitudes, lattice->dimension);
    double values[MAX_WIDTH] = {1}, doubts[MAX_WIDTH] = {0};
    echelon_reset(&job->echelon, job->width);
    for (size_t i = 0; i < lattice->vertex_count; i++) {
        for (int j = 1; j < job->width; j++) {
            values[j] = lattice_vertex(lattice, i)[j - 1];
            doubts[j] = 4e-15 * size;
        }
        TRY(recognise_row(job, values, doubts, row_at(job, &job->points, i)));
        if (job->echelon.rank < job->width)
            echelon_add(&job->echelon, row_at(job, &job->points, i));
    }
    TRY(job->echelon.rank == rank + 1);
    size_t row = job->halfspaces.facets.count;
    for (int column = 0; column < job->width; column++) {
        if (echelon_has_pivot(&job->echelon, column))
            continue;
        echelon_solve(&job->echelon, column, row_at(job, &job->rows, row));
        drop_common_factor(row_at(job, &job->rows, row++), job->width);
    }
    for (size_t facet = 0; facet < job->halfspaces.facets.count; facet++)
        TRY(solve_facet(job, facet, rank));
    return true;
}

static bool solve_vertex(Describer *job, size_t vertex, double tolerance) {
    mpz_ptr point = row_at(job, &job->points, vertex);
    TRY(take_rows(job, &job->rows, sets_get(&job->facets_of_vertices, vertex)) == job->width - 1);
    int column = 0;
    while (echelon_has_pivot(&job->echelon, column))
        column++;
    echelon_solve(&job->echelon, column, point);
    TRY(mpz_sgn(point));
    for (int j = 1; j < job->width; j++)
        TRY(fabs(quotient_to_double(&point[j], point) -
                 lattice_vertex(job->lattice, vertex)[j - 1]) <= tolerance);
    return true;
}

/* The normal comes first, since its whole numbers leave the bound a smaller denominator. */
static bool recognise_facet(Describer *job, const Form *facet, double size, mpz_ptr row) {
    static const double DOUBT = 1e-12;
    const int n = job->width - 1;
    int largest = 0;
    for (int axis = 0; axis < n; axis++)
        if (fabs(facet->slope[axis]) > fabs(facet->slope[largest]))
            largest = axis;
    double values[MAX_WIDTH] = {0}, doubts[MAX_WIDTH] = {0};
    for (int axis = 0; axis < n; axis++) {
        values[axis + 1] = -facet->slope[axis] / fabs(facet->slope[largest]);
        doubts[axis + 1] = DOUBT;
    }
    TRY(recognise_row(job, values, doubts, row));
    const double scale = fabs(mpz_get_d(&row[largest + 1]) / facet->slope[largest]);
    mpq_ptr bound = job->scratch.items;
    TRY(isfinite(scale * size) && recognise(bound, -facet->offset * scale, DOUBT * size * scale));
    mpz_set(row, mpq_numref(bound));
    for (int j = 1; j < job->width; j++)
        mpz_mul(&row[j], &row[j], mpq_denref(bound));
    return true;
}

static bool start_from_facets(Describer *job) {
    const Lattice *lattice = job->lattice;
    const double size = vector_length(lattice_allowance(lattice).magnitudes, lattice->dimension);
    TRY(job->halfspaces.is_one_body && !job->halfspaces.equations.count);
    for (size_t i = 0; i < job->halfspaces.facets.count; i++)
        TRY(recognise_facet(job, &job->halfspaces.facets.items[i], size,
                            row_at(job, &job->rows, i)));
    for (size_t vertex = 0; vertex < lattice->vertex_count; vertex++)
        TRY(solve_vertex(job, vertex, 1e-12 * size));
    return true;
}

static bool prepare(Describer *job) {
    const Lattice *lattice = job->lattice;
    const size_t width = (size_t)job->width, facets = job->halfspaces.facets.count;
    Descent descent = {0};
    bool ok = true;
    for (uint32_t facet = 0; ok && facet < facets; facet++)
        ok = lattice_descend(lattice, lattice_rank(lattice) - 1, facet, 0, &descent) &&
             sets_add(&job->vertices_of_facets, SPAN(descent.found));
    descent_free(&descent);
    return ok &&
           sets_transpose(&job->facets_of_vertices, &job->vertices_of_facets,
                          lattice->vertex_count) &&
           integers_extend(&job->points, lattice->vertex_count * width) &&
           integers_extend(&job->rows, (facets + job->halfspaces.equations.count) * width) &&
           rationals_add(&job->scratch, width) && echelon_reset(&job->echelon, job->width);
}

static bool take_exact(Description *description, const Describer *job) {
    const size_t n = (size_t)job->lattice->dimension;
    mpq_ptr number = job->scratch.items;
    for (size_t i = 0; i < job->rows.count; i++) {
        mpq_set_z(number, &job->rows.items[i]);
        TRY(system_add_fraction(&description->system, number));
    }
    TRY(rationals_add(&description->vertices, job->lattice->coordinates.count));
    for (size_t i = 0; i < description->vertices.count; i++) {
        mpz_srcptr point = row_at(job, &job->points, i / n);
        mpq_set_num(&description->vertices.items[i], &point[i % n + 1]);
        mpq_set_den(&description->vertices.items[i], point);
        mpq_canonicalize(&description->vertices.items[i]);
    }
    return true;
}

/* The doubts are those of rounded vertices: a facet shifts by their margin, and tilts by that over
 * the size of the shape. */
static bool take_doubles(System *system, const Forms *forms, const Lattice *lattice) {
    const int n = lattice->dimension;
    const double margin = vector_length(lattice->rounding, n),
                 radius = cloud_ball(lattice_cloud(lattice)).radius;
    for (size_t i = 0; i < forms->count; i++) {
        for (int j = 0; j <= n; j++) {
            const double value = j ? forms->items[i].slope[j - 1] : forms->items[i].offset,
                         scale = j ? 1 : radius;
            TRY(system_add(system, fabs(value) > 4e-15 * scale ? -value : 0));
        }
        TRY(RESIZE(&system->doubts, system->numbers.count));
        for (int j = 0; j <= n; j++)
            system->doubts.items[system->doubts.count - (size_t)(n + 1 - j)] =
                j && radius > 0 ? margin / radius : margin;
    }
    return true;
}

static bool describe(Description *description, Describer *job) {
    const Lattice *lattice = job->lattice;
    System *system = &description->system;
    TRY(halfspaces_find(&job->halfspaces, lattice) && prepare(job));
    description->is_exact = lattice->vertex_count &&
                            vector_length(lattice->rounding, lattice->dimension) == 0 &&
                            (start_from_vertices(job) || start_from_facets(job));
    for (size_t i = 0; i < job->halfspaces.equations.count; i++)
        TRY(PUSH(&system->equations, (uint32_t)(job->halfspaces.facets.count + i)));
    if (description->is_exact)
        return take_exact(description, job);
    return take_doubles(system, &job->halfspaces.facets, lattice) &&
           take_doubles(system, &job->halfspaces.equations, lattice);
}

bool description_find(Description *description, const Lattice *lattice) {
    Describer job = {.lattice = lattice, .width = lattice->dimension + 1};
    description->system.width = job.width;
    const bool ok = describe(description, &job);
    halfspaces_free(&job.halfspaces);
    sets_free(&job.vertices_of_facets);
    sets_free(&job.facets_of_vertices);
    integers_free(&job.points);
    integers_free(&job.rows);
    echelon_free(&job.echelon);
    rationals_free(&job.scratch);
    return ok;
}

/* Readers judge a number's rounding by its digits, so it gets none that its doubt makes idle. */
static void add_doubtful(Text *text, double value, double doubt) {
    if (doubt == 0) {
        text_add_number(text, value);
        return;
    }
    const int places = (int)CLAMP(floor(-log10(2 * doubt)), 0, 100);
    text_format(text, "%.*f", places, fabs(value) < pow(10, -places) / 2 ? 0 : value);
}

void description_add_entry(Text *text, const Description *description, size_t row, int column) {
    const System *system = &description->system;
    const size_t place = row * (size_t)system->width + (size_t)column;
    if (!description->is_exact) {
        add_doubtful(text, system->numbers.items[place],
                     fmax(system->doubts.items[0], system->doubts.items[system->width - 1]));
        return;
    }
    mpq_t number;
    mpq_init(number);
    fractions_get(number, &system->fractions, system->numbers.items, place);
    text_add_rational(text, number);
    mpq_clear(number);
}

void description_add_coordinate(Text *text, const Description *description, const Lattice *lattice,
                                size_t vertex, int axis, bool in_fractions) {
    const size_t place = vertex * (size_t)lattice->dimension + (size_t)axis;
    const double value = lattice->coordinates.items[place];
    if (!description->is_exact)
        add_doubtful(text, value, is_short_decimal(value) ? 0 : lattice->rounding[axis]);
    else if (in_fractions)
        text_add_rational(text, &description->vertices.items[place]);
    else
        text_add_number(text, rational_to_double(&description->vertices.items[place]));
}

void description_add_step(Text *text, const Description *description, const Lattice *lattice,
                          size_t from, size_t to, int axis) {
    const size_t places[] = {from * (size_t)lattice->dimension + (size_t)axis,
                             to * (size_t)lattice->dimension + (size_t)axis};
    if (!description->is_exact) {
        const double *coordinates = lattice->coordinates.items,
                     step = coordinates[places[1]] - coordinates[places[0]];
        add_doubtful(text, fabs(step) > 1e-14 * fabs(coordinates[places[0]]) ? step : 0,
                     lattice->rounding[axis]);
        return;
    }
    mpq_t step;
    mpq_init(step);
    mpq_sub(step, &description->vertices.items[places[1]], &description->vertices.items[places[0]]);
    text_add_rational(text, step);
    mpq_clear(step);
}
