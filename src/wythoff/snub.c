#include "wythoff/snub.h"

#include "base/partition.h"
#include "geometry/convexity.h"
#include "geometry/corners.h"
#include "geometry/measure.h"

bool snub_census(const Diagram *diagram, Census *census, Error *error) {
    for (int a = 0; a < diagram->count; a++)
        for (int b = 0; b < diagram->count; b++)
            if (diagram->snubbed & node_bit(a) && !(diagram->snubbed & node_bit(b)) &&
                diagram->marks[a][b].order % 2)
                return FAIL(error,
                            "the odd mark %u joins a snub node to one that is not, so the vertices "
                            "cannot be taken alternately",
                            diagram->marks[a][b].order);
    return wythoff_census(diagram, MAX_DIMENSION, census, error);
}

/* The edge that the mirrors a and b leave in the snub, for a point at those distances from the
 * mirrors, less the length that it should have. It is 0 if they leave no edge. */
static double find_excess(const Diagram *diagram, const Kaleidoscope *kaleidoscope,
                          const double *distances, int a, int b) {
    const bool is_snubbed = diagram->snubbed & node_bit(a);
    if (a == b)
        return diagram->ringed & node_bit(a) && !is_snubbed ? 2 * distances[a] - diagram->lengths[a]
                                                            : 0;
    if (!is_snubbed)
        return 0;
    const double cosine = -vector_dot(kaleidoscope->normals[a], kaleidoscope->normals[b],
                                      diagram->count),
                 p = distances[a], q = distances[b];
    if (diagram->snubbed & node_bit(b))
        return a < b ? 2 * sqrt(p * p + q * q + 2 * p * q * cosine) - 1 : 0;
    return diagram->marks[a][b].order ? 2 * fabs(q + 2 * p * cosine) - 1 : 0;
}

/* One damped step of Gauss and Newton's method toward equal edges. */
static void improve_distances(const Diagram *diagram, const Kaleidoscope *kaleidoscope,
                              double *distances) {
    static const double NUDGE = 1e-6, DAMPING = 1e-2;
    const int n = diagram->count;
    Vector products[MAX_DIMENSION] = {0}, step = {0};
    for (int pair = 0; pair < n * n; pair++) {
        const int nodes[] = {pair / n, pair % n};
        const double excess = find_excess(diagram, kaleidoscope, distances, nodes[0], nodes[1]);
        Vector slope = {0}, nudged = {0};
        for (int k = 0; k < 2; k++) {
            vector_copy(nudged, distances, n);
            nudged[nodes[k]] += diagram->ringed & node_bit(nodes[k]) ? NUDGE : 0;
            slope[nodes[k]] =
                (find_excess(diagram, kaleidoscope, nudged, nodes[0], nodes[1]) - excess) / NUDGE;
        }
        for (int i = 0; i < n; i++)
            vector_add_scaled(products[i], slope, slope[i], n);
        vector_add_scaled(step, slope, -excess, n);
    }
    for (int i = 0; i < n; i++)
        products[i][i] += DAMPING;
    if (linear_solve(products, step, n))
        vector_add_scaled(distances, step, 1, n);
}

static void find_seed(const Diagram *diagram, const Kaleidoscope *kaleidoscope, double *seed) {
    enum { STEPS = 200 };
    Vector distances = {0};
    for (int i = 0; i < diagram->count; i++)
        distances[i] = diagram->ringed & node_bit(i) ? 0.35 : 0;
    for (int step = 0; step < STEPS; step++)
        improve_distances(diagram, kaleidoscope, distances);
    wythoff_find_point(kaleidoscope, distances, diagram->count, seed);
}

/* Moves each vertex to the same image of the new seed, and marks those that an odd number of snub
 * mirrors lead to. Vertices are numbered as they were first reached. */
static bool reflect_seed(const Diagram *diagram, const Kaleidoscope *kaleidoscope, Lattice *whole,
                         Bytes *is_odd, Error *error) {
    const size_t n = (size_t)diagram->count;
    double *points = whole->coordinates.items;
    find_seed(diagram, kaleidoscope, points);
    TRY(PUSH(is_odd, false));
    for (size_t at = 0; at < kaleidoscope->images.count; at++) {
        const size_t vertex = at / n, image = kaleidoscope->images.items[at];
        const bool parity = is_odd->items[vertex] != (diagram->snubbed >> at % n & 1);
        if (image == is_odd->count) {
            vector_copy(points + image * n, points + vertex * n, (int)n);
            reflect(points + image * n, kaleidoscope->normals[at % n], (int)n);
            TRY(PUSH(is_odd, parity));
        }
        if (is_odd->items[image] != parity)
            return FAIL(error, "its vertices cannot be taken alternately");
    }
    return true;
}

/* Odd vertices that an edge joins go in one cut. */
static bool find_groups(const Lattice *whole, const Bytes *is_odd, Indices *groups) {
    Partition joined = {0};
    bool ok = partition_reset(&joined, whole->vertex_count);
    for (size_t edge = 0; ok && edge < lattice_count(whole, 1); edge++) {
        const uint32_t *ends = lattice_facets(whole, 1, edge).items;
        if (is_odd->items[ends[0]] && is_odd->items[ends[1]])
            partition_join(&joined, ends[0], ends[1], false);
    }
    for (uint32_t vertex = 0; ok && vertex < is_odd->count; vertex++)
        ok = PUSH(groups, is_odd->items[vertex] ? partition_find(&joined, vertex).next : NO_INDEX);
    RELEASE(&joined);
    return ok;
}

static bool wants_unit_edges(const Diagram *diagram) {
    for (int i = 0; i < diagram->count; i++)
        TRY(!(diagram->ringed & node_bit(i)) || diagram->lengths[i] == 1);
    return true;
}

static bool check_edges(const Diagram *diagram, const Lattice *snub, const Observer *observer,
                        Error *error) {
    const EdgeLengths edges = edge_lengths(snub);
    if (!(edges.shortest > 1e-6))
        return FAIL(error, "the snub is degenerate: its vertices fall on one another");
    if (wants_unit_edges(diagram) && edges.longest - edges.shortest > 1e-9)
        observer_warn(observer, "this snub cannot have equal edges; they run from %.4g to %.4g",
                      edges.shortest, edges.longest);
    return true;
}

bool snub_build(const Diagram *diagram, Lattice *snub, Kaleidoscope *kaleidoscope,
                const Observer *observer, Error *error) {
    Lattice whole = {0};
    Bytes is_odd = {0};
    Indices groups = {0};
    bool is_convex = false;
    /* With equal edges, the vertices of a star could fall on one another before half are gone. */
    Diagram uneven = *diagram;
    for (int i = 0; i < diagram->count; i++)
        uneven.lengths[i] = 1 + generic_fraction((size_t)i) / 4;
    const bool ok = wythoff_build(&uneven, MAX_DIMENSION, &whole, kaleidoscope, error) &&
                    reflect_seed(diagram, kaleidoscope, &whole, &is_odd, error) &&
                    find_groups(&whole, &is_odd, &groups) &&
                    lattice_cut_corners(snub, &whole, (CornerCut){groups.items, 1}, error) &&
                    check_edges(diagram, snub, observer, error) &&
                    lattice_test_convex(snub, &is_convex);
    snub->convex = is_convex;
    lattice_free(&whole);
    RELEASE(&is_odd);
    RELEASE(&groups);
    return ok;
}
