#include "convex/whittle.h"

#include "base/intern.h"

enum { HINT_COUNT = 1 << 14 };

void whittle_free(Whittle *whittle) {
    for (size_t i = 0; i < whittle->vertices.count; i++) {
        RELEASE(&whittle->vertices.items[i].planes);
        RELEASE(&whittle->vertices.items[i].neighbours);
    }
    RELEASE(&whittle->vertices);
    RELEASE(&whittle->hints);
    RELEASE(&whittle->reached);
    RELEASE(&whittle->rim);
    RELEASE(&whittle->common);
}

static WhittleVertex *vertex_at(const Whittle *whittle, uint32_t index) {
    return &whittle->vertices.items[index];
}

/* It moves the others in memory. NULL when that runs out. */
static WhittleVertex *add_vertex(Whittle *whittle) {
    if (whittle->vertex_count == whittle->vertices.count &&
        !PUSH(&whittle->vertices, (WhittleVertex){0}))
        return NULL;
    WhittleVertex *vertex = vertex_at(whittle, whittle->vertex_count++);
    vertex->planes.count = vertex->neighbours.count = 0;
    vertex->is_gone = false;
    vertex->visited = NO_INDEX;
    return vertex;
}

bool whittle_begin(Whittle *whittle, int dimension, double radius) {
    const uint32_t corners = (uint32_t)dimension + 1;
    whittle->dimension = dimension;
    whittle->vertex_count = whittle->any = 0;
    whittle->is_broken = false;
    whittle->plane_count = corners;
    for (uint32_t i = 0; i < corners; i++) {
        WhittleVertex *vertex = add_vertex(whittle);
        TRY(vertex);
        for (uint32_t k = 0; k < corners; k++) {
            if (k != i)
                TRY(PUSH(&vertex->planes, k) && PUSH(&vertex->neighbours, k));
            if (k > 0)
                vertex->point[k - 1] = radius * (k == i ? 3 * dimension : -1.5);
        }
    }
    return FILL(&whittle->hints, HINT_COUNT, 0);
}

double whittle_radius(const Whittle *whittle) {
    double most = 0;
    for (const WhittleVertex *vertex = whittle->vertices.items;
         vertex < whittle->vertices.items + whittle->vertex_count; vertex++)
        if (!vertex->is_gone)
            most = fmax(most, vector_dot(vertex->point, vertex->point, whittle->dimension));
    return sqrt(most);
}

static double height_of(const Whittle *whittle, uint32_t vertex, const double *row) {
    return vector_dot(vertex_at(whittle, vertex)->point, row, whittle->dimension) -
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
    while (vertex_at(whittle, top)->is_gone)
        top = vertex_at(whittle, top)->heir;
    *height = height_of(whittle, top, row);
    for (uint32_t from = NO_INDEX; from != top;) {
        from = top;
        const Indices *neighbours = &vertex_at(whittle, from)->neighbours;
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
    WhittleVertex *vertex = vertex_at(whittle, index);
    if (vertex->visited == whittle->plane_count)
        return true;
    vertex->visited = whittle->plane_count;
    vertex->height = height_of(whittle, index, row);
    if (fabs(vertex->height) <= tolerance)
        vertex->height = 0;
    return vertex->height < 0 || PUSH(&whittle->reached, index);
}

/* Leaves in `common` the planes that two vertices share. */
static bool intersect(Whittle *whittle, const WhittleVertex *a, const WhittleVertex *b) {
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
    Indices *neighbours = &vertex_at(whittle, staying)->neighbours;
    uint32_t *link = &neighbours->items[place_among(neighbours, going)];
    if (vertex_at(whittle, staying)->height == 0) {
        *link = neighbours->items[--neighbours->count];
        return true;
    }
    *link = whittle->vertex_count;
    WhittleVertex *fresh = add_vertex(whittle);
    TRY(fresh && PUSH(&whittle->rim, *link));
    const WhittleVertex *from = vertex_at(whittle, staying), *to = vertex_at(whittle, going);
    vector_mix(fresh->point, from->point, to->point, from->height / (from->height - to->height),
               whittle->dimension);
    return intersect(whittle, from, to) && COPY(&fresh->planes, &whittle->common) &&
           PUSH(&fresh->neighbours, staying);
}

static bool holds_common(const Whittle *whittle, const WhittleVertex *vertex) {
    for (size_t i = 0; i < whittle->common.count; i++)
        TRY(span_find(SPAN(vertex->planes), whittle->common.items[i]) < vertex->planes.count);
    return true;
}

/* Two vertices of the new facet are joined just if no third lies in all the planes that they share.
 * None can if either lies in no more planes than a vertex must. */
static bool are_joined(const Whittle *whittle, uint32_t a, uint32_t b) {
    const size_t n = (size_t)whittle->dimension;
    TRY(whittle->common.count + 1 >= n);
    if (vertex_at(whittle, a)->planes.count == n || vertex_at(whittle, b)->planes.count == n)
        return true;
    for (size_t i = 0; i < whittle->rim.count; i++) {
        const uint32_t third = whittle->rim.items[i];
        TRY(third == a || third == b || !holds_common(whittle, vertex_at(whittle, third)));
    }
    return true;
}

static bool join_rim(Whittle *whittle) {
    for (size_t i = 0; i < whittle->rim.count; i++) {
        for (size_t k = 0; k < i; k++) {
            const uint32_t a = whittle->rim.items[i], b = whittle->rim.items[k];
            WhittleVertex *first = vertex_at(whittle, a), *second = vertex_at(whittle, b);
            TRY(intersect(whittle, first, second));
            if (are_joined(whittle, a, b) &&
                place_among(&first->neighbours, b) == first->neighbours.count)
                TRY(PUSH(&first->neighbours, b) && PUSH(&second->neighbours, a));
        }
    }
    const size_t n = (size_t)whittle->dimension;
    for (size_t i = 0; i < whittle->rim.count; i++) {
        const WhittleVertex *vertex = vertex_at(whittle, whittle->rim.items[i]);
        whittle->is_broken |= vertex->planes.count == n && vertex->neighbours.count > n;
    }
    return true;
}

static bool remove_vertex(Whittle *whittle, uint32_t going) {
    vertex_at(whittle, going)->is_gone = true;
    for (size_t k = 0; k < vertex_at(whittle, going)->neighbours.count; k++) {
        const uint32_t other = vertex_at(whittle, going)->neighbours.items[k];
        if (vertex_at(whittle, other)->height <= 0)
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
        const Indices *neighbours = &vertex_at(whittle, whittle->reached.items[i])->neighbours;
        for (size_t k = 0; k < neighbours->count; k++)
            TRY(visit(whittle, neighbours->items[k], row, tolerance));
    }
    for (size_t i = 0; i < whittle->reached.count; i++) {
        const uint32_t vertex = whittle->reached.items[i];
        TRY(vertex_at(whittle, vertex)->height > 0 ? remove_vertex(whittle, vertex)
                                                   : PUSH(&whittle->rim, vertex));
    }
    whittle->any = whittle->rim.count ? whittle->rim.items[0] : NO_INDEX;
    for (size_t i = 0; i < whittle->reached.count; i++)
        vertex_at(whittle, whittle->reached.items[i])->heir = whittle->any;
    for (size_t i = 0; i < whittle->rim.count; i++)
        TRY(PUSH(&vertex_at(whittle, whittle->rim.items[i])->planes, whittle->plane_count));
    whittle->plane_count++;
    return height <= tolerance || join_rim(whittle);
}
