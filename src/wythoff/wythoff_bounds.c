/* The first facet of each kind leaves out one node. Its centre is its normal too, and all the
 * others are its images in the mirrors. */
#include "wythoff/wythoff_bounds.h"

#include "wythoff/wythoff.h"

typedef struct {
    const Diagram *diagram;
    int n;
    Nodes all;
    Kaleidoscope kaleidoscope;
    Vector seed;
} Mirrors;

static bool can_be_bounded(const Diagram *diagram) {
    const Nodes all = diagram_nodes(diagram);
    Vector normals[MAX_DIMENSION];
    return diagram->count > 0 && !diagram->snubbed && !diagram_is_starry(diagram, all) &&
           diagram_reach(diagram, diagram->ringed, all) == all &&
           diagram_mirrors(diagram, normals, &(Error){0});
}

static double count_facets_within(const Diagram *diagram, Nodes within) {
    double count = 0;
    for (int node = 0; node < diagram->count; node++)
        if (within & node_bit(node))
            count += wythoff_count_kind(diagram, within, within & ~node_bit(node));
    return count;
}

double diagram_count_facets(const Diagram *diagram) {
    return can_be_bounded(diagram) ? count_facets_within(diagram, diagram_nodes(diagram))
                                   : INFINITY;
}

double diagram_count_vertices(const Diagram *diagram) {
    return can_be_bounded(diagram) ? wythoff_count_kind(diagram, diagram_nodes(diagram), 0)
                                   : INFINITY;
}

static bool place(Mirrors *mirrors, const Diagram *diagram, Error *error) {
    *mirrors = (Mirrors){diagram, diagram->count, .all = diagram_nodes(diagram)};
    return wythoff_place_mirrors(diagram, &mirrors->kaleidoscope, mirrors->seed, error);
}

/* Of the first element of a kind: the seed's foot on the mirrors that make it. */
static void find_center(const Mirrors *mirrors, Nodes kind, double *center) {
    Basis own = {.dimension = mirrors->n};
    for (int node = 0; node < mirrors->n; node++)
        if (kind & node_bit(node))
            basis_extend(&own, mirrors->kaleidoscope.normals[node], 0);
    vector_copy(center, mirrors->seed, mirrors->n);
    basis_reject(&own, center);
}

static void describe_whole(const Mirrors *mirrors, Bounds *bounds) {
    const Diagram *diagram = mirrors->diagram;
    bounds->dimension = mirrors->n;
    bounds->is_uniform = true;
    bounds->ball.radius = vector_length(mirrors->seed, mirrors->n);
    bounds_box_ball(bounds);
    bounds->vertex_count = wythoff_count_kind(diagram, mirrors->all, 0);
    for (int node = 0; node < mirrors->n; node++) {
        const double edges = wythoff_count_kind(diagram, mirrors->all, node_bit(node));
        bounds->edge_count += edges;
        bounds->mean_edge += edges * diagram->lengths[node];
    }
    bounds->mean_edge /= bounds->edge_count;
    /* The first kind of each rank adds the lowest node that it can to that of the rank below. */
    for (Nodes rank = 0, kind = 0; rank <= (Nodes)mirrors->n; rank++) {
        const Nodes additions = (diagram->ringed | diagram_neighbours(diagram, kind)) & ~kind;
        find_center(mirrors, kind, bounds->first_centers[rank]);
        kind |= additions & (~additions + 1);
    }
}

static bool add_kind(const Mirrors *mirrors, Nodes kind, Bounds *bounds, Doubles *centers) {
    const Diagram *diagram = mirrors->diagram;
    Vector center;
    find_center(mirrors, kind, center);
    return APPEND(centers, center, (size_t)mirrors->n) &&
           PUSH(&bounds->kinds, (FacetKind){wythoff_count_kind(diagram, mirrors->all, kind),
                                            wythoff_count_kind(diagram, kind, 0),
                                            count_facets_within(diagram, kind),
                                            vector_distance(center, mirrors->seed, mirrors->n)});
}

