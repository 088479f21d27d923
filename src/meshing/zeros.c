/* Runs Newton's method from fixed points at every scale. With fewer equations than unknowns it
 * takes the shortest step, so from far away it comes down on the outermost parts of a surface. */
#include "meshing/zeros.h"

#include "base/intern.h"
#include "convex/extent.h"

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

static bool may_hold_zero(const Equations *equations, const Interval *box) {
    for (int which = 0; which < equations->count; which++) {
        const Interval range = equations_range(equations, which, box);
        if (range.low > 0 || range.high < 0)
            return false;
    }
    return true;
}

typedef ARRAY(Interval) Boxes;

/* Cuts each in two, off its middle so as to miss any symmetry, and keeps the parts that may matter.
 */
static bool halve_boxes(const Equations *equations, const Boxes *boxes, int axis, Boxes *halves) {
    const size_t n = (size_t)equations->dimension;
    halves->count = 0;
    for (size_t i = 0; i < 2 * boxes->count / n; i++) {
        Interval half[MAX_DIMENSION];
        memcpy(half, boxes->items + i / 2 * n, n * sizeof *half);
        *(i % 2 ? &half[axis].low : &half[axis].high) =
            0.53 * half[axis].low + 0.47 * half[axis].high;
        if (may_hold_zero(equations, half))
            TRY(APPEND(halves, half, n));
    }
    return true;
}

bool zeros_search_widely(const Equations *equations, Doubles *points) {
    enum { MOST_BOXES = 300, MOST_ROUNDS = 45 };
    const int n = equations->dimension;
    Boxes boxes = {0}, halves = {0};
    bool ok = true;
    for (int axis = 0; ok && axis < n; axis++)
        ok = PUSH(&boxes, (Interval){-HORIZON, HORIZON});
    for (int step = 0; ok && step < MOST_ROUNDS * n && boxes.count < (size_t)n * MOST_BOXES;
         step++) {
        ok = halve_boxes(equations, &boxes, step % n, &halves);
        SWAP(Boxes, boxes, halves);
    }
    for (size_t at = 0; ok && at < boxes.count; at += (size_t)n) {
        const Ball ball = box_ball(boxes.items + at, n);
        Walk walk = {.equations = equations, .reach = ball.radius};
        vector_copy(walk.point, ball.center, n);
        if (walk_to_zero(&walk) && vector_length(walk.point, n) < HORIZON)
            ok = APPEND(points, walk.point, (size_t)n);
    }
    RELEASE(&boxes);
    RELEASE(&halves);
    return ok;
}

/* How far along a unit direction an equation changes its sign again, or infinity. */
static double find_next_sheet(const Equations *equations, int which, const double *point,
                              const double *direction, double reach) {
    enum { STEPS = 60 };
    static const double RATIO = 1.25;
    const int n = equations->dimension;
    double first = 0;
    for (int step = STEPS; step >= 0; step--) {
        const double distance = reach * pow(RATIO, -step);
        Vector beside;
        vector_copy(beside, point, n);
        vector_add_scaled(beside, direction, distance, n);
        const double value = equations_value(equations, which, beside);
        if (value * first < 0)
            return distance;
        first = first == 0 ? value : first;
    }
    return INFINITY;
}

bool zeros_find_chord(const Equations *equations, const double *point, double reach, Ball *chord) {
    const int n = equations->dimension;
    Walk walk = {.equations = equations, .reach = 1e-3 * reach};
    vector_copy(walk.point, point, n);
    chord->radius = INFINITY;
    if (!find_gradients(&walk))
        return false;
    for (int side = 0; side < 2 * equations->count; side++) {
        double *normal = walk.normals[side / 2];
        vector_scale(normal, -1, n);
        const double length = find_next_sheet(equations, side / 2, point, normal, reach);
        if (length / 2 < chord->radius) {
            chord->radius = length / 2;
            vector_copy(chord->center, point, n);
            vector_add_scaled(chord->center, normal, chord->radius, n);
        }
    }
    return isfinite(chord->radius);
}

static bool is_in_box(const double *point, const Interval *box, int n) {
    for (int axis = 0; axis < n; axis++)
        if (point[axis] < box[axis].low || point[axis] > box[axis].high)
            return false;
    return true;
}

/* Steps along the direction and comes back to the solutions, with shorter steps once that gains
 * nothing. */
static void climb(Walk *walk, const Interval *box, const double *direction, double step) {
    enum { MOST_CLIMBS = 150 };
    const int n = walk->equations->dimension;
    const double least = 1e-7 * step;
    for (int i = 0; i < MOST_CLIMBS && step > least; i++) {
        Walk next = {.equations = walk->equations, .reach = step};
        vector_copy(next.point, walk->point, n);
        vector_add_scaled(next.point, direction, step, n);
        if (walk_to_zero(&next) && is_in_box(next.point, box, n) &&
            vector_dot(next.point, direction, n) >
                vector_dot(walk->point, direction, n) + 1e-6 * least)
            vector_copy(walk->point, next.point, n);
        else
            step /= 3;
    }
}

Interval zeros_find_range(const Equations *equations, const Interval *box, const Form *form) {
    enum { SEEDS = 100, CLIMBERS = 3 };
    const int n = equations->dimension;
    const Ball ball = box_ball(box, n);
    Interval range = EMPTY_INTERVAL;
    uint64_t state = 1;
    for (int climber = 0; climber < 2 * CLIMBERS; climber++) {
        Vector direction = {0};
        vector_add_scaled(direction, form->slope, climber % 2 ? 1 : -1, n);
        vector_normalize(direction, n);
        Walk best = {0};
        for (int seed = 0; seed < SEEDS / CLIMBERS; seed++) {
            Walk walk = {.equations = equations, .reach = ball.radius / sqrt(n)};
            if (draw_seed(&walk, ball.center, &state) && walk_to_zero(&walk) &&
                is_in_box(walk.point, box, n) &&
                (!best.equations ||
                 vector_dot(walk.point, direction, n) > vector_dot(best.point, direction, n)))
                best = walk;
        }
        if (!best.equations)
            continue;
        climb(&best, box, direction, ball.radius / 4);
        interval_include(&range, form_value(form, best.point, n));
    }
    return range;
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
