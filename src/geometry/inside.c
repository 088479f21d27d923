/* An element is the sum, modulo 2, of the cones from any one point over its facets. Applying that
 * down to the vertices gives simplices, in which a point is easily located. */
#include "geometry/inside.h"

typedef struct Cones Cones;

struct Cones {
    const Lattice *lattice;
    Vector apex;
    Vector scales; /* make the cycle equally wide along each axis, for all offsets from the apex */
    Vector sides[MAX_DIMENSION]; /* from the apex to the other corners of the current simplex */
    Basis basis;                 /* of the sides, each row adding one */
    bool (*visit)(Cones *cones); /* returns false to stop */
    Vector point;
    double clearance; /* of an inner point from the boundary, as a share of the way to the apex */
    bool odd;
    int rank;
    Span cycle;

    /* For locating many points. */
    Cloud points;
    Vector bearing_axes[2];
    KeyedList bearings; /* of the points from the apex, in the plane of those axes */
    uint8_t *inside;
    const uint32_t *holders; /* may be NULL */
    uint32_t element;        /* of the cycle, under the current simplex */
};

static const double *first_vertex(const Lattice *lattice, int rank, uint32_t element) {
    for (; rank > 0; rank--)
        element = lattice_facets(lattice, rank, element).items[0];
    return lattice_vertex(lattice, element);
}

static void find_offset(const Cones *cones, const double *point, double *offset) {
    for (int axis = 0; axis < cones->lattice->dimension; axis++)
        offset[axis] = (point[axis] - cones->apex[axis]) * cones->scales[axis];
}

static bool walk(Cones *cones, int rank, Span elements) {
    const int n = cones->lattice->dimension, depth = cones->basis.count;
    bool going = depth < n;
    for (size_t i = 0; going && i < elements.count; i++) {
        double *side = cones->sides[depth];
        find_offset(cones, first_vertex(cones->lattice, rank, elements.items[i]), side);
        if (depth == 0)
            cones->element = elements.items[i];
        if (!basis_extend(&cones->basis, side, 1e-9 * vector_length(side, n)))
            continue;
        going = rank
                    ? walk(cones, rank - 1, lattice_facets(cones->lattice, rank, elements.items[i]))
                    : cones->visit(cones);
        cones->basis.count = depth;
    }
    return going;
}

static void widen_bounds(const Lattice *lattice, int rank, Span elements, Interval *bounds) {
    for (size_t i = 0; i < elements.count; i++) {
        const double *vertex = first_vertex(lattice, rank, elements.items[i]);
        for (int axis = 0; axis < lattice->dimension; axis++)
            interval_include(&bounds[axis], vertex[axis]);
    }
}

/* An axis along which the cycle is level, but for rounding, must not be stretched. */
static void find_scales(Cones *cones, const Interval *bounds) {
    const Lattice *lattice = cones->lattice;
    double widest = 0;
    for (int axis = 0; axis < lattice->dimension; axis++)
        widest = fmax(widest, bounds[axis].high - bounds[axis].low);
    for (int axis = 0; axis < lattice->dimension; axis++) {
        const double width = bounds[axis].high - bounds[axis].low,
                     noise = fmax(1e-5 * fabs(bounds[axis].high), 300 * lattice->rounding[axis]);
        cones->scales[axis] =
            1 / (width > 1e-13 * widest ? fmax(width, noise) : fmax(widest, 1e-300));
    }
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
    Interval bounds[MAX_DIMENSION] = {0};
    for (int axis = 0; axis < lattice->dimension; axis++)
        bounds[axis] = EMPTY_INTERVAL;
    for (size_t i = 0, step = 0; i < cycle.count; i++) {
        const Span below =
            rank ? lattice_facets(lattice, rank, cycle.items[i]) : (Span){&cycle.items[i], 1};
        widen_bounds(lattice, MAX(rank - 1, 0), below, bounds);
        for (size_t j = 0; j < below.count; j++, step++)
            vector_mix(cones->apex, cones->apex,
                       first_vertex(lattice, MAX(rank - 1, 0), below.items[j]),
                       (0.5 + generic_fraction(step)) / (double)(step + 2), lattice->dimension);
    }
    find_scales(cones, bounds);
}

static bool simplex_holds(const Cones *cones, const double *point) {
    const int n = cones->lattice->dimension;
    Vector rest;
    find_offset(cones, point, rest);
    double total = 0;
    for (int i = cones->basis.count - 1; i >= 0; i--) {
        const double *row = cones->basis.rows[i];
        const double weight = vector_dot(rest, row, n) / vector_dot(cones->sides[i], row, n);
        if (weight < 0)
            return false;
        vector_add_scaled(rest, cones->sides[i], -weight, n);
        total += weight;
    }
    return total < 1 && vector_length(rest, n) <= 1e-2 * vector_length(cones->sides[0], n);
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
        if (!cones->holders || cones->holders[first->index] != cones->element)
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

/* Just beyond an element, a point is in none of the cones over that one. */
bool cycle_encloses_beyond(const Lattice *lattice, int rank, Span cycle, Cloud points,
                           const uint32_t *holders, double *viewpoint, Bytes *inside) {
    const int n = lattice->dimension;
    TRY(FILL(inside, points.count, 0));
    Cones cones = {
        .visit = count_each_inside, .points = points, .inside = inside->items, .holders = holders};
    start(&cones, lattice, rank, cycle);
    vector_copy(viewpoint, cones.apex, n);
    for (int i = 0; i < 2 * n; i++)
        cones.bearing_axes[i / n][i % n] = generic_fraction((size_t)i) - 0.5;
    TRY(RESIZE(&cones.bearings, points.count));
    for (uint32_t i = 0; i < points.count; i++) {
        Vector offset;
        find_offset(&cones, cloud_point(points, i), offset);
        cones.bearings.items[i] = (Keyed){bearing(&cones, offset), i};
    }
    keyed_sort(&cones.bearings);
    walk(&cones, rank, cycle);
    RELEASE(&cones.bearings);
    return true;
}

bool cycle_encloses_each(const Lattice *lattice, int rank, Span cycle, Cloud points,
                         Bytes *inside) {
    Vector viewpoint;
    return cycle_encloses_beyond(lattice, rank, cycle, points, NULL, viewpoint, inside);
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
        for (int axis = 0; axis < n; axis++)
            cones->point[axis] += (1 - cones->clearance) * weights[i] / total *
                                  cones->sides[i][axis] / cones->scales[axis];
    cones->odd = cycle_encloses(cones->lattice, cones->rank, cones->cycle, cones->point);
    return !cones->odd;
}

bool element_inner_point(const Lattice *lattice, int rank, uint32_t element, double *point) {
    Cones cones;
    start(&cones, lattice, rank - 1, lattice_facets(lattice, rank, element));
    cones.visit = try_simplex;
    /* A narrow ring has no points but those very near its rims. */
    for (int tries = 0; tries < 4 && !cones.odd; tries++) {
        cones.clearance = 0.03 * pow(1e-3, tries);
        walk(&cones, cones.rank, cones.cycle);
    }
    if (cones.odd)
        vector_copy(point, cones.point, lattice->dimension);
    return cones.odd;
}
