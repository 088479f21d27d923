#include "geometry/bounds/whittle.h"

#include "base/intern.h"

enum { HINT_COUNT = 1 << 14 };

void whittle_free(Whittle *whittle) {
    for (size_t i = 0; i < whittle->tips.count; i++) {
        RELEASE(&whittle->tips.items[i].planes);
        RELEASE(&whittle->tips.items[i].neighbours);
    }
    RELEASE(&whittle->tips);
    RELEASE(&whittle->hints);
    RELEASE(&whittle->reached);
    RELEASE(&whittle->rim);
    RELEASE(&whittle->common);
}

static Tip *tip_at(const Whittle *whittle, uint32_t index) {
    return &whittle->tips.items[index];
}

/* It moves the others in memory. NULL when that runs out. */
static Tip *add_tip(Whittle *whittle) {
    if (whittle->tip_count == whittle->tips.count && !PUSH(&whittle->tips, (Tip){0}))
        return NULL;
    Tip *tip = tip_at(whittle, whittle->tip_count++);
    tip->planes.count = tip->neighbours.count = 0;
    tip->is_gone = false;
    tip->visited = NO_INDEX;
    return tip;
}

bool whittle_begin(Whittle *whittle, int dimension, double radius) {
    const uint32_t corners = (uint32_t)dimension + 1;
    whittle->dimension = dimension;
    whittle->tip_count = whittle->any = 0;
    whittle->plane_count = corners;
    for (uint32_t i = 0; i < corners; i++) {
        Tip *tip = add_tip(whittle);
        TRY(tip);
        for (uint32_t k = 0; k < corners; k++) {
            if (k != i)
                TRY(PUSH(&tip->planes, k) && PUSH(&tip->neighbours, k));
            if (k > 0)
                tip->point[k - 1] = radius * (k == i ? 3 * dimension : -1.5);
        }
    }
    return FILL(&whittle->hints, HINT_COUNT, 0);
}

double whittle_radius(const Whittle *whittle) {
    double most = 0;
    for (const Tip *tip = whittle->tips.items; tip < whittle->tips.items + whittle->tip_count;
         tip++)
        if (!tip->is_gone)
            most = fmax(most, vector_dot(tip->point, tip->point, whittle->dimension));
    return sqrt(most);
}

static double height_of(const Whittle *whittle, uint32_t tip, const double *row) {
    return vector_dot(tip_at(whittle, tip)->point, row, whittle->dimension) -
           row[whittle->dimension];
}

/* Climbs to the highest vertex, from the one that was highest for a row of much the same direction.
 */
static uint32_t climb(Whittle *whittle, const double *row, double *height) {
    const double fineness =
        (whittle->dimension <= 3 ? 14 : 4) / (vector_length(row, whittle->dimension) + 1e-300);
    uint64_t hash = 0;
    for (int k = 0; k < whittle->dimension; k++)
        hash = hash_mix(hash, (uint64_t)(row[k] * fineness + 100));
    uint32_t *hint = &whittle->hints.items[hash % HINT_COUNT], top = *hint ? *hint : whittle->any;
    while (tip_at(whittle, top)->is_gone)
        top = tip_at(whittle, top)->heir;
    *height = height_of(whittle, top, row);
    for (uint32_t from = NO_INDEX; from != top;) {
        from = top;
        const Indices *neighbours = &tip_at(whittle, from)->neighbours;
        for (size_t i = 0; i < neighbours->count; i++) {
            const double own = height_of(whittle, neighbours->items[i], row);
            if (own > *height) {
                *height = own;
                top = neighbours->items[i];
            }
        }
    }
    return *hint = top;
}

static bool visit(Whittle *whittle, uint32_t index, const double *row, double tolerance) {
    Tip *tip = tip_at(whittle, index);
    if (tip->visited == whittle->plane_count)
        return true;
    tip->visited = whittle->plane_count;
    tip->height = height_of(whittle, index, row);
    if (fabs(tip->height) <= tolerance)
        tip->height = 0;
    return tip->height < 0 || PUSH(&whittle->reached, index);
}

/* Leaves in `common` the planes that two vertices share. */
static bool intersect(Whittle *whittle, const Tip *a, const Tip *b) {
    Indices *common = &whittle->common;
    TRY(RESERVE(common, a->planes.count));
    common->count = 0;
    for (size_t i = 0, k = 0; i < a->planes.count && k < b->planes.count;) {
        const uint32_t own = a->planes.items[i], other = b->planes.items[k];
        common->items[common->count] = own;
        common->count += own == other;
        i += own <= other;
        k += other <= own;
    }
    return true;
}

