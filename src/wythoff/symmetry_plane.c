#include "wythoff/symmetry_plane.h"

#include "wythoff/coxeter.h"

enum { MOST_EDGES_READ = 20000 };

/* Cosines that differ by less are the same, even in a rounded file. */
static const double SAME = 1e-3;

static size_t find_root(Cloud roots, const double *way) {
    size_t root = 0;
    while (root < roots.count &&
           fabs(vector_dot(cloud_point(roots, root), way, roots.dimension)) < 1 - SAME)
        root++;
    return root;
}

static double generic_height(const double *way, int n) {
    double height = 0;
    for (int axis = 0; axis < n; axis++)
        height += generic_fraction((size_t)axis) * way[axis];
    return height;
}

/* The directions of the edges, each pointing upward; or none, unless all meet at multiples of 60 or
 * 90 degrees. */
static bool list_roots(const Lattice *lattice, Lattice *roots) {
    const int n = lattice->dimension;
    const size_t count = lattice_count(lattice, 1);
    for (size_t edge = 0; edge < count; edge += 1 + count / MOST_EDGES_READ) {
        const uint32_t *ends = lattice_facets(lattice, 1, edge).items;
        Vector way = {0};
        vector_subtract(way, lattice_vertex(lattice, ends[0]), lattice_vertex(lattice, ends[1]), n);
        vector_scale(way, copysign(1, generic_height(way, n)), n);
        vector_normalize(way, n);
        if (find_root(lattice_cloud(roots), way) < roots->vertex_count)
            continue;
        for (size_t root = 0; root < roots->vertex_count; root++) {
            const double twice = 2 * vector_dot(lattice_vertex(roots, root), way, n);
            if (fabs(twice - round(twice)) > SAME) {
                lattice_reset(roots, n);
                return true;
            }
        }
        TRY(lattice_add_vertex(roots, way));
    }
    return true;
}

/* Its mirror takes each of the other roots to one that points upward too. */
static bool is_simple(Cloud roots, size_t root) {
    const int n = roots.dimension;
    for (size_t other = 0; other < roots.count; other++) {
        Vector image;
        vector_copy(image, cloud_point(roots, other), n);
        vector_add_scaled(image, cloud_point(roots, root),
                          -2 * vector_dot(image, cloud_point(roots, root), n), n);
        if (other != root &&
            (generic_height(image, n) < 0 || find_root(roots, image) == roots.count))
            return false;
    }
    return true;
}

static void take_plane(Lattice *lattice, Cloud roots) {
    const int n = roots.dimension;
    Diagram diagram = {0};
    Vector normals[MAX_DIMENSION];
    for (size_t root = 0; root < roots.count && diagram.count < n; root++) {
        if (!is_simple(roots, root))
            continue;
        const int node = diagram.count++;
        vector_copy(normals[node], cloud_point(roots, root), n);
        for (int other = 0; other < node; other++)
            if (vector_dot(normals[node], normals[other], n) < -0.25)
                diagram_link(&diagram, node, other, (LinkMark){3, 1});
    }
    const Nodes all = diagram_nodes(&diagram);
    if (diagram.count < n || diagram_reach(&diagram, 1, all) != all)
        return;
    diagram_coxeter_plane(&diagram, normals, lattice->traits.plane);
    lattice->traits.has_plane = true;
}

bool lattice_find_coxeter_plane(Lattice *lattice) {
    Lattice roots = {.dimension = lattice->dimension};
    const bool ok = list_roots(lattice, &roots);
    if (ok)
        take_plane(lattice, lattice_cloud(&roots));
    lattice_free(&roots);
    return ok;
}
