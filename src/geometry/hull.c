#include "geometry/hull.h"

#include "geometry/builder.h"

#include <libqhull_r/qhull_ra.h>

/* Works down the lattice: the facets of a face are the largest of its proper intersections with the
 * supports (Kaibel and Pfetsch, "Computing the Face Lattice of a Polytope from its Vertex-Facet
 * Incidences"). */
typedef struct {
    int top;
    Sets supports_of;        /* for each point */
    Sets points[RANK_COUNT]; /* of each face */
    Sets facets[RANK_COUNT];
    HashTable known;
    Indices slots, touched, largest, subset, whole, vertex_numbers;
    Memberships memberships;
    Sets intersections;
    KeyedList by_size;
} Faces;

static bool is_subset(Span part, Span whole) {
    size_t found = 0;
    for (size_t i = 0; i < whole.count && found < part.count; i++)
        found += whole.items[i] == part.items[found];
    return found == part.count;
}

static bool add_facet(Faces *faces, int rank, Span points) {
    uint32_t facet = 0;
    return intern(&faces->known, &faces->points[rank - 1], points, &facet) &&
           PUSH(&faces->facets[rank].members, facet);
}

static bool add_simplex_facets(Faces *faces, int rank, Span face) {
    for (size_t omitted = 0; omitted < face.count; omitted++) {
        faces->subset.count = 0;
        for (size_t i = 0; i < face.count; i++)
            TRY(i == omitted || PUSH(&faces->subset, face.items[i]));
        TRY(add_facet(faces, rank, SPAN(faces->subset)));
    }
    return true;
}

static bool intersect_with_supports(Faces *faces, Span face) {
    faces->memberships.count = faces->touched.count = 0;
    for (size_t i = 0; i < face.count; i++) {
        const Span supports = sets_get(&faces->supports_of, face.items[i]);
        for (size_t j = 0; j < supports.count; j++) {
            uint32_t *slot = &faces->slots.items[supports.items[j]];
            if (*slot == NO_INDEX) {
                *slot = (uint32_t)faces->touched.count;
                TRY(PUSH(&faces->touched, supports.items[j]));
            }
            TRY(PUSH(&faces->memberships, (Membership){*slot, face.items[i]}));
        }
    }
    for (size_t i = 0; i < faces->touched.count; i++)
        faces->slots.items[faces->touched.items[i]] = NO_INDEX;
    return sets_group(&faces->intersections, &faces->memberships, faces->touched.count);
}

static bool add_facets(Faces *faces, int rank, Span face) {
    if (face.count == (size_t)rank + 1)
        return add_simplex_facets(faces, rank, face);
    TRY(intersect_with_supports(faces, face));
    faces->by_size.count = faces->largest.count = 0;
    for (uint32_t i = 0; i < sets_count(&faces->intersections); i++) {
        const size_t size = sets_get(&faces->intersections, i).count;
        if (size >= (size_t)rank && size < face.count)
            TRY(PUSH(&faces->by_size, (Keyed){-(double)size, i}));
    }
    keyed_sort(&faces->by_size);
    /* Only a larger set can hold another, and interning takes care of equal ones. */
    for (size_t i = 0; i < faces->by_size.count; i++) {
        const Span candidate = sets_get(&faces->intersections, faces->by_size.items[i].index);
        bool held = false;
        for (size_t j = 0; j < faces->largest.count && !held; j++) {
            const Span larger = sets_get(&faces->intersections, faces->largest.items[j]);
            if (larger.count == candidate.count)
                break;
            held = is_subset(candidate, larger);
        }
        TRY(held || (PUSH(&faces->largest, faces->by_size.items[i].index) &&
                     add_facet(faces, rank, candidate)));
    }
    return true;
}

