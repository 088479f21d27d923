#include "figure/placement.h"

enum { DIRECTIONS = 24, RINGS = 3, MOST_AVOIDED_SEGMENTS = 30000 };

/* Among more neighbours than this there is no room to be found, however long the search. */
enum { MOST_NEIGHBOURS = 40 };

/* Costs are counted in lines that run across a label. These are those of each further ring out, of
 * pointing at the middle of the picture, and of lying wholly on another label. */
static const double RING_COST = 0.45, INWARD_COST = 0.3, OVERLAP_COST = 9;

/* How much line lies in each small square of the picture. */
typedef struct {
    double cell; /* in pixels */
    int columns, rows;
    Doubles sums; /* once summed, of all above and to the left of each corner */
} Ink;

typedef struct {
    Ink ink;
    const Drawing *drawing;
    PlacedList *labels;
    double font_size;
    Indices neighbours;
} Placer;

static void add_ink(Ink *ink, const double place[2], double amount) {
    const double x = place[0] / ink->cell + 0.5, y = place[1] / ink->cell + 0.5;
    if (!(x >= 0 && y >= 0 && x < ink->columns - 1 && y < ink->rows - 1))
        return;
    const double right = x - floor(x), down = y - floor(y);
    double *corner = ink->sums.items + (size_t)y * (size_t)ink->columns + (size_t)x;
    corner[0] += amount * (1 - right) * (1 - down);
    corner[1] += amount * right * (1 - down);
    corner[ink->columns] += amount * (1 - right) * down;
    corner[ink->columns + 1] += amount * right * down;
}

static void sum_ink(Ink *ink) {
    for (int row = 0; row < ink->rows; row++) {
        double *sums = ink->sums.items + (size_t)row * (size_t)ink->columns, along = 0;
        for (int column = 0; column < ink->columns; column++) {
            along += sums[column];
            sums[column] = along + (row ? sums[column - ink->columns] : 0);
        }
    }
}

static double ink_before(const Ink *ink, double place_x, double place_y) {
    const double x = CLAMP(place_x / ink->cell, 0, ink->columns - 1.001),
                 y = CLAMP(place_y / ink->cell, 0, ink->rows - 1.001);
    const double right = x - floor(x), down = y - floor(y);
    const double *corner = ink->sums.items + (size_t)y * (size_t)ink->columns + (size_t)x;
    return (corner[0] * (1 - right) + corner[1] * right) * (1 - down) +
           (corner[ink->columns] * (1 - right) + corner[ink->columns + 1] * right) * down;
}

static double ink_within(const Ink *ink, const double center[2], const double half[2]) {
    const double left = center[0] - half[0], right = center[0] + half[0], top = center[1] - half[1],
                 bottom = center[1] + half[1];
    return ink_before(ink, right, bottom) - ink_before(ink, left, bottom) -
           ink_before(ink, right, top) + ink_before(ink, left, top);
}

/* A thick line is laid down as several side by side. */
static void add_stretch(Ink *ink, const ScreenPoint *a, const ScreenPoint *b, Interval stretch,
                        double radius, double weight) {
    const double ends[2][2] = {{a->x, a->y}, {b->x, b->y}};
    double across[2] = {a->y - b->y, b->x - a->x};
    const double length = vector_normalize(across, 2) * (stretch.high - stretch.low);
    const int steps = 1 + (int)fmin(2 * length / ink->cell, 4000),
              lanes = radius > ink->cell / 2 ? 1 : 0;
    for (int i = 0; i < steps && length > 0; i++) {
        for (int lane = -lanes; lane <= lanes; lane++) {
            double place[2];
            vector_mix(place, ends[0], ends[1],
                       stretch.low + (stretch.high - stretch.low) * (i + 0.5) / steps, 2);
            vector_add_scaled(place, across, lane * radius, 2);
            add_ink(ink, place, weight * length / steps);
        }
    }
}

