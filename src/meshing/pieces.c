#include "meshing/pieces.h"

#include "base/partition.h"
#include "geometry/precision.h"
#include "geometry/subset.h"
#include "meshing/mesher.h"
#include "meshing/zeros.h"

/* A piece is small if it spans fewer cells than this, and less than a third of the box, along each
 * axis. */
enum { SMALL = 8, MOST_ENLARGEMENTS = 5, MOST_FAILURES = 4, MOST_PIECES = 256 };

typedef struct {
    Lattice *mesh;
    const Grid *grid;
    Vector cell;
    uint32_t cells;
    Lattice added;
    ARRAY(Interval) boxes; /* round each piece that was added or tried */
    int failures;
    Error *error;
} PieceMender;

/* The piece of a mesh that has the vertex nearest to a point. */
typedef struct {
    Selection elements;
    Interval bounds[MAX_DIMENSION];
    double distance; /* to that vertex, in cells */
} MeshPiece;

static bool find_piece(MeshPiece *piece, const Lattice *mesh, const double *point,
                       const double *cell) {
    const int n = mesh->dimension;
    uint32_t nearest = 0;
    piece->distance = INFINITY;
    for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        double distance = 0;
        for (int axis = 0; axis < n; axis++)
            distance =
                fmax(distance, fabs(lattice_vertex(mesh, vertex)[axis] - point[axis]) / cell[axis]);
        nearest = distance < piece->distance ? vertex : nearest;
        piece->distance = fmin(piece->distance, distance);
    }
    Partition joined = {0};
    const bool ok = partition_reset(&joined, mesh->vertex_count) &&
                    selection_reset(&piece->elements, mesh, false);
    for (size_t edge = 0; ok && edge < lattice_count(mesh, 1); edge++)
        partition_join(&joined, lattice_facets(mesh, 1, edge).items[0],
                       lattice_facets(mesh, 1, edge).items[1], false);
    for (int axis = 0; axis < n; axis++)
        piece->bounds[axis] = EMPTY_INTERVAL;
    Bytes *marks = piece->elements.marks;
    for (uint32_t vertex = 0; ok && vertex < mesh->vertex_count; vertex++) {
        marks[0].items[vertex] =
            partition_find(&joined, vertex).next == partition_find(&joined, nearest).next;
        for (int axis = 0; axis < n && marks[0].items[vertex]; axis++)
            interval_include(&piece->bounds[axis], lattice_vertex(mesh, vertex)[axis]);
    }
    for (int rank = 1; ok && rank <= lattice_rank(mesh); rank++)
        for (size_t i = 0; i < marks[rank].count; i++)
            marks[rank].items[i] = marks[rank - 1].items[lattice_facets(mesh, rank, i).items[0]];
    RELEASE(&joined);
    return ok;
}

static bool is_small(const PieceMender *mender, const Interval *bounds) {
    for (int axis = 0; axis < mender->grid->dimension; axis++)
        if (bounds[axis].high - bounds[axis].low >=
            fmin(SMALL, mender->grid->cells[axis] / 3.0) * mender->cell[axis])
            return false;
    return true;
}

static bool lies_within(const Interval *inner, const Interval *outer, int n) {
    for (int axis = 0; axis < n; axis++) {
        const double slack = 1e-6 * (outer[axis].high - outer[axis].low);
        if (!(inner[axis].low > outer[axis].low + slack &&
              inner[axis].high < outer[axis].high - slack))
            return false;
    }
    return true;
}

static bool box_holds(const Interval *box, const double *point, int n) {
    Interval spot[MAX_DIMENSION];
    for (int axis = 0; axis < n; axis++)
        spot[axis] = (Interval){point[axis], point[axis]};
    return lies_within(spot, box, n);
}

/* Meshes a cube. `fresh` gets the seed's piece if that closes within it, and otherwise stays empty.
 */
static bool mesh_cube(PieceMender *mender, const double *seed, const Ball *cube, Lattice *fresh) {
    const int n = mender->grid->dimension;
    Grid grid = {.equations = mender->grid->equations, .dimension = n};
    Vector cell;
    for (int axis = 0; axis < n; axis++) {
        grid.ranges[axis] =
            (Interval){cube->center[axis] - cube->radius, cube->center[axis] + cube->radius};
        grid.cells[axis] = mender->cells;
        cell[axis] = 2 * cube->radius / mender->cells;
    }
    Lattice mesh = {0};
    MeshPiece piece = {0};
    bool ok = grid_prepare(&grid, mender->error) && mesh_grid(&mesh, &grid, NULL, mender->error) &&
              find_piece(&piece, &mesh, seed, cell);
    if (ok && piece.distance <= 1 && lies_within(piece.bounds, grid.ranges, n))
        ok = lattice_subset(fresh, &mesh, &piece.elements);
    selection_free(&piece.elements);
    lattice_free(&mesh);
    grid_free(&grid);
    return ok;
}

