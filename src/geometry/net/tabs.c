#include "geometry/net/tabs.h"

#include "geometry/gap.h"
#include "geometry/measure.h"

typedef struct {
    const Lattice *net;
    Sets faces_of_edges;
    Doubles corners;      /* of the outlines that a tab must stay clear of */
    Indices outline_ends; /* among those */
    Doubles centers;      /* of the faces */
    double height;        /* of a full tab */
} Paper;

/* As shares of the full height, and shoulders in degrees. */
static const struct {
    double height, shoulder;
} SIZES[] = {{1, 50}, {1, 32}, {0.8, 22}, {0.55, 11}, {0.3, 5}};

/* It is drawn in a little, so that what only touches it is clear of it. */
static bool add_outline(Paper *paper, Cloud corners) {
    const Ball ball = cloud_ball(corners);
    for (size_t i = 0; i < corners.count; i++) {
        double point[2];
        vector_mix(point, cloud_point(corners, i), ball.center, 1e-3, 2);
        TRY(APPEND(&paper->corners, point, 2));
    }
    return PUSH(&paper->outline_ends, (uint32_t)(paper->corners.count / 2));
}

static bool add_faces(Paper *paper) {
    Descent descent = {0};
    Doubles corners = {0};
    bool ok = true;
    for (uint32_t face = 0; ok && face < lattice_count(paper->net, 2); face++) {
        Vector center;
        ok = lattice_center(paper->net, 2, face, &descent, center) &&
             APPEND(&paper->centers, center, 2);
        corners.count = 0;
        for (size_t i = 0; ok && i < descent.found.count; i++)
            ok = APPEND(&corners, lattice_vertex(paper->net, descent.found.items[i]), 2);
        ok = ok && add_outline(paper, (Cloud){corners.items, corners.count / 2, 2, 2});
    }
    descent_free(&descent);
    RELEASE(&corners);
    return ok;
}

static void shape_tab(const Paper *paper, uint32_t edge, size_t size, double tab[4][2]) {
    const uint32_t *ends = lattice_facets(paper->net, 1, edge).items;
    const size_t face = sets_get(&paper->faces_of_edges, edge).items[0];
    double along[2], inward[2];
    vector_copy(tab[0], lattice_vertex(paper->net, ends[0]), 2);
    vector_copy(tab[3], lattice_vertex(paper->net, ends[1]), 2);
    vector_subtract(along, tab[3], tab[0], 2);
    vector_subtract(inward, paper->centers.items + 2 * face, tab[0], 2);
    const double length = vector_normalize(along, 2), across[] = {along[1], -along[0]},
                 slope = tan(SIZES[size].shoulder * M_PI / 180),
                 height = fmin(paper->height * SIZES[size].height, 0.45 * length * slope);
    for (int k = 1; k <= 2; k++) {
        vector_copy(tab[k], tab[k == 1 ? 0 : 3], 2);
        vector_add_scaled(tab[k], along, (k == 1 ? height : -height) / slope, 2);
        vector_add_scaled(tab[k], across, -copysign(height, vector_dot(across, inward, 2)), 2);
    }
}

static bool is_clear(const Paper *paper, Cloud tab) {
    for (size_t i = 0; i < paper->outline_ends.count; i++) {
        const size_t start = i ? paper->outline_ends.items[i - 1] : 0;
        const Cloud other = {paper->corners.items + 2 * start, paper->outline_ends.items[i] - start,
                             2, 2};
        TRY(hulls_are_apart(tab, other, 0, (Vector){0}));
    }
    return true;
}

static bool add_tab(Paper *paper, Span twins, Doubles *tabs) {
    for (size_t i = 0; i < 2 * LENGTH(SIZES); i++) {
        double tab[4][2];
        shape_tab(paper, twins.items[i % 2], i / 2, tab);
        const Cloud corners = {tab[0], 4, 2, 2};
        if (is_clear(paper, corners))
            return APPEND(tabs, tab[0], TAB_SIZE) && add_outline(paper, corners);
    }
    return true;
}

bool tabs_find(Doubles *tabs, const Lattice *net, Span edge_sources) {
    Paper paper = {.net = net, .height = 0.22 * edge_lengths(net).mean};
    Memberships copies = {0};
    Sets twins = {0};
    bool ok = sets_transpose(&paper.faces_of_edges, &net->ranks[2], edge_sources.count) &&
              add_faces(&paper);
    for (uint32_t edge = 0; ok && edge < edge_sources.count; edge++)
        ok = PUSH(&copies, (Membership){edge_sources.items[edge], edge});
    size_t source_count = 0;
    for (size_t i = 0; i < edge_sources.count; i++)
        source_count = MAX(source_count, edge_sources.items[i] + 1);
    ok = ok && sets_group(&twins, &copies, source_count);
    for (size_t i = 0; ok && i < sets_count(&twins); i++)
        if (sets_get(&twins, i).count == 2)
            ok = add_tab(&paper, sets_get(&twins, i), tabs);
    sets_free(&paper.faces_of_edges);
    RELEASE(&paper.outline_ends);
    RELEASE(&paper.corners);
    RELEASE(&paper.centers);
    RELEASE(&copies);
    sets_free(&twins);
    return ok;
}