static bool add_batch(Placer *placer, const Batch *batch, Occluders *solids, Intervals *hidden) {
    const Drawing *drawing = placer->drawing;
    const double weight = fmax(batch->opacity, 0.3) * (batch->test == TEST_FARTHER ? 0.6 : 1);
    for (size_t i = batch->first; i < batch->first + batch->count; i++) {
        const uint32_t *ends = drawing->segments.items[i].ends;
        const ScreenPoint *a = &drawing->points.items[ends[0]],
                          *b = &drawing->points.items[ends[1]];
        const double radius = batch->primitive == TUBES
                                  ? drawing_tube_radius(drawing, a, batch->size)
                                  : batch->size / 2;
        hidden->count = 0;
        if (batch->test == TEST_NEARER)
            TRY(occluders_hide_segment(solids, a, b, hidden));
        for (size_t k = 0; k <= hidden->count; k++)
            add_stretch(&placer->ink, a, b, seen_stretch(hidden, k), radius, weight);
    }
    return true;
}

static bool find_ink(Placer *placer, Occluders *solids) {
    const Drawing *drawing = placer->drawing;
    Ink *ink = &placer->ink;
    ink->cell = fmax(placer->font_size / 5, MAX(drawing->width, drawing->height) / 1000.0);
    ink->columns = (int)(drawing->width / ink->cell) + 3;
    ink->rows = (int)(drawing->height / ink->cell) + 3;
    Intervals hidden = {0};
    bool ok = FILL(&ink->sums, (size_t)ink->columns * (size_t)ink->rows, 0);
    for (size_t i = 0;
         ok && i < drawing->batches.count && drawing->segments.count <= MOST_AVOIDED_SEGMENTS;
         i++) {
        const Batch *batch = &drawing->batches.items[i];
        if (batch->primitive != TRIANGLES && batch->blend != BLEND_RIM)
            ok = add_batch(placer, batch, solids, &hidden);
    }
    RELEASE(&hidden);
    TRY(ok);
    /* A label that covered another's point would seem to be that one's. */
    for (size_t i = 0; i < placer->labels->count; i++) {
        const Placed *label = &placer->labels->items[i];
        if (!label->may_cover && !label->is_fixed)
            add_ink(ink, label->anchor, 2 * placer->font_size * label->weight);
    }
    sum_ink(ink);
    return true;
}

static double overlap(const double center[2], const double half[2], const Placed *other,
                      double margin) {
    double area = 1;
    for (int k = 0; k < 2; k++)
        area *= CLAMP(half[k] + other->half[k] + margin - fabs(center[k] - other->center[k]), 0,
                      2 * fmin(half[k], other->half[k]));
    return area;
}

static double cost_at(const Placer *placer, const Placed *label, const double center[2]) {
    const double margin = 0.12 * placer->font_size,
                 half[] = {label->half[0] + margin, label->half[1] + margin};
    const double sides[] = {placer->drawing->width, placer->drawing->height},
                 unit = placer->font_size;
    double cost = ink_within(&placer->ink, center, half) / unit;
    for (size_t i = 0; i < placer->neighbours.count; i++) {
        const Placed *other = &placer->labels->items[placer->neighbours.items[i]];
        cost += OVERLAP_COST * other->weight * overlap(center, label->half, other, 2 * margin) /
                (0.5 * unit * unit);
    }
    for (int k = 0; k < 2; k++)
        cost += OVERLAP_COST * fmax(fmax(half[k] - center[k], center[k] + half[k] - sides[k]), 0) /
                unit;
    return cost;
}

/* `way` is a direction, as long as 1 at the first ring. Labels stand round a rounded rectangle. */
static void find_center(const Placed *label, const double way[2], double center[2]) {
    const double length = vector_length(way, 2),
                 squareness = length / sqrt(hypot(way[0] * way[0], way[1] * way[1]) + 1e-30);
    const double beyond = fmax(length - 1, 0) * 2.2 * label->half[1], within = fmin(length, 1);
    for (int k = 0; k < 2; k++)
        center[k] =
            label->anchor[k] + way[k] / (length + 1e-30) *
                                   (within * (label->half[k] * squareness + label->gap) + beyond);
}

static bool find_neighbours(Placer *placer, size_t index, size_t placed_count) {
    const Placed *label = &placer->labels->items[index];
    placer->neighbours.count = 0;
    for (uint32_t i = 0; i < placer->labels->count && placer->neighbours.count < MOST_NEIGHBOURS;
         i++) {
        const Placed *other = &placer->labels->items[i];
        bool is_near = i != index && other->weight > 0 && (i < placed_count || other->is_fixed);
        for (int k = 0; k < 2; k++)
            is_near = is_near && fabs(other->center[k] - label->anchor[k]) <
                                     2.4 * label->half[k] + other->half[k] + label->gap +
                                         (RINGS + 1) * placer->font_size;
        if (is_near)
            TRY(PUSH(&placer->neighbours, i));
    }
    return true;
}