/* The piece is at least as wide as its chord from the seed. */
static bool mesh_piece(PieceMender *mender, const double *seed, Lattice *fresh) {
    const int n = mender->grid->dimension;
    const bool is_outside = !box_holds(mender->grid->ranges, seed, n);
    const double widest = SMALL * vector_length(mender->cell, n);
    Ball cube;
    if (!zeros_find_chord(mender->grid->equations, seed,
                          is_outside ? vector_length(seed, n) + widest : widest, &cube))
        return true;
    cube.radius *= 1.15;
    for (int i = 0;
         i < MOST_ENLARGEMENTS && !fresh->vertex_count && (is_outside || cube.radius < widest);
         i++) {
        TRY(mesh_cube(mender, seed, &cube, fresh));
        cube.radius *= 1.8;
    }
    return true;
}

static bool drop_piece(Lattice *mesh, Selection *piece) {
    for (int rank = 0; rank < RANK_COUNT; rank++)
        for (size_t i = 0; i < piece->marks[rank].count; i++)
            piece->marks[rank].items[i] ^= true;
    Lattice rest = {0};
    const bool ok = lattice_subset(&rest, mesh, piece);
    SWAP(Lattice, rest, *mesh);
    lattice_free(&rest);
    return ok;
}

static bool note_box(PieceMender *mender, const Interval *bounds, double share, double cells) {
    for (int axis = 0; axis < mender->grid->dimension; axis++) {
        const double room =
            share * (bounds[axis].high - bounds[axis].low) + cells * mender->cell[axis];
        TRY(PUSH(&mender->boxes, (Interval){bounds[axis].low - room, bounds[axis].high + room}));
    }
    return true;
}

static bool mend_at(PieceMender *mender, const double *seed) {
    const int n = mender->grid->dimension;
    MeshPiece old = {0};
    Lattice fresh = {0};
    Interval bounds[MAX_DIMENSION];
    bool ok = find_piece(&old, mender->mesh, seed, mender->cell);
    const bool is_there = old.distance <= 1;
    if (ok && (!is_there || is_small(mender, old.bounds)))
        ok = mesh_piece(mender, seed, &fresh);
    cloud_bounds(fresh.vertex_count ? lattice_cloud(&fresh) : (Cloud){seed, 1, n, n}, bounds);
    if (ok && fresh.vertex_count &&
        (is_small(mender, bounds) || !box_holds(mender->grid->ranges, seed, n))) {
        ok = (!is_there || drop_piece(mender->mesh, &old.elements)) &&
             lattice_append(&mender->added, &fresh) && note_box(mender, bounds, 0.05, 1e-3);
    } else {
        /* It is a crease or a thin part of a large piece. */
        mender->failures++;
        ok = ok && note_box(mender, bounds, 0, 3);
    }
    selection_free(&old.elements);
    lattice_free(&fresh);
    return ok;
}

static bool is_settled(const PieceMender *mender, const double *seed) {
    const int n = mender->grid->dimension;
    for (size_t at = 0; at < mender->boxes.count; at += (size_t)n)
        if (box_holds(mender->boxes.items + at, seed, n))
            return true;
    if (!box_holds(mender->grid->ranges, seed, n))
        return false;
    /* On a large piece, the far side lies many cells away. */
    Ball chord;
    const double reach = SMALL * vector_length(mender->cell, n);
    if (!zeros_find_chord(mender->grid->equations, seed, reach, &chord))
        return true;
    for (int axis = 0; axis < n; axis++)
        if (2 * fabs(chord.center[axis] - seed[axis]) >= SMALL * mender->cell[axis])
            return true;
    return false;
}

bool mesh_mend_pieces(Lattice *mesh, const Grid *grid, Cloud seeds, uint32_t cells, bool *is_mended,
                      Error *error) {
    const size_t n = (size_t)grid->dimension;
    PieceMender mender = {mesh, grid, .cells = cells, .added.dimension = grid->dimension,
                          .error = error};
    for (size_t axis = 0; axis < n; axis++)
        mender.cell[axis] = (grid->ranges[axis].high - grid->ranges[axis].low) / grid->cells[axis];
    bool ok = true;
    /* Each look at a seed takes a pass over the mesh, so a large one gets few that come to nothing.
     */
    const double most_failures = fmax(MOST_FAILURES, 1e6 / (double)(mesh->vertex_count + 1000));
    for (size_t i = 0; ok && i < seeds.count && mender.failures < most_failures &&
                       mender.boxes.count < MOST_PIECES * n;
         i++)
        if (!is_settled(&mender, cloud_point(seeds, i)))
            ok = mend_at(&mender, cloud_point(seeds, i));
    *is_mended = mender.added.vertex_count > 0;
    ok = ok && lattice_append(mesh, &mender.added);
    lattice_free(&mender.added);
    RELEASE(&mender.boxes);
    return ok;
}
