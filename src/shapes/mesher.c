/* The grid cubes in which every function changes sign are lifted into the graph of the functions,
 * one more axis for each. Cutting the graph where those axes are zero leaves the mesh. The grid is
 * scanned in tiles and only those cubes are kept, so memory follows the result. */
#include "shapes/mesher.h"

#include "geometry/cutter.h"

#include <assert.h>

#define TILE_POINTS 1e6

/* What is known of a point, or of any corner of a cube: for each function a bit for "not negative"
 * and one for "negative", or else this. */
#define UNDEFINED ((uint64_t)1 << 2 * MAX_EQUATIONS)

/* An element of the grid: its lowest corner, and a bit for each axis that it extends along. */
typedef struct {
    uint64_t corner;
    uint32_t axes;
} GridElement;

typedef struct {
    Grid *grid;
    int n, count; /* of the axes and of the equations */
    uint64_t all_signs;
    bool may_jump[MAX_EQUATIONS];
    ARRAY(uint64_t) signs;  /* of a tile's points */
    Doubles firsts, values; /* along one of its rows */
    Doubles corners;        /* the samples of one cube */
    Lattice graph;
    ARRAY(GridElement) elements[RANK_COUNT];
    HashTable known[RANK_COUNT];
    size_t element_count;
    Error *error;
} Mesher;

static bool add_vertex(Mesher *mesher, uint64_t corner) {
    Sample sample;
    return grid_sample(mesher->grid, corner, sample) && lattice_add_vertex(&mesher->graph, sample);
}

static bool find_element(Mesher *mesher, GridElement element, uint32_t *index) {
    const int rank = __builtin_popcount(element.axes);
    HashSearch search = {.hash = (uint32_t)hash_mix(hash_mix(0, element.corner), element.axes)};
    while ((*index = hash_table_next(&mesher->known[rank], &search)) != NO_INDEX) {
        const GridElement known = mesher->elements[rank].items[*index];
        if (known.corner == element.corner && known.axes == element.axes)
            return true;
    }
    if (++mesher->element_count > MAX_ELEMENTS)
        return FAIL(mesher->error,
                    "the mesh is past the limit of 100 million elements; use a coarser --grid");
    uint32_t facets[2 * MAX_DIMENSION];
    size_t count = 0;
    for (int axis = 0; axis < mesher->n; axis++)
        for (uint64_t side = 0; side < 2 && element.axes >> axis & 1; side++)
            TRY(find_element(mesher,
                             (GridElement){element.corner + side * mesher->grid->strides[axis],
                                           element.axes ^ 1U << axis},
                             &facets[count++]));
    *index = (uint32_t)mesher->elements[rank].count;
    TRY(rank ? sets_add(&mesher->graph.ranks[rank], (Span){facets, count})
             : add_vertex(mesher, element.corner));
    return PUSH(&mesher->elements[rank], element) &&
           hash_table_add(&mesher->known[rank], search.hash, *index);
}

/* Counts through 0 <= digits[i] < limits[i], the first fastest. False when it wraps round. */
static bool advance(uint32_t *digits, const uint32_t *limits, int n) {
    for (int i = 0; i < n; i++) {
        if (++digits[i] < limits[i])
            return true;
        digits[i] = 0;
    }
    return false;
}

static uint64_t add_sign(uint64_t signs, int which, double value) {
    if (isnan(value) || signs == UNDEFINED)
        return UNDEFINED;
    return signs | (uint64_t)1 << (2 * which + (value < 0));
}

static bool sample_tile(Mesher *mesher, const uint32_t *start, const uint32_t *points) {
    const Grid *grid = mesher->grid;
    TRY(RESIZE(&mesher->firsts, points[0]) && RESIZE(&mesher->values, points[0]));
    for (uint32_t i = 0; i < points[0]; i++)
        mesher->firsts.items[i] = grid_coordinate(grid, 0, start[0] + i);
    uint32_t place[MAX_DIMENSION] = {0};
    mesher->signs.count = 0;
    do {
        Vector point = {0};
        for (int axis = 1; axis < mesher->n; axis++)
            point[axis] = grid_coordinate(grid, axis, start[axis] + place[axis]);
        const size_t done = mesher->signs.count;
        TRY(RESIZE(&mesher->signs, done + points[0]));
        uint64_t *signs = memset(mesher->signs.items + done, 0, points[0] * sizeof *signs);
        for (int which = 0; which < mesher->count; which++) {
            equations_values(grid->equations, which, point, mesher->firsts.items, points[0],
                             mesher->values.items);
            for (uint32_t i = 0; i < points[0]; i++)
                signs[i] = add_sign(signs[i], which,
                                    grid_scale_value(grid, which, mesher->values.items[i]));
        }
    } while (advance(place + 1, points + 1, mesher->n - 1));
    return true;
}

static const double *corner_sample(const Mesher *mesher, uint32_t corner) {
    return mesher->corners.items + corner * (size_t)(mesher->n + mesher->count);
}

/* Takes the samples at a cube's corners, of which those that were undefined have been moved. */
static bool sample_cube(Mesher *mesher, uint64_t lowest, uint64_t *signs) {
    mesher->corners.count = 0;
    *signs = 0;
    for (uint32_t corner = 0; corner >> mesher->n == 0; corner++) {
        uint64_t point = lowest;
        for (int axis = 0; axis < mesher->n; axis++)
            point += (corner >> axis & 1) * mesher->grid->strides[axis];
        Sample sample;
        TRY(grid_sample(mesher->grid, point, sample));
        TRY(APPEND(&mesher->corners, sample, (size_t)(mesher->n + mesher->count)));
        for (int which = 0; which < mesher->count; which++)
            *signs = add_sign(*signs, which, sample[mesher->n + which]);
    }
    return true;
}

