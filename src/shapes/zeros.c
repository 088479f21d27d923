/* Runs Newton's method from fixed points at every scale. With fewer equations than unknowns it
 * takes the shortest step, so from far away it comes down on the outermost parts of a surface. */
#include "shapes/zeros.h"

enum { SEEDS_PER_SCALE = 24, MOST_STEPS = 60, MOST_TRIALS = 30 };

static const double SMALLEST_SCALE = 1e-3, LARGEST_SCALE = 1e9, SCALE_RATIO = 3;

/* Solutions that lie farther out than this are taken to go on for ever. */
static const double HORIZON = 1e8;

typedef struct {
    const Equations *equations;
    Vector point;
    double reach; /* the length of the last step */
    double values[MAX_EQUATIONS];
    Vector normals[MAX_EQUATIONS];
    double steepness[MAX_EQUATIONS];
} Walk;

static bool find_gradients(Walk *walk) {
    const Equations *equations = walk->equations;
    const int n = equations->dimension;
    for (int which = 0; which < equations->count; which++) {
        walk->values[which] = equations_value(equations, which, walk->point);
        for (int axis = 0; axis < n; axis++) {
            const double here = walk->point[axis], step = 1e-8 * fabs(here) + 1e-6 * walk->reach;
            walk->point[axis] = here + step;
            walk->normals[which][axis] =
                (equations_value(equations, which, walk->point) - walk->values[which]) / step;
            walk->point[axis] = here;
        }
        walk->steepness[which] = vector_normalize(walk->normals[which], n);
        if (!(walk->steepness[which] > 0 && walk->steepness[which] < INFINITY))
            return false;
    }
    return true;
}

/* The shortest step to where all the tangent planes meet. */
static bool find_step(const Walk *walk, double *step) {
    const int n = walk->equations->dimension;
    Basis taken;
    taken.dimension = n;
    taken.count = 0;
    memset(step, 0, (size_t)n * sizeof *step);
    for (int which = 0; which < walk->equations->count; which++) {
        const double *normal = walk->normals[which];
        TRY(basis_extend(&taken, normal, 1e-7));
        const double missing =
            walk->values[which] / walk->steepness[which] + vector_dot(normal, step, n);
        vector_add_scaled(step, taken.rows[which],
                          -missing / vector_dot(normal, taken.rows[which], n), n);
    }
    return true;
}

/* How far from the solutions a share of the step leads, by the slopes at its start. */
static double miss_after(const Walk *walk, const double *step, double share) {
    Vector point;
    vector_copy(point, walk->point, walk->equations->dimension);
    vector_add_scaled(point, step, share, walk->equations->dimension);
    double sum = 0;
    for (int which = 0; which < walk->equations->count; which++)
        sum += fabs(equations_value(walk->equations, which, point)) / walk->steepness[which];
    return sum;
}

/* Shortens a step that does not help, and lengthens one that falls short, as on a high power. */
static double choose_share(const Walk *walk, const double *step) {
    const double before = miss_after(walk, step, 0);
    double share = 1, miss = miss_after(walk, step, share);
    for (int trial = 0; !(miss < before); trial++) {
        if (trial == MOST_TRIALS)
            return 0;
        share /= 2;
        miss = miss_after(walk, step, share);
    }
    for (int trial = 0; trial < 3 && share >= 1; trial++) {
        const double farther = miss_after(walk, step, 2 * share);
        if (!(farther < miss))
            break;
        share *= 2;
        miss = farther;
    }
    return share;
}

/* A mesh has only the zeros at which the sign changes. */
static bool changes_sign(const Walk *walk, double distance) {
    const int n = walk->equations->dimension;
    for (int which = 0; which < walk->equations->count; which++) {
        for (int side = -1; side <= 1; side += 2) {
            Vector point;
            vector_copy(point, walk->point, n);
            vector_add_scaled(point, walk->normals[which], side * distance, n);
            TRY(side * equations_value(walk->equations, which, point) > 0);
        }
    }
    return true;
}

static bool walk_to_zero(Walk *walk) {
    const int n = walk->equations->dimension;
    for (int steps = 0; steps < MOST_STEPS; steps++) {
        Vector step;
        TRY(find_gradients(walk) && find_step(walk, step));
        const double length = vector_length(step, n),
                     close = 1e-11 * (vector_length(walk->point, n) + SMALLEST_SCALE);
        if (length < close)
            return changes_sign(walk, 8 * close);
        const double share = choose_share(walk, step);
        TRY(share > 0);
        vector_add_scaled(walk->point, step, share, n);
        walk->reach = fmin(walk->reach, fmax(share * length, 1e4 * close));
    }
    return false;
}

static void note_zero(Zeros *zeros, const double *point, int n) {
    double distance = 0;
    for (int axis = 0; axis < n; axis++) {
        interval_include(&zeros->bounds[axis], point[axis]);
        distance = fmax(distance, fabs(point[axis]));
    }
    zeros->count++;
    zeros->nearest = fmin(zeros->nearest, distance);
    zeros->is_unbounded |= distance > HORIZON;
}

Zeros zeros_survey(const Equations *equations) {
    const int n = equations->dimension;
    Zeros zeros = {.nearest = INFINITY};
    for (int axis = 0; axis < n; axis++)
        zeros.bounds[axis] = EMPTY_INTERVAL;
    const int scales = (int)ceil(log(LARGEST_SCALE / SMALLEST_SCALE) / log(SCALE_RATIO)) + 1;
    for (int seed = 0; seed < scales * SEEDS_PER_SCALE; seed++) {
        const int scale = seed / SEEDS_PER_SCALE;
        Walk walk = {.equations = equations, .reach = SMALLEST_SCALE * pow(SCALE_RATIO, scale)};
        for (int axis = 0; axis < n; axis++) {
            const double spread =
                1e4 * generic_fraction((size_t)seed * MAX_DIMENSION + (size_t)axis);
            walk.point[axis] = walk.reach * (2 * (spread - floor(spread)) - 1);
        }
        if (walk_to_zero(&walk))
            note_zero(&zeros, walk.point, n);
    }
    return zeros;
}
