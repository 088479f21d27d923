/* An element is the sum, modulo 2, of the cones from any one point over its facets. Applying that
 * down to the vertices gives simplices, in which a point is easily located. */
#include "geometry/inside.h"

typedef struct Cones Cones;

struct Cones {
    const Lattice *lattice;
    Vector apex;
    Vector sides[MAX_DIMENSION]; /* from the apex to the other corners of the current simplex */
    Basis basis;                 /* of the sides, each row adding one */
    bool (*visit)(Cones *cones); /* returns false to stop */
    Vector point;
    bool odd;
    int rank;
    Span cycle;

    /* For locating many points. */
    Cloud points;
    Vector bearing_axes[2];
    KeyedList bearings; /* of the points from the apex, in the plane of those axes */
    uint8_t *inside;
};

static const double *first_vertex(const Lattice *lattice, int rank, uint32_t element) {
    for (; rank > 0; rank--)
        element = lattice_facets(lattice, rank, element).items[0];
    return lattice_vertex(lattice, element);
}

static bool walk(Cones *cones, int rank, Span elements) {
    const int n = cones->lattice->dimension, depth = cones->basis.count;
    bool going = depth < n;
    for (size_t i = 0; going && i < elements.count; i++) {
        double *side = cones->sides[depth];
        vector_subtract(side, first_vertex(cones->lattice, rank, elements.items[i]), cones->apex,
                        n);
        if (!basis_extend(&cones->basis, side, 1e-9 * vector_length(side, n)))
            continue;
        going = rank
                    ? walk(cones, rank - 1, lattice_facets(cones->lattice, rank, elements.items[i]))
                    : cones->visit(cones);
        cones->basis.count = depth;
    }
    return going;
}

/* A generic apex keeps the walls between cones away from any point that the shape singles out. */
static void start(Cones *cones, const Lattice *lattice, int rank, Span cycle) {
    cones->lattice = lattice;
    cones->rank = rank;
    cones->cycle = cycle;
    cones->odd = false;
    cones->basis.dimension = lattice->dimension;
    cones->basis.count = 0;
    vector_copy(cones->apex, first_vertex(lattice, rank, cycle.items[0]), lattice->dimension);
    for (size_t i = 0, step = 0; i < cycle.count; i++) {
        const Span below =
            rank ? lattice_facets(lattice, rank, cycle.items[i]) : (Span){&cycle.items[i], 1};
        for (size_t j = 0; j < below.count; j++, step++)
            vector_mix(cones->apex, cones->apex,
                       first_vertex(lattice, MAX(rank - 1, 0), below.items[j]),
                       (0.5 + generic_fraction(step)) / (double)(step + 2), lattice->dimension);
    }
}

static bool simplex_holds(const Cones *cones, const double *point) {
    const int n = cones->lattice->dimension;
    Vector rest;
    vector_subtract(rest, point, cones->apex, n);
    double total = 0;
    for (int i = cones->basis.count - 1; i >= 0; i--) {
        const double *row = cones->basis.rows[i];
        const double weight = vector_dot(rest, row, n) / vector_dot(cones->sides[i], row, n);
        if (weight < 0)
            return false;
        vector_add_scaled(rest, cones->sides[i], -weight, n);
        total += weight;
    }
    return total < 1 && vector_length(rest, n) <= 1e-4 * vector_length(cones->sides[0], n);
}

static bool count_if_inside(Cones *cones) {
    cones->odd ^= simplex_holds(cones, cones->point);
    return true;
}

static double bearing(const Cones *cones, const double *offset) {
    const int n = cones->lattice->dimension;
    return atan2(vector_dot(offset, cones->bearing_axes[1], n),
                 vector_dot(offset, cones->bearing_axes[0], n));
}

static void count_between(Cones *cones, double low, double high) {
    const Keyed *first = cones->bearings.items, *end = first + cones->bearings.count;
    for (const Keyed *limit = end; first < limit;) {
        const Keyed *middle = first + (limit - first) / 2;
        if (middle->key < low)
            first = middle + 1;
        else
            limit = middle;
    }
    for (; first < end && first->key <= high; first++)
        cones->inside[first->index] ^=
            simplex_holds(cones, cloud_point(cones->points, first->index));
}

/* A simplex on a fine mesh is a needle, so only the points of about its bearing need a look. */
static bool count_each_inside(Cones *cones) {
    Interval range = EMPTY_INTERVAL;
    for (int i = 0; i < cones->basis.count; i++)
        interval_include(&range, bearing(cones, cones->sides[i]));
    if (range.high - range.low > 3)
        range = (Interval){-M_PI, M_PI};
    count_between(cones, range.low - 1e-3, range.high + 1e-3);
    return true;
}

bool cycle_encloses_each(const Lattice *lattice, int rank, Span cycle, Cloud points,
                         Bytes *inside) {
    const int n = lattice->dimension;
    TRY(FILL(inside, points.count, 0));
    Cones cones = {.visit = count_each_inside, .points = points, .inside = inside->items};
    start(&cones, lattice, rank, cycle);
    for (int i = 0; i < 2 * n; i++)
        cones.bearing_axes[i / n][i % n] = generic_fraction((size_t)i) - 0.5;
    TRY(RESIZE(&cones.bearings, points.count));
    for (uint32_t i = 0; i < points.count; i++) {
        Vector offset;
        vector_subtract(offset, cloud_point(points, i), cones.apex, n);
        cones.bearings.items[i] = (Keyed){bearing(&cones, offset), i};
    }
    keyed_sort(&cones.bearings);
    walk(&cones, rank, cycle);
    RELEASE(&cones.bearings);
    return true;
}

bool cycle_encloses(const Lattice *lattice, int rank, Span cycle, const double *point) {
    if (!cycle.count)
        return false;
    Cones cones;
    start(&cones, lattice, rank, cycle);
    cones.visit = count_if_inside;
    vector_copy(cones.point, point, lattice->dimension);
    walk(&cones, rank, cycle);
    return cones.odd;
}

static bool try_simplex(Cones *cones) {
    const int n = cones->lattice->dimension, count = cones->basis.count;
    vector_copy(cones->point, cones->apex, n);
    /* Close to the base, since the apex of a non-convex element may lie outside it. */
    Vector weights;
    double total = 0;
    for (int i = 0; i < count; i++)
        total += weights[i] = 1 + generic_fraction((size_t)i + 100);
    for (int i = 0; i < count; i++)
        vector_add_scaled(cones->point, cones->sides[i], 0.97 * weights[i] / total, n);
    cones->odd = cycle_encloses(cones->lattice, cones->rank, cones->cycle, cones->point);
    return !cones->odd;
}

bool element_inner_point(const Lattice *lattice, int rank, uint32_t element, double *point) {
    Cones cones;
    start(&cones, lattice, rank - 1, lattice_facets(lattice, rank, element));
    cones.visit = try_simplex;
    walk(&cones, cones.rank, cones.cycle);
    if (cones.odd)
        vector_copy(point, cones.point, lattice->dimension);
    return cones.odd;
}
