/* The grid cubes in which every function changes sign are lifted into the graph of the functions,
 * one more axis for each. Cutting the graph where those axes are zero leaves the mesh. The grid is
 * scanned in tiles and only those cubes are kept, so memory follows the result. */
#include "shapes/implicit.h"

#include "base/intern.h"
#include "geometry/cutter.h"

#define MAX_GRID_POINTS 1e10
#define TILE_POINTS 1e6

/* In units of a function's typical size. */
static const double ZERO = 1e-12;

/* An element of the grid: its lowest corner, and a bit for each axis that it extends along. */
typedef struct {
    uint64_t corner;
    uint32_t axes;
} GridElement;

typedef struct {
    Equations equations;
    int n;
    Interval ranges[MAX_DIMENSION];
    uint32_t cells[MAX_DIMENSION];
    uint64_t strides[MAX_DIMENSION + 1]; /* between the numbers of grid points */
    double scales[MAX_EQUATIONS];
    Indices signs; /* of a tile's points: for each function, a bit for negative and one for not */
    Lattice graph;
    ARRAY(GridElement) elements[RANK_COUNT];
    HashTable known[RANK_COUNT];
    size_t element_count;
    Error *error;
} Mesher;

static void set_coordinate(Mesher *mesher, int axis, uint64_t step) {
    const Interval range = mesher->ranges[axis];
    const double cells = mesher->cells[axis], steps = (double)step;
    mesher->equations.point[axis] = (range.low * (cells - steps) + range.high * steps) / cells;
}

static bool snapped_value(Mesher *mesher, int which, double *value) {
    TRY(equations_value(&mesher->equations, which, value, mesher->error));
    *value /= mesher->scales[which];
    *value = fabs(*value) <= ZERO ? 0 : *value;
    return true;
}

static bool find_scales(Mesher *mesher) {
    Keyed samples[31];
    for (int which = 0; which < mesher->equations.count; which++) {
        for (size_t i = 0; i < LENGTH(samples); i++) {
            for (int axis = 0; axis < mesher->n; axis++)
                vector_mix(&mesher->equations.point[axis], &mesher->ranges[axis].low,
                           &mesher->ranges[axis].high,
                           generic_fraction(i * MAX_DIMENSION + (size_t)axis), 1);
            TRY(equations_value(&mesher->equations, which, &samples[i].key, mesher->error));
            samples[i] = (Keyed){fabs(samples[i].key), 0};
        }
        keyed_sort(&(KeyedList){.items = samples, .count = LENGTH(samples)});
        /* The lower quartile, since a high power dwarfs its values near the zeros. */
        mesher->scales[which] =
            samples[LENGTH(samples) / 4].key > 0 ? samples[LENGTH(samples) / 4].key : 1;
    }
    return true;
}