static size_t place_among(const Indices *indices, uint32_t index) {
    size_t place = 0;
    while (place < indices->count && indices->items[place] != index)
        place++;
    return place;
}

/* Shortens the edge from a vertex that goes to one that stays. */
static bool cut_edge(Whittle *whittle, uint32_t going, uint32_t staying) {
    Indices *neighbours = &tip_at(whittle, staying)->neighbours;
    uint32_t *link = &neighbours->items[place_among(neighbours, going)];
    if (tip_at(whittle, staying)->height == 0) {
        *link = neighbours->items[--neighbours->count];
        return true;
    }
    *link = whittle->tip_count;
    Tip *fresh = add_tip(whittle);
    TRY(fresh && PUSH(&whittle->rim, *link));
    const Tip *from = tip_at(whittle, staying), *to = tip_at(whittle, going);
    vector_mix(fresh->point, from->point, to->point, from->height / (from->height - to->height),
               whittle->dimension);
    return intersect(whittle, from, to) && COPY(&fresh->planes, &whittle->common) &&
           PUSH(&fresh->neighbours, staying);
}

static bool holds_common(const Whittle *whittle, const Tip *tip) {
    for (size_t i = 0; i < whittle->common.count; i++)
        TRY(span_find(SPAN(tip->planes), whittle->common.items[i]) < tip->planes.count);
    return true;
}

/* Two vertices of the new facet are joined just if no third lies in all the planes that they share.
 * None can if either lies in no more planes than a vertex must. */
static bool are_joined(const Whittle *whittle, uint32_t a, uint32_t b) {
    const size_t n = (size_t)whittle->dimension;
    TRY(whittle->common.count + 1 >= n);
    if (tip_at(whittle, a)->planes.count == n || tip_at(whittle, b)->planes.count == n)
        return true;
    for (size_t i = 0; i < whittle->rim.count; i++) {
        const uint32_t third = whittle->rim.items[i];
        TRY(third == a || third == b || !holds_common(whittle, tip_at(whittle, third)));
    }
    return true;
}

static bool join_rim(Whittle *whittle) {
    for (size_t i = 0; i < whittle->rim.count; i++) {
        for (size_t k = 0; k < i; k++) {
            const uint32_t a = whittle->rim.items[i], b = whittle->rim.items[k];
            Tip *first = tip_at(whittle, a), *second = tip_at(whittle, b);
            TRY(intersect(whittle, first, second));
            if (are_joined(whittle, a, b) &&
                place_among(&first->neighbours, b) == first->neighbours.count)
                TRY(PUSH(&first->neighbours, b) && PUSH(&second->neighbours, a));
        }
    }
    return true;
}

static bool remove_tip(Whittle *whittle, uint32_t going) {
    tip_at(whittle, going)->is_gone = true;
    for (size_t k = 0; k < tip_at(whittle, going)->neighbours.count; k++) {
        const uint32_t other = tip_at(whittle, going)->neighbours.items[k];
        if (tip_at(whittle, other)->height <= 0)
            TRY(cut_edge(whittle, going, other));
    }
    return true;
}

bool whittle_cut(Whittle *whittle, const double *row, double tolerance, bool *touches) {
    double height = 0;
    const uint32_t top = climb(whittle, row, &height);
    *touches = height >= -tolerance;
    if (!*touches)
        return true;
    whittle->reached.count = whittle->rim.count = 0;
    TRY(visit(whittle, top, row, tolerance));
    for (size_t i = 0; i < whittle->reached.count; i++) {
        const Indices *neighbours = &tip_at(whittle, whittle->reached.items[i])->neighbours;
        for (size_t k = 0; k < neighbours->count; k++)
            TRY(visit(whittle, neighbours->items[k], row, tolerance));
    }
    for (size_t i = 0; i < whittle->reached.count; i++) {
        const uint32_t tip = whittle->reached.items[i];
        TRY(tip_at(whittle, tip)->height > 0 ? remove_tip(whittle, tip) : PUSH(&whittle->rim, tip));
    }
    whittle->any = whittle->rim.count ? whittle->rim.items[0] : NO_INDEX;
    for (size_t i = 0; i < whittle->reached.count; i++)
        tip_at(whittle, whittle->reached.items[i])->heir = whittle->any;
    for (size_t i = 0; i < whittle->rim.count; i++)
        TRY(PUSH(&tip_at(whittle, whittle->rim.items[i])->planes, whittle->plane_count));
    whittle->plane_count++;
    return height <= tolerance || join_rim(whittle);
}