bool wythoff_bound(const Diagram *diagram, Bounds *bounds, Error *error) {
    const int n = diagram->count;
    Mirrors mirrors;
    TRY(place(&mirrors, diagram, error));
    describe_whole(&mirrors, bounds);
    Indices kinds = {0};
    Doubles firsts = {0};
    Lattice centers = {0};
    bool ok = wythoff_list_kinds(diagram, n - 1, &kinds);
    for (size_t i = 0; ok && i < kinds.count; i++)
        ok = add_kind(&mirrors, kinds.items[i], bounds, &firsts);
    ok = ok &&
         wythoff_find_orbits(&mirrors.kaleidoscope, (Cloud){firsts.items, kinds.count, n, n},
                             &centers, NULL, &bounds->kind_of) &&
         RESERVE(&bounds->rows, centers.vertex_count * (size_t)(n + 1));
    for (size_t i = 0; ok && i < centers.vertex_count; i++)
        ok = bounds_add(bounds, lattice_vertex(&centers, i),
                        vector_dot(lattice_vertex(&centers, i), lattice_vertex(&centers, i), n));
    RELEASE(&kinds);
    RELEASE(&firsts);
    lattice_free(&centers);
    return ok;
}

/* The polar's vertex for the first facet that leaves out that node. False if there is no such
 * facet. */
static bool find_pole(const Mirrors *mirrors, int node, double *pole) {
    const Nodes kind = mirrors->all & ~node_bit(node);
    TRY(wythoff_count_kind(mirrors->diagram, mirrors->all, kind) > 0);
    find_center(mirrors, kind, pole);
    vector_scale(pole, 1 / vector_dot(pole, pole, mirrors->n), mirrors->n);
    return true;
}

/* A ridge leaves out two nodes. It lies between the facets that leave out each or, if one of those
 * is none, between the other and its image in the mirror that it leaves out. */
static double find_mean_polar_edge(const Mirrors *mirrors) {
    double sum = 0, total = 0;
    for (int a = 0; a < mirrors->n; a++) {
        for (int b = 0; b < a; b++) {
            const double count = wythoff_count_kind(mirrors->diagram, mirrors->all,
                                                    mirrors->all & ~node_bit(a) & ~node_bit(b));
            Vector poles[2] = {{0}};
            const bool has[] = {count > 0 && find_pole(mirrors, a, poles[0]),
                                count > 0 && find_pole(mirrors, b, poles[1])};
            if (has[0] != has[1]) {
                vector_copy(poles[has[0]], poles[has[1]], mirrors->n);
                reflect(poles[0], mirrors->kaleidoscope.normals[has[0] ? a : b], mirrors->n);
            }
            sum += count * vector_distance(poles[0], poles[1], mirrors->n);
            total += count;
        }
    }
    return total > 0 ? sum / total : 2 / vector_length(mirrors->seed, mirrors->n);
}

bool wythoff_bound_reciprocal(const Diagram *diagram, bool is_scaled, Bounds *bounds,
                              Error *error) {
    const int n = bounds->dimension = diagram->count;
    Mirrors mirrors;
    TRY(place(&mirrors, diagram, error));
    const double edge = find_mean_polar_edge(&mirrors), scale = is_scaled ? 1 / edge : 1;
    bounds->mean_edge = scale * edge;
    for (int node = 0; node < n; node++) {
        Vector pole;
        if (find_pole(&mirrors, node, pole))
            bounds->ball.radius = fmax(bounds->ball.radius, scale * vector_length(pole, n));
    }
    bounds_box_ball(bounds);
    Lattice vertices = {0};
    bool ok = wythoff_find_orbits(&mirrors.kaleidoscope, (Cloud){mirrors.seed, 1, n, n}, &vertices,
                                  NULL, NULL);
    for (size_t i = 0; ok && i < vertices.vertex_count; i++)
        ok = bounds_add(bounds, lattice_vertex(&vertices, i), scale);
    lattice_free(&vertices);
    return ok;
}