/* The length of a chain of facets from the whole polytope down to a vertex. */
static bool find_rank(Faces *faces, Span whole, int *rank) {
    TRY(COPY(&faces->subset, &whole));
    for (*rank = 0; *rank < MAX_DIMENSION; ++*rank) {
        TRY(intersect_with_supports(faces, SPAN(faces->subset)));
        Span facet = {0};
        for (size_t i = 0; i < sets_count(&faces->intersections); i++) {
            const Span face = sets_get(&faces->intersections, i);
            if (face.count > facet.count && face.count < faces->subset.count)
                facet = face;
        }
        if (!facet.count)
            break;
        TRY(COPY(&faces->subset, &facet));
    }
    return true;
}

static bool find_faces(Faces *faces, size_t point_count, const Sets *supports, Error *error) {
    TRY(sets_transpose(&faces->supports_of, supports, point_count) &&
        FILL(&faces->slots, sets_count(supports), 0xFF));
    for (uint32_t i = 0; i < point_count; i++)
        TRY(PUSH(&faces->whole, i));
    TRY(find_rank(faces, SPAN(faces->whole), &faces->top));
    const int top = faces->top;
    TRY(sets_add(&faces->points[top], SPAN(faces->whole)));
    size_t total = 1;
    for (int rank = top; rank > 0; rank--) {
        hash_table_clear(&faces->known);
        for (size_t i = 0; i < sets_count(&faces->points[rank]); i++) {
            TRY(add_facets(faces, rank, sets_get(&faces->points[rank], i)) &&
                sets_close(&faces->facets[rank]));
            if (total + sets_count(&faces->points[rank - 1]) > MAX_ELEMENTS)
                return FAIL(error, "the hull is past the limit of 100 million elements");
        }
        total += sets_count(&faces->points[rank - 1]);
        sets_free(&faces->points[rank]);
    }
    return true;
}

static bool assemble(Faces *faces, const Lattice *points, Builder *builder, Error *error) {
    /* Vertices keep the order of their points. */
    Indices *numbers = &faces->vertex_numbers;
    TRY(RESIZE(&faces->by_size, sets_count(&faces->points[0])) &&
        RESIZE(numbers, faces->by_size.count));
    for (uint32_t i = 0; i < numbers->count; i++)
        faces->by_size.items[i] = (Keyed){sets_get(&faces->points[0], i).items[0], i};
    keyed_sort(&faces->by_size);
    for (uint32_t i = 0; i < numbers->count; i++) {
        numbers->items[faces->by_size.items[i].index] = i;
        TRY(builder_add_vertex(builder, lattice_vertex(points, (size_t)faces->by_size.items[i].key),
                               error));
    }
    Indices *ends = &faces->facets[1].members;
    for (size_t i = 0; i < ends->count; i++)
        ends->items[i] = numbers->items[ends->items[i]];
    for (int rank = 1; rank <= faces->top; rank++) {
        for (size_t i = 0; i < sets_count(&faces->facets[rank]); i++) {
            const Span facets = sets_get(&faces->facets[rank], i);
            uint32_t index = NO_INDEX;
            TRY(COPY(&faces->subset, &facets));
            indices_drop_repeats(&faces->subset);
            TRY((rank == 1 && faces->subset.count != 2) ||
                builder_add(builder, rank, SPAN(faces->subset), &index, error));
            if (index == NO_INDEX)
                return FAIL(error, "the points are too nearly flat in places for their faces to be "
                                   "told apart; give them with more digits");
        }
    }
    return true;
}

bool hull_from_supports(Lattice *hull, const Lattice *points, const Sets *supports, Error *error) {
    Faces faces = {0};
    Builder builder = {.lattice = hull};
    lattice_reset(hull, points->dimension);
    hull->rounding = points->rounding;
    hull->convex = true;
    const bool ok = find_faces(&faces, points->vertex_count, supports, error) &&
                    assemble(&faces, points, &builder, error);
    builder_free(&builder);
    for (int k = 0; k < RANK_COUNT; k++) {
        sets_free(&faces.points[k]);
        sets_free(&faces.facets[k]);
    }
    sets_free(&faces.supports_of);
    sets_free(&faces.intersections);
    hash_table_free(&faces.known);
    RELEASE(&faces.slots);
    RELEASE(&faces.touched);
    RELEASE(&faces.largest);
    RELEASE(&faces.subset);
    RELEASE(&faces.whole);
    RELEASE(&faces.vertex_numbers);
    RELEASE(&faces.memberships);
    RELEASE(&faces.by_size);
    return ok;
}