static bool add_vertex(Mesher *mesher, uint64_t corner) {
    Vector lifted;
    for (int axis = 0; axis < mesher->n; axis++)
        set_coordinate(mesher, axis, corner / mesher->strides[axis] % (mesher->cells[axis] + 1));
    vector_copy(lifted, mesher->equations.point, mesher->n);
    for (int which = 0; which < mesher->equations.count; which++)
        TRY(snapped_value(mesher, which, &lifted[mesher->n + which]));
    return lattice_add_vertex(&mesher->graph, lifted);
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
                             (GridElement){element.corner + side * mesher->strides[axis],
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

static bool sample_tile(Mesher *mesher, const uint32_t *start, const uint32_t *points) {
    uint32_t place[MAX_DIMENSION] = {0};
    mesher->signs.count = 0;
    do {
        for (int axis = 0; axis < mesher->n && (axis == 0 || place[axis - 1] == 0); axis++)
            set_coordinate(mesher, axis, start[axis] + place[axis]);
        uint32_t signs = 0;
        for (int which = 0; which < mesher->equations.count; which++) {
            double value = 0;
            TRY(snapped_value(mesher, which, &value));
            signs |= 1U << (2 * which + (value < 0));
        }
        TRY(PUSH(&mesher->signs, signs));
    } while (advance(place, points, mesher->n));
    return true;
}

static bool scan_tile(Mesher *mesher, const uint32_t *start, const uint32_t *points) {
    TRY(sample_tile(mesher, start, points));
    /* Axis by axis, each point gathers the signs of the cube whose lowest corner it is. */
    uint32_t *signs = mesher->signs.items;
    size_t stride = 1;
    for (int axis = 0; axis < mesher->n; stride *= points[axis++])
        for (size_t i = 0; i + stride < mesher->signs.count; i++)
            signs[i] |= signs[i + stride];
    const uint32_t all_signs = UINT32_MAX >> (32 - 2 * mesher->equations.count);
    uint32_t place[MAX_DIMENSION] = {0}, index = 0;
    for (size_t i = 0; i < mesher->signs.count; i++, advance(place, points, mesher->n)) {
        bool wanted = signs[i] == all_signs;
        GridElement cube = {.axes = UINT32_MAX >> (32 - mesher->n)};
        for (int axis = 0; axis < mesher->n && wanted; axis++) {
            wanted = place[axis] + 1 < points[axis];
            cube.corner += (start[axis] + place[axis]) * mesher->strides[axis];
        }
        TRY(!wanted || find_element(mesher, cube, &index));
    }
    return true;
}

static bool scan_grid(Mesher *mesher, const Observer *observer) {
    const uint32_t side = (uint32_t)fmax(pow(TILE_POINTS, 1.0 / mesher->n) - 1, 1);
    uint32_t tile[MAX_DIMENSION] = {0}, tiles[MAX_DIMENSION] = {0}, start[MAX_DIMENSION] = {0},
             points[MAX_DIMENSION] = {0};
    double total = 1, done = 0;
    for (int axis = 0; axis < mesher->n; axis++) {
        tiles[axis] = (mesher->cells[axis] + side - 1) / side;
        total *= tiles[axis];
    }
    TRY(observer_progress(observer, "meshing", 0, total, mesher->error));
    do {
        for (int axis = 0; axis < mesher->n; axis++) {
            start[axis] = tile[axis] * side;
            points[axis] = MIN(side, mesher->cells[axis] - start[axis]) + 1;
        }
        TRY(scan_tile(mesher, start, points) &&
            observer_progress(observer, "meshing", ++done, total, mesher->error));
    } while (advance(tile, tiles, mesher->n));
    return true;
}

/* A sign also changes across a pole. Closing in on a root the values shrink; on a pole they grow.
 */
static bool check_edge(Mesher *mesher, int which, const double *a, const double *b) {
    const int n = mesher->n;
    double values[2] = {a[n + which], b[n + which]}, places[2] = {0, 1};
    for (int round = 0; round < 20; round++) {
        const double middle = (places[0] + places[1]) / 2;
        double value = 0;
        vector_mix(mesher->equations.point, a, b, middle, n);
        TRY(snapped_value(mesher, which, &value));
        const int side = (value < 0) == (values[1] < 0);
        if (fabs(value) <= fabs(values[side]))
            return true;
        values[side] = value;
        places[side] = middle;
    }
    return equations_blame_point(&mesher->equations, which, "changes sign through a pole",
                                 mesher->error);
}

static bool check_for_poles(Mesher *mesher) {
    const Lattice *graph = &mesher->graph;
    for (size_t edge = 0; edge < lattice_count(graph, 1); edge++) {
        const uint32_t *ends = lattice_facets(graph, 1, edge).items;
        const double *a = lattice_vertex(graph, ends[0]), *b = lattice_vertex(graph, ends[1]);
        for (int which = 0; which < mesher->equations.count; which++)
            if (a[mesher->n + which] * b[mesher->n + which] < 0)
                TRY(check_edge(mesher, which, a, b));
    }
    return true;
}

/* Cuts the graph at one function's zeros. Where they only touch the grid, what has too low a rank
 * to be part of the mesh is dropped. */
static bool cut_graph(Mesher *mesher, int which) {
    Cut cut = {.tolerance = ZERO, .top_rank = mesher->n - which - 1};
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

static bool set_up(Mesher *mesher, const Implicit *implicit) {
    Error *error = mesher->error;
    for (const char *const *text = implicit->equations; *text; text++)
        TRY(equations_add(&mesher->equations, *text, error) || FAIL_WITHIN(error, "--implicit"));
    const int n = mesher->n = mesher->equations.dimension, count = mesher->equations.count;
    if (count > n)
        return FAIL_USAGE(error,
                          "--implicit: %d equations need at least as many unknowns out of x, y, z, "
                          "w, v, u or x1, x2..., and name %d",
                          count, n);
    if (implicit->grid_count != 1 && implicit->grid_count != n)
        return FAIL_USAGE(error,
                          "--grid needs one number, or one for each of the %d axes, and has %d", n,
                          implicit->grid_count);
    mesher->strides[0] = 1;
    for (int axis = 0; axis < n; axis++) {
        TRY(box_range(&implicit->box, axis, n, &mesher->ranges[axis], error));
        mesher->cells[axis] = implicit->grid[implicit->grid_count == 1 ? 0 : axis];
        if ((double)mesher->strides[axis] * (mesher->cells[axis] + 1) > MAX_GRID_POINTS)
            return FAIL_USAGE(
                error, "the grid is past the limit of 10 billion points; use a coarser --grid");
        mesher->strides[axis + 1] = mesher->strides[axis] * (mesher->cells[axis] + 1);
    }
    if (pow(3, n) > MAX_ELEMENTS)
        return FAIL(
            error,
            "in %d dimensions one cube of the grid is past the limit of 100 million elements", n);
    mesher->graph.dimension = n + count;
    return find_scales(mesher);
}

bool implicit_build(Lattice *mesh, const Implicit *implicit, const Observer *observer,
                    Error *error) {
    Mesher mesher = {.error = error};
    bool ok = set_up(&mesher, implicit) && scan_grid(&mesher, observer) && check_for_poles(&mesher);
    for (int rank = 0; rank < RANK_COUNT; rank++) {
        RELEASE(&mesher.elements[rank]);
        hash_table_free(&mesher.known[rank]);
    }
    for (int which = 0; ok && which < mesher.equations.count; which++)
        ok = cut_graph(&mesher, which);
    if (ok && !mesher.graph.vertex_count)
        ok = FAIL(error, "no zero was found in the box: %s; try another --box or a finer --grid",
                  mesher.equations.count > 1 ? "the formulas never change sign together"
                                             : "the formula never changes sign on the grid");
    Affine shadow;
    affine_identity(&shadow, mesher.graph.dimension);
    shadow.outputs = mesher.n;
    ok = ok && lattice_transform(mesh, &mesher.graph, &shadow);
    equations_free(&mesher.equations);
    lattice_free(&mesher.graph);
    RELEASE(&mesher.signs);
    return ok;
}
