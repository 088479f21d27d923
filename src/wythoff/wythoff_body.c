/* The first facet of each kind leaves out one node. Its centre is its normal too, and all the
 * others are its images in the mirrors. */
#include "wythoff/wythoff_body.h"

#include "wythoff/wythoff.h"

/* A body has at most so many facets, or else so many vertices. */
enum { MOST_FACETS = 4000000, MOST_VERTICES = 100000 };

/* With this many facets for each vertex, a body is cut sooner by its vertices. */
enum { FACETS_FOR_A_VERTEX = 5000 };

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

static void describe_whole(const Mirrors *mirrors, Body *body) {
    const Diagram *diagram = mirrors->diagram;
    body->region.dimension = mirrors->n;
    body->knows_center = true;
    body->ball.radius = vector_length(mirrors->seed, mirrors->n);
    body_settle_in_ball(body);
    body->vertex_count = wythoff_count_kind(diagram, mirrors->all, 0);
    for (int node = 0; node < mirrors->n; node++) {
        const double edges = wythoff_count_kind(diagram, mirrors->all, node_bit(node));
        body->edge_count += edges;
        body->mean_edge += edges * diagram->lengths[node];
    }
    body->mean_edge /= body->edge_count;
    /* The first kind of each rank adds the lowest node that it can to that of the rank below. */
    for (Nodes rank = 0, kind = 0; rank <= (Nodes)mirrors->n; rank++) {
        const Nodes additions = (diagram->ringed | diagram_neighbours(diagram, kind)) & ~kind;
        find_center(mirrors, kind, body->first_centers[rank]);
        kind |= additions & (~additions + 1);
    }
}

static bool add_kind(const Mirrors *mirrors, Nodes kind, Body *body, Doubles *centers) {
    const Diagram *diagram = mirrors->diagram;
    Vector center;
    find_center(mirrors, kind, center);
    return APPEND(centers, center, (size_t)mirrors->n) &&
           PUSH(&body->kinds, (FacetKind){wythoff_count_kind(diagram, mirrors->all, kind),
                                          wythoff_count_kind(diagram, kind, 0),
                                          count_facets_within(diagram, kind),
                                          vector_distance(center, mirrors->seed, mirrors->n)});
}

static bool add_facets(const Mirrors *mirrors, Body *body) {
    const Diagram *diagram = mirrors->diagram;
    const int n = diagram->count;
    body->is_uniform = body->numbers_facets = true;
    Indices kinds = {0};
    Doubles firsts = {0};
    Lattice centers = {0};
    bool ok = wythoff_list_kinds(diagram, n - 1, &kinds);
    for (size_t i = 0; ok && i < kinds.count; i++)
        ok = add_kind(mirrors, kinds.items[i], body, &firsts);
    ok = ok &&
         wythoff_find_orbits(&mirrors->kaleidoscope, (Cloud){firsts.items, kinds.count, n, n},
                             &centers, NULL, &body->kind_of) &&
         RESERVE(&body->region.inequalities, centers.vertex_count * (size_t)(n + 1));
    for (size_t i = 0; ok && i < centers.vertex_count; i++)
        ok = region_add_inequality(
            &body->region, lattice_vertex(&centers, i),
            vector_dot(lattice_vertex(&centers, i), lattice_vertex(&centers, i), n));
    RELEASE(&kinds);
    RELEASE(&firsts);
    lattice_free(&centers);
    return ok;
}

static bool find_vertices(const Mirrors *mirrors, Lattice *vertices) {
    const Cloud seed = {mirrors->seed, 1, mirrors->n, mirrors->n};
    return wythoff_find_orbits(&mirrors->kaleidoscope, seed, vertices, NULL, NULL);
}

bool wythoff_body(Body *body, const Diagram *diagram, bool by_facets, Error *error) {
    if (!can_be_bounded(diagram))
        return true;
    const double facets = count_facets_within(diagram, diagram_nodes(diagram)),
                 vertices = wythoff_count_kind(diagram, diagram_nodes(diagram), 0);
    const bool has_few_facets = facets <= MOST_FACETS, has_few_vertices = vertices <= MOST_VERTICES;
    if (!has_few_facets && !has_few_vertices)
        return true;
    Mirrors mirrors;
    TRY(place(&mirrors, diagram, error));
    describe_whole(&mirrors, body);
    const double worth = by_facets ? FACETS_FOR_A_VERTEX : 1;
    if (has_few_facets && (facets <= worth * vertices || !has_few_vertices))
        return add_facets(&mirrors, body);
    Lattice points = {0};
    const bool ok = find_vertices(&mirrors, &points) && body_of_points(body, &points);
    lattice_free(&points);
    return ok;
}

bool wythoff_find_plane(const Diagram *diagram, Traits *traits, Error *error) {
    Mirrors mirrors;
    TRY(place(&mirrors, diagram, error));
    diagram_coxeter_plane(diagram, mirrors.kaleidoscope.normals, traits->plane);
    traits->has_plane = true;
    return true;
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

bool wythoff_reciprocal_body(Body *body, const Diagram *diagram, bool is_scaled, Error *error) {
    if (!can_be_bounded(diagram) ||
        wythoff_count_kind(diagram, diagram_nodes(diagram), 0) > MOST_FACETS)
        return true;
    body->numbers_facets = body->knows_center = true;
    body->vertex_count = count_facets_within(diagram, diagram_nodes(diagram));
    const int n = body->region.dimension = diagram->count;
    Mirrors mirrors;
    TRY(place(&mirrors, diagram, error));
    const double edge = find_mean_polar_edge(&mirrors), scale = is_scaled ? 1 / edge : 1;
    body->mean_edge = scale * edge;
    for (int node = 0; node < n; node++) {
        Vector pole;
        if (find_pole(&mirrors, node, pole))
            body->ball.radius = fmax(body->ball.radius, scale * vector_length(pole, n));
    }
    body_settle_in_ball(body);
    Lattice vertices = {0};
    bool ok = find_vertices(&mirrors, &vertices);
    for (size_t i = 0; ok && i < vertices.vertex_count; i++)
        ok = region_add_inequality(&body->region, lattice_vertex(&vertices, i), scale);
    lattice_free(&vertices);
    return ok;
}