static bool list_facets(qhT *qh, Sets *supports) {
    for (const facetT *facet = qh->facet_list; facet && facet->next; facet = facet->next) {
        for (int i = 0; i < qh_setsize(qh, facet->vertices); i++)
            TRY(PUSH(&supports->members,
                     (uint32_t)qh_pointid(qh, SETelemt_(facet->vertices, i, vertexT)->point)));
        TRY(sets_close(supports));
    }
    return true;
}

/* Joggled or triangulated output would invent edges, so facets are merged instead. */
static bool run_qhull(Lattice *points, double tolerance, Sets *supports, Error *error) {
    char options[64], *log = NULL;
    size_t log_size = 0;
    snprintf(options, sizeof options, "qhull Pp Q12 C-%.3g", tolerance);
    FILE *messages = open_memstream(&log, &log_size);
    TRY(messages);
    qhT qh;
    qh_zero(&qh, messages);
    const int status = qh_new_qhull(&qh, points->dimension, (int)points->vertex_count,
                                    points->coordinates.items, False, options, NULL, messages);
    const bool ok = status == qh_ERRnone && list_facets(&qh, supports);
    int blocks = 0, bytes = 0;
    qh_freeqhull(&qh, !qh_ALL);
    qh_memfreeshort(&qh, &blocks, &bytes);
    fclose(messages);
    if (status != qh_ERRnone && status != qh_ERRmem)
        error_set(error, false, "no hull was found: %.*s", (int)strcspn(log, "\n"), log);
    free(log);
    return ok;
}

static bool find_ends(const Lattice *line, Sets *supports) {
    uint32_t ends[2] = {0};
    const double *x = line->coordinates.items;
    for (uint32_t i = 0; i < line->vertex_count; i++) {
        ends[0] = x[i] < x[ends[0]] ? i : ends[0];
        ends[1] = x[i] > x[ends[1]] ? i : ends[1];
    }
    return sets_add(supports, (Span){&ends[0], 1}) && sets_add(supports, (Span){&ends[1], 1});
}

bool hull_of_points(Lattice *hull, const Lattice *points, Error *error) {
    /* qhull measures from a facet's centre, which strays less than its corners do. */
    return hull_within(hull, points, lattice_tolerance(points) / 2, error);
}

bool hull_within(Lattice *hull, const Lattice *points, double tolerance, Error *error) {
    const int n = points->dimension;
    const Ball ball = cloud_ball(lattice_cloud(points));
    Basis span;
    cloud_span(lattice_cloud(points), 4 * tolerance, &span);
    lattice_reset(hull, n);
    if (span.count == 0)
        return !points->vertex_count || lattice_add_vertex(hull, lattice_vertex(points, 0));

    Lattice within = {.dimension = span.count};
    Sets supports = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < points->vertex_count; i++) {
        Vector offset, point;
        vector_subtract(offset, lattice_vertex(points, i), ball.center, n);
        for (int k = 0; k < span.count; k++)
            point[k] = vector_dot(offset, span.rows[k], n) / ball.radius;
        ok = lattice_add_vertex(&within, point);
    }
    ok = ok && (span.count == 1 ? find_ends(&within, &supports)
                                : run_qhull(&within, tolerance / ball.radius, &supports, error));
    ok = ok && hull_from_supports(hull, points, &supports, error);
    lattice_free(&within);
    sets_free(&supports);
    return ok;
}