static bool has_false_crossing(const Mesher *mesher, int which) {
    for (uint32_t corner = 0; corner >> mesher->n == 0; corner++) {
        for (int axis = 0; axis < mesher->n; axis++) {
            const double *from = corner_sample(mesher, corner),
                         *to = corner_sample(mesher, corner ^ 1U << axis);
            if (from[mesher->n + which] < 0 && to[mesher->n + which] > 0 &&
                !grid_passes_zero(mesher->grid, which, from, to))
                return true;
        }
    }
    return false;
}

/* Keeps a cube in which every function changes sign, and does so only by passing through zero. */
static bool consider_cube(Mesher *mesher, uint64_t lowest, uint64_t signs) {
    assert(mesher->n > 0);
    bool is_doubtful = signs & UNDEFINED;
    for (int which = 0; which < mesher->count; which++)
        is_doubtful |= mesher->may_jump[which];
    if (is_doubtful)
        TRY(sample_cube(mesher, lowest, &signs));
    if (signs != mesher->all_signs)
        return true;
    for (int which = 0; which < mesher->count; which++)
        if (mesher->may_jump[which] && has_false_crossing(mesher, which))
            return true;
    return find_element(mesher, (GridElement){lowest, UINT32_MAX >> (32 - mesher->n)},
                        &(uint32_t){0});
}

static bool scan_tile(Mesher *mesher, const uint32_t *start, const uint32_t *points) {
    TRY(sample_tile(mesher, start, points));
    /* Axis by axis, each point gathers the signs of the cube whose lowest corner it is. */
    uint64_t *signs = mesher->signs.items;
    size_t stride = 1;
    for (int axis = 0; axis < mesher->n; stride *= points[axis++])
        for (size_t i = 0; i + stride < mesher->signs.count; i++)
            signs[i] |= signs[i + stride];
    uint32_t place[MAX_DIMENSION] = {0};
    for (size_t i = 0; i < mesher->signs.count; i++, advance(place, points, mesher->n)) {
        const bool is_partly_defined = signs[i] > UNDEFINED;
        bool wanted = signs[i] == mesher->all_signs || is_partly_defined;
        uint64_t lowest = 0;
        for (int axis = 0; axis < mesher->n && wanted; axis++) {
            wanted = place[axis] + 1 < points[axis];
            lowest += (start[axis] + place[axis]) * mesher->grid->strides[axis];
        }
        if (wanted)
            TRY(consider_cube(mesher, lowest, signs[i]));
    }
    return true;
}

static bool scan_grid(Mesher *mesher, const Observer *observer) {
    const uint32_t side = (uint32_t)fmax(pow(TILE_POINTS, 1.0 / mesher->n) - 1, 1);
    uint32_t tile[MAX_DIMENSION] = {0}, tiles[MAX_DIMENSION] = {0}, start[MAX_DIMENSION] = {0},
             points[MAX_DIMENSION] = {0};
    double total = 1, done = 0;
    for (int axis = 0; axis < mesher->n; axis++) {
        tiles[axis] = (mesher->grid->cells[axis] + side - 1) / side;
        total *= tiles[axis];
    }
    TRY(observer_progress(observer, "meshing", 0, total, mesher->error));
    do {
        for (int axis = 0; axis < mesher->n; axis++) {
            start[axis] = tile[axis] * side;
            points[axis] = MIN(side, mesher->grid->cells[axis] - start[axis]) + 1;
        }
        TRY(scan_tile(mesher, start, points) &&
            observer_progress(observer, "meshing", ++done, total, mesher->error));
    } while (advance(tile, tiles, mesher->n));
    return true;
}

/* Cuts the graph at one function's zeros. Where they only touch the grid, what has too low a rank
 * to be part of the mesh is dropped. */
static bool cut_graph(Mesher *mesher, int which) {
    Cut cut = {.tolerance = GRID_ZERO, .top_rank = mesher->n - which - 1};
    cut.plane.slope[mesher->n + which] = 1;
    Cutter *cutter = cutter_create();
    CutIndex index = {0};
    Section section = {0};
    const bool ok = cutter && cut_index_build(&index, &mesher->graph, cut.top_rank) &&
                    cutter_cut(cutter, &mesher->graph, &index, &cut, &section);
    cutter_free(cutter);
    cut_index_free(&index);
    SWAP(Lattice, mesher->graph, section.lattice);
    section_free(&section);
    return ok && lattice_make_pure(&mesher->graph, cut.top_rank);
}

bool mesh_grid(Lattice *mesh, Grid *grid, const Observer *observer, Error *error) {
    const int n = grid->dimension, count = grid->equations->count;
    assert(n > 0 && count > 0);
    Mesher mesher = {.grid = grid,
                     .n = n,
                     .count = count,
                     .all_signs = ((uint64_t)1 << 2 * count) - 1,
                     .graph.dimension = n + count,
                     .error = error};
    for (int which = 0; which < count; which++)
        mesher.may_jump[which] = equations_may_jump(grid->equations, which);
    bool ok = scan_grid(&mesher, observer);
    for (int rank = 0; rank < RANK_COUNT; rank++) {
        RELEASE(&mesher.elements[rank]);
        hash_table_free(&mesher.known[rank]);
    }
    for (int which = 0; ok && which < count; which++)
        ok = cut_graph(&mesher, which);
    Affine shadow;
    affine_identity(&shadow, mesher.graph.dimension);
    shadow.outputs = n;
    ok = ok && lattice_transform(mesh, &mesher.graph, &shadow);
    lattice_free(&mesher.graph);
    RELEASE(&mesher.signs);
    RELEASE(&mesher.firsts);
    RELEASE(&mesher.values);
    RELEASE(&mesher.corners);
    return ok;
}
