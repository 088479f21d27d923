/* Runs Newton's method from fixed points at every scale. With fewer equations than unknowns it
 * takes the shortest step, so from far away it comes down on the outermost parts of a surface. */
#include "meshing/zeros.h"

#include "base/intern.h"

enum {
    SEEDS_PER_SCALE = 24,
    MOST_STEPS = 60,
    MOST_TRIALS = 30,
    MOST_DRAWS = 200,
    LOCAL_ROUNDS = 4
};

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

static bool note_zero(Zeros *zeros, const Walk *walk) {
    const int n = walk->equations->dimension;
    double distance = 0;
    for (int axis = 0; axis < n; axis++) {
        interval_include(&zeros->bounds[axis], walk->point[axis]);
        distance = fmax(distance, fabs(walk->point[axis]));
    }
    zeros->nearest = fmin(zeros->nearest, distance);
    zeros->is_unbounded |= distance > HORIZON;
    for (int which = 0; which < walk->equations->count; which++)
        TRY(APPEND(&zeros->normals, walk->normals[which], (size_t)n));
    return APPEND(&zeros->points, walk->point, (size_t)n);
}

/* Draws points of a cube until one lies where the equations are defined. */
static bool draw_seed(Walk *walk, const double *center, uint64_t *state) {
    const Equations *equations = walk->equations;
    for (int draw = 0; draw < MOST_DRAWS; draw++) {
        for (int axis = 0; axis < equations->dimension; axis++) {
            *state = hash_mix(*state, 0x2545F4914F6CDD1DU);
            walk->point[axis] = center[axis] + walk->reach * (ldexp((double)*state, -63) - 1);
        }
        bool is_defined = true;
        for (int which = 0; which < equations->count; which++)
            is_defined &= !isnan(equations_value(equations, which, walk->point));
        if (is_defined)
            return true;
    }
    return false;
}

static bool search_cube(Zeros *zeros, const Equations *equations, const double *center,
                        double reach, uint64_t *state) {
    for (int seed = 0; seed < SEEDS_PER_SCALE; seed++) {
        Walk walk = {.equations = equations, .reach = reach};
        if (draw_seed(&walk, center, state) && walk_to_zero(&walk))
            TRY(note_zero(zeros, &walk));
    }
    return true;
}

bool zeros_survey(Zeros *zeros, const Equations *equations) {
    const int n = equations->dimension;
    zeros->nearest = INFINITY;
    for (int axis = 0; axis < n; axis++)
        zeros->bounds[axis] = EMPTY_INTERVAL;
    uint64_t state = 1;
    Vector center = {0};
    for (int scale = 0; SMALLEST_SCALE * pow(SCALE_RATIO, scale - 1) < LARGEST_SCALE; scale++)
        TRY(search_cube(zeros, equations, center, SMALLEST_SCALE * pow(SCALE_RATIO, scale),
                        &state));
    /* From the origin, only one side of a small and distant surface may have been met. */
    for (int round = 0; round < LOCAL_ROUNDS && zeros->points.count && !zeros->is_unbounded;
         round++) {
        double reach = 0.1 * zeros->nearest / (round + 1);
        for (int axis = 0; axis < n; axis++) {
            center[axis] = (zeros->bounds[axis].low + zeros->bounds[axis].high) / 2;
            reach = fmax(reach, zeros->bounds[axis].high - zeros->bounds[axis].low);
        }
        TRY(search_cube(zeros, equations, center, reach, &state));
    }
    return true;
}

void zeros_free(Zeros *zeros) {
    RELEASE(&zeros->points);
    RELEASE(&zeros->normals);
}

/* Whether the sign is still the right one so far away on each side, where it is defined. */
static bool is_resolved(const Equations *equations, int which, const double *point,
                        const double *normal, double width) {
    for (int side = -1; side <= 1; side += 2) {
        Vector beside;
        vector_copy(beside, point, equations->dimension);
        vector_add_scaled(beside, normal, side * width, equations->dimension);
        if (side * equations_value(equations, which, beside) < 0)
            return false;
    }
    return true;
}

double zeros_share_missed(const Zeros *zeros, const Equations *equations, const double *cell,
                          int *worst_axis) {
    const size_t n = (size_t)equations->dimension, count = zeros->normals.count / n;
    Vector blame = {0};
    size_t missed = 0;
    for (size_t i = 0; i < count; i++) {
        const double *normal = zeros->normals.items + i * n,
                     *point = zeros->points.items + i / (size_t)equations->count * n;
        double width = 0;
        for (size_t axis = 0; axis < n; axis++)
            width += fabs(normal[axis]) * cell[axis];
        if (is_resolved(equations, (int)(i % (size_t)equations->count), point, normal, 2 * width))
            continue;
        missed++;
        for (size_t axis = 0; axis < n; axis++)
            blame[axis] += fabs(normal[axis]) * cell[axis];
    }
    *worst_axis = 0;
    for (int axis = 1; axis < equations->dimension; axis++)
        *worst_axis = blame[axis] > blame[*worst_axis] ? axis : *worst_axis;
    return count ? (double)missed / (double)count : 0;
}