typedef struct {
    double way[2], cost;
} Candidate;

enum { CANDIDATES = RINGS * DIRECTIONS + 1 };

static void list_candidates(const Placer *placer, const Placed *label,
                            Candidate candidates[CANDIDATES]) {
    const double reach = MIN(placer->drawing->width, placer->drawing->height) / 2.0;
    const double outward[] = {(label->anchor[0] - placer->drawing->width / 2.0) / reach + 0.1,
                              (label->anchor[1] - placer->drawing->height / 2.0) / reach - 0.15};
    candidates[0] = (Candidate){.cost = label->may_cover ? cost_at(placer, label, label->anchor) - 1
                                                         : INFINITY};
    for (int i = 1; i < CANDIDATES; i++) {
        const int ring = (i - 1) / DIRECTIONS;
        const double angle = 2 * M_PI * i / DIRECTIONS, direction[] = {cos(angle), sin(angle)};
        double center[2];
        Candidate *candidate = &candidates[i];
        vector_copy(candidate->way, direction, 2);
        vector_scale(candidate->way, 1 + 0.6 * ring, 2);
        find_center(label, candidate->way, center);
        candidate->cost = cost_at(placer, label, center) + RING_COST * ring -
                          INWARD_COST * vector_dot(direction, outward, 2);
    }
}

static void set_center(Placed *label, const double way[2], const Drawing *drawing) {
    const double sides[] = {drawing->width, drawing->height};
    find_center(label, way, label->center);
    for (int k = 0; k < 2; k++)
        label->center[k] = fmax(fmin(label->center[k], sides[k] - label->half[k]), label->half[k]);
}

static void place(const Placer *placer, Placed *label) {
    Candidate candidates[CANDIDATES];
    list_candidates(placer, label, candidates);
    const Candidate *best = candidates;
    for (int i = 0; i < CANDIDATES; i++)
        best = candidates[i].cost < best->cost ? &candidates[i] : best;
    set_center(label, best->way, placer->drawing);
}

bool labels_place(PlacedList *labels, const Drawing *drawing, Occluders *solids, double font_size) {
    Placer placer = {.drawing = drawing, .labels = labels, .font_size = font_size};
    bool ok = find_ink(&placer, solids);
    /* The early labels get further turns once they can see the late ones. */
    for (int round = 0; round < 3; round++) {
        for (size_t i = 0; ok && i < labels->count; i++) {
            if (labels->items[i].is_fixed)
                continue;
            ok = find_neighbours(&placer, i, round ? labels->count : i);
            place(&placer, &labels->items[i]);
        }
    }
    RELEASE(&placer.ink.sums);
    RELEASE(&placer.neighbours);
    return ok;
}

/* Within this share of the way from the picture's middle to its side, a label crosses its point. */
static const double CROSSING_ZONE = 0.22;

void labels_place_smoothly(PlacedList *labels, const Drawing *drawing, double font_size) {
    const double reach = MIN(drawing->width, drawing->height) / 2.0, range = 2.2 * font_size;
    for (size_t index = 0; index < labels->count; index++) {
        Placed *label = &labels->items[index];
        if (label->is_fixed)
            continue;
        double way[] = {(label->anchor[0] - drawing->width / 2.0) / reach,
                        (label->anchor[1] - drawing->height / 2.0) / reach};
        vector_scale(way, 1 / fmax(vector_length(way, 2), CROSSING_ZONE), 2);
        double push[2] = {0};
        for (const Placed *other = labels->items; other < labels->items + labels->count; other++) {
            double apart[2];
            vector_subtract(apart, label->anchor, other->anchor, 2);
            const double squared = vector_dot(apart, apart, 2) / (range * range);
            if (squared < 4)
                vector_add_scaled(push, apart,
                                  0.55 * other->weight * pow(1 - squared / 4, 2) / range, 2);
        }
        vector_add_scaled(way, push, 1 / fmax(vector_length(push, 2), 1), 2);
        vector_scale(way, label->may_cover ? 0 : 1 / CLAMP(vector_length(way, 2), 0.9, 2), 2);
        set_center(label, way, drawing);
    }
}
