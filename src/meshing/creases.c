#include "meshing/creases.h"

#include "geometry/flat.h"

/* Normals that differ by more than 35 degrees along one edge have a crease between them. */
static const double CREASE = 0.82;

/* A vertex goes only this share of the way, so that no two meet. */
static const double NEARLY = 0.995;

typedef struct {
    const Lattice *mesh;
    const Grid *grid;
    double cell; /* the length of its diagonal */
    Doubles normals;
    Doubles misses;    /* near a crease, the grid leaves vertices well off the surface */
    Memberships pulls; /* a vertex that is to move, and one whose tangent plane it is to meet */
} Sharpener;

static const double *normal_at(const Sharpener *sharpener, uint32_t vertex) {
    return sharpener->normals.items + vertex * (size_t)sharpener->mesh->dimension;
}

static bool find_normals(Sharpener *sharpener) {
    const int n = sharpener->mesh->dimension;
    const double step = 1e-5 * sharpener->cell;
    for (size_t vertex = 0; vertex < sharpener->mesh->vertex_count; vertex++) {
        Vector point, normal;
        vector_copy(point, lattice_vertex(sharpener->mesh, vertex), n);
        for (int axis = 0; axis < n; axis++) {
            point[axis] += step;
            normal[axis] = equations_value(sharpener->grid->equations, 0, point);
            point[axis] -= 2 * step;
            normal[axis] -= equations_value(sharpener->grid->equations, 0, point);
            point[axis] += step;
        }
        const double slope = vector_normalize(normal, n) / (2 * step),
                     miss = equations_value(sharpener->grid->equations, 0, point) / slope;
        TRY(APPEND(&sharpener->normals, normal, (size_t)n) &&
            PUSH(&sharpener->misses, isfinite(miss) ? miss : 0));
    }
    return true;
}

/* How far a point lies above the tangent plane at a vertex. */
static double height_over(const Sharpener *sharpener, uint32_t vertex, const double *point) {
    Vector offset;
    vector_subtract(offset, point, lattice_vertex(sharpener->mesh, vertex),
                    sharpener->mesh->dimension);
    return vector_dot(offset, normal_at(sharpener, vertex), sharpener->mesh->dimension) +
           sharpener->misses.items[vertex];
}

static bool pull_nearer(Sharpener *sharpener, uint32_t a, uint32_t b) {
    const Lattice *mesh = sharpener->mesh;
    if (!(vector_dot(normal_at(sharpener, a), normal_at(sharpener, b), mesh->dimension) < CREASE))
        return true;
    const bool is_b_nearer = fabs(height_over(sharpener, a, lattice_vertex(mesh, b))) <
                             fabs(height_over(sharpener, b, lattice_vertex(mesh, a)));
    return PUSH(&sharpener->pulls, (is_b_nearer ? (Membership){b, a} : (Membership){a, b}));
}

/* The diagonals of a face count too, or it would be folded over the crease. */
static bool find_pulls(Sharpener *sharpener) {
    const Lattice *mesh = sharpener->mesh;
    const int rank = MIN(lattice_rank(mesh), 2);
    Descent descent = {0};
    const Indices *corners = &descent.found;
    bool ok = true;
    for (uint32_t element = 0; ok && rank > 0 && element < lattice_count(mesh, rank); element++) {
        ok = lattice_descend(mesh, rank, element, 0, &descent);
        for (size_t i = 0; i < corners->count; i++)
            for (size_t k = 0; ok && k < i; k++)
                ok = pull_nearer(sharpener, corners->items[i], corners->items[k]);
    }
    descent_free(&descent);
    return ok;
}

/* It keeps to its own tangent plane and to any wall of the box, and stays if it would leave the
 * surface. */
static void find_place(const Sharpener *sharpener, uint32_t vertex, Span others, double *place) {
    const int n = sharpener->mesh->dimension;
    const double *own = lattice_vertex(sharpener->mesh, vertex);
    Basis held = {.dimension = n};
    vector_copy(place, own, n);
    for (int axis = 0; axis < n; axis++) {
        const Interval range = sharpener->grid->ranges[axis];
        Vector across = {0};
        across[axis] = 1;
        if (fmin(own[axis] - range.low, range.high - own[axis]) < 1e-9 * sharpener->cell)
            basis_extend(&held, across, 0);
    }
    step_into_plane(&held, normal_at(sharpener, vertex), sharpener->misses.items[vertex], 0.4,
                    place);
    for (size_t i = 0; i < others.count; i++)
        step_into_plane(&held, normal_at(sharpener, others.items[i]),
                        height_over(sharpener, others.items[i], place), 0.4, place);
    Vector beside;
    vector_copy(beside, own, n);
    vector_add_scaled(beside, normal_at(sharpener, vertex), 0.2 * sharpener->cell, n);
    const Equations *equations = sharpener->grid->equations;
    const bool is_good =
        vector_distance(place, own, n) < 1.5 * sharpener->cell &&
        fabs(equations_value(equations, 0, place)) < fabs(equations_value(equations, 0, beside));
    vector_mix(place, own, place, is_good ? NEARLY : 0, n);
}

bool mesh_sharpen_creases(Lattice *mesh, const Grid *grid) {
    const size_t n = (size_t)grid->dimension;
    if (!grid->equations->may_crease || grid->equations->count != 1 || !mesh->vertex_count)
        return true;
    Sharpener sharpener = {mesh, grid, .cell = 0};
    for (size_t axis = 0; axis < n; axis++)
        sharpener.cell = hypot(sharpener.cell, (grid->ranges[axis].high - grid->ranges[axis].low) /
                                                   grid->cells[axis]);
    Sets pulls = {0};
    Doubles places = {0};
    const bool ok = find_normals(&sharpener) && find_pulls(&sharpener) &&
                    sets_group(&pulls, &sharpener.pulls, mesh->vertex_count) &&
                    COPY(&places, &mesh->coordinates);
    for (uint32_t vertex = 0; ok && vertex < mesh->vertex_count; vertex++)
        if (sets_get(&pulls, vertex).count ||
            fabs(sharpener.misses.items[vertex]) > 0.01 * sharpener.cell)
            find_place(&sharpener, vertex, sets_get(&pulls, vertex), places.items + vertex * n);
    if (ok)
        SWAP(Doubles, places, mesh->coordinates);
    sets_free(&pulls);
    RELEASE(&places);
    RELEASE(&sharpener.normals);
    RELEASE(&sharpener.misses);
    RELEASE(&sharpener.pulls);
    return ok;
}
