/* The box of the parameters is a grid of cubes. A seam is found as cells that have the same
 * corners, and a pole as edges of no length. Points that merely coincide stay apart, so a surface
 * may pass through itself, even at a seam. */
#include "meshing/parametric.h"

#include "base/partition.h"
#include "geometry/builder.h"
#include "geometry/precision.h"
#include "values/moving.h"

enum { MOST_PARAMETERS = 3, MOST_GRID_POINTS = 10000000 };

static const char *const PARAMETER_NAMES[MOST_PARAMETERS] = {"u", "v", "w"};

/* A set of parameters, a bit for each. With a grid point, it names the cell that they span from it.
 */
typedef unsigned Directions;

typedef struct {
    int dimension, count; /* of axes, and of parameters */
    Formula *formulas[MAX_DIMENSION];
    int variables[MOST_PARAMETERS];
    Interval ranges[MOST_PARAMETERS];
    uint32_t cells[MOST_PARAMETERS], strides[MOST_PARAMETERS], point_count;
    Doubles points;
    Indices spots; /* for each point, the first in the same place; NO_INDEX where it is undefined */
    Partition welds;
    size_t top_cells, distinct_top_cells;   /* that have not collapsed */
    Indices elements[1 << MOST_PARAMETERS]; /* for each cell, by its directions */
    Error *error;
} ParameterGrid;

static int find_parameter(Slice name) {
    for (int i = 0; i < MOST_PARAMETERS; i++)
        if (slice_is(name, PARAMETER_NAMES[i]))
            return i;
    return -1;
}

static bool read_formulas(ParameterGrid *grid, const char *text) {
    Directions used = 0;
    if (strncmp(text, "x=", 2) == 0 || strncmp(text, "x =", 3) == 0)
        return FAIL_USAGE(grid->error,
                          "write just the formulas, in the order of the axes, as in cos(u),sin(u)");
    for (Slice rest = slice_of(text), name; formula_next_name(&rest, &name);) {
        const int parameter = find_parameter(name);
        used |= parameter >= 0 ? 1U << parameter : 0;
    }
    for (Slice list = slice_of(text), item; slice_next(&list, ",", &item); grid->dimension++) {
        if (grid->dimension == MAX_DIMENSION)
            return FAIL_USAGE(grid->error, "it is past the limit of %d dimensions", MAX_DIMENSION);
        TRY(grid->formulas[grid->dimension] =
                formula_create(item, (Names){.find_variable = find_parameter}, grid->error));
    }
    for (int i = 0; i < MOST_PARAMETERS; i++)
        if (used >> i & 1)
            grid->variables[grid->count++] = i;
    if (!grid->count || grid->count > grid->dimension)
        return FAIL_USAGE(grid->error,
                          "expected a formula for each axis, with commas between them, in "
                          "no more of u, v and w than there are axes; t is the time");
    return true;
}

static bool lay_grid(ParameterGrid *grid, const Implicit *extent) {
    static const uint32_t usual_cells[] = {[1] = 360, [2] = 72, [3] = 16};
    if (extent->box.count > 1 && extent->box.count != grid->count)
        return FAIL_USAGE(grid->error,
                          "--box needs one range, or one for each of the %d parameters, and has %d",
                          grid->count, extent->box.count);
    if (extent->grid_count > 1 && extent->grid_count != grid->count)
        return FAIL_USAGE(
            grid->error,
            "--grid needs one number, or one for each of the %d parameters, and has %d",
            grid->count, extent->grid_count);
    for (int i = 0; i < grid->count; i++) {
        grid->ranges[i] = extent->box.count ? extent->box.ranges[extent->box.count > 1 ? i : 0]
                                            : (Interval){0, 2 * M_PI};
        grid->cells[i] = extent->is_grid_given ? extent->grid[extent->grid_count > 1 ? i : 0]
                                               : usual_cells[grid->count];
    }
    return true;
}

static bool number_points(ParameterGrid *grid) {
    double total = 1;
    for (int i = 0; i < grid->count; i++) {
        grid->strides[i] = (uint32_t)total;
        total *= grid->cells[i] + 1.0;
        if (total > MOST_GRID_POINTS)
            return FAIL_USAGE(grid->error, "the grid is past the limit of 10 million points");
    }
    grid->point_count = (uint32_t)total;
    return true;
}

static uint32_t step_of(const ParameterGrid *grid, uint32_t point, int parameter) {
    return point / grid->strides[parameter] % (grid->cells[parameter] + 1);
}

static const double *point_at(const ParameterGrid *grid, uint32_t point) {
    return grid->points.items + (size_t)point * (size_t)grid->dimension;
}

/* An undefined point is marked, and takes the place of zeros. */
static bool evaluate(ParameterGrid *grid) {
    grid->points.count = grid->spots.count = grid->top_cells = grid->distinct_top_cells = 0;
    for (uint32_t point = 0; point < grid->point_count; point++) {
        double parameters[MOST_PARAMETERS] = {0};
        for (int i = 0; i < grid->count; i++) {
            const double share = (double)step_of(grid, point, i) / grid->cells[i];
            parameters[grid->variables[i]] =
                grid->ranges[i].low * (1 - share) + grid->ranges[i].high * share;
        }
        Vector place;
        bool is_defined = true;
        for (int axis = 0; axis < grid->dimension; axis++) {
            place[axis] = formula_value(grid->formulas[axis], parameters);
            /* This large a number is a pole that rounding missed, as tan(pi/2) is. */
            is_defined &= fabs(place[axis]) < 1e15;
        }
        TRY(APPEND(&grid->points, is_defined ? place : (Vector){0}, (size_t)grid->dimension) &&
            PUSH(&grid->spots, is_defined ? point : NO_INDEX));
    }
    return true;
}

static bool coincide(const ParameterGrid *grid, uint32_t a, uint32_t b, const double *noise) {
    for (int axis = 0; axis < grid->dimension; axis++)
        TRY(fabs(point_at(grid, a)[axis] - point_at(grid, b)[axis]) <= noise[axis]);
    return true;
}

/* Points in one place are neighbours along a generic direction. The noise allows for a range whose
 * pi was typed with six decimals. */
static bool find_spots(ParameterGrid *grid) {
    const int n = grid->dimension;
    Vector noise, direction;
    cloud_noise((Cloud){grid->points.items, grid->point_count, n, n}, 2e-6, noise);
    for (int axis = 0; axis < n; axis++)
        direction[axis] = noise[axis] > 0 ? (1 + generic_fraction((size_t)axis)) / noise[axis] : 0;
    KeyedList order = {0};
    bool ok = true;
    for (uint32_t point = 0; ok && point < grid->point_count; point++)
        if (grid->spots.items[point] != NO_INDEX)
            ok = PUSH(&order, (Keyed){vector_dot(point_at(grid, point), direction, n), point});
    keyed_sort(&order);
    for (size_t i = 1; ok && i < order.count; i++) {
        const Keyed own = order.items[i];
        for (size_t k = i; k-- > 0 && own.key - order.items[k].key <= 2 * n;) {
            const uint32_t spot = grid->spots.items[order.items[k].index];
            if (coincide(grid, own.index, spot, noise)) {
                grid->spots.items[own.index] = spot;
                break;
            }
        }
    }
    RELEASE(&order);
    return ok;
}

/* False if the cell runs off the grid, or has an undefined corner. */
static bool find_corners(const ParameterGrid *grid, uint32_t point, Directions directions,
                         Indices *corners) {
    corners->count = 1;
    corners->items[0] = point;
    for (int i = 0; i < grid->count; i++) {
        if (!(directions >> i & 1))
            continue;
        TRY(step_of(grid, point, i) < grid->cells[i]);
        for (size_t k = 0; k < corners->count; k++)
            corners->items[corners->count + k] = corners->items[k] + grid->strides[i];
        corners->count *= 2;
    }
    for (size_t k = 0; k < corners->count; k++)
        TRY(grid->spots.items[corners->items[k]] != NO_INDEX);
    return true;
}

/* The cells that may be welded are those of the top rank, where a surface is covered twice, and
 * those that make up the sides of the box. */
static bool may_be_welded(const ParameterGrid *grid, uint32_t point, Directions directions) {
    const Directions missing = ~directions & ((1U << grid->count) - 1);
    if (!missing)
        return true;
    const int across = __builtin_ctz(missing);
    return missing == 1U << across && step_of(grid, point, across) % grid->cells[across] == 0;
}

typedef struct {
    HashTable known;
    Sets spots; /* of the corners of each cell, rising */
    Sets corners;
    Indices own_corners, own_spots;
} CellIndex;

static bool weld_cell(ParameterGrid *grid, CellIndex *index, Directions directions) {
    const Span corners = SPAN(index->own_corners);
    const uint32_t *spots = grid->spots.items;
    index->own_spots.count = 0;
    for (size_t k = 0; k < corners.count; k++)
        TRY(PUSH(&index->own_spots, spots[corners.items[k]]));
    indices_drop_repeats(&index->own_spots);
    if (index->own_spots.count <= (size_t)__builtin_popcount(directions))
        return true;
    uint32_t first = 0;
    TRY(intern(&index->known, &index->spots, SPAN(index->own_spots), &first));
    const bool is_new = first == sets_count(&index->corners),
               is_top = __builtin_popcount(directions) == grid->count;
    grid->top_cells += is_top;
    grid->distinct_top_cells += is_top && is_new;
    if (is_new)
        return sets_add(&index->corners, corners);
    const Span twin = sets_get(&index->corners, first);
    for (size_t i = 0; i < corners.count * twin.count; i++)
        if (spots[corners.items[i / twin.count]] == spots[twin.items[i % twin.count]])
            partition_join(&grid->welds, corners.items[i / twin.count], twin.items[i % twin.count],
                           false);
    return true;
}

static bool weld(ParameterGrid *grid) {
    CellIndex index = {0};
    Indices *corners = &index.own_corners;
    bool ok =
        partition_reset(&grid->welds, grid->point_count) && RESERVE(corners, 1 << MOST_PARAMETERS);
    for (uint32_t point = 0; ok && point < grid->point_count; point++) {
        for (Directions directions = 0; ok && directions < 1U << grid->count; directions++) {
            if (!find_corners(grid, point, directions, corners))
                continue;
            if (corners->count == 2 &&
                grid->spots.items[point] == grid->spots.items[corners->items[1]])
                partition_join(&grid->welds, point, corners->items[1], false);
            if (may_be_welded(grid, point, directions))
                ok = weld_cell(grid, &index, directions);
        }
    }
    hash_table_free(&index.known);
    sets_free(&index.spots);
    sets_free(&index.corners);
    RELEASE(&index.own_corners);
    RELEASE(&index.own_spots);
    return ok;
}

static bool add_vertices(ParameterGrid *grid, Builder *builder) {
    uint32_t *vertices = grid->elements[0].items;
    for (uint32_t point = 0; point < grid->point_count; point++) {
        const uint32_t leader = partition_find(&grid->welds, point).next;
        if (leader < point) {
            vertices[point] = vertices[leader];
        } else if (grid->spots.items[point] != NO_INDEX) {
            vertices[point] = (uint32_t)builder->lattice->vertex_count;
            TRY(builder_add_vertex(builder, point_at(grid, point), grid->error));
        }
    }
    return true;
}

static bool add_cell(ParameterGrid *grid, Builder *builder, uint32_t point, Directions directions) {
    uint32_t facets[2 * MOST_PARAMETERS];
    size_t count = 0;
    for (int i = 0; i < grid->count; i++) {
        if (!(directions >> i & 1))
            continue;
        if (step_of(grid, point, i) == grid->cells[i])
            return true;
        const uint32_t *sides = grid->elements[directions & ~(1U << i)].items;
        facets[count++] = sides[point];
        facets[count++] = sides[point + grid->strides[i]];
    }
    return builder_weld(builder, (int)count / 2, (Span){facets, count},
                        &grid->elements[directions].items[point], grid->error);
}

static bool assemble(ParameterGrid *grid, Lattice *mesh) {
    Builder builder = {.lattice = mesh};
    lattice_reset(mesh, grid->dimension);
    bool ok = true;
    for (Directions directions = 0; ok && directions < 1U << grid->count; directions++) {
        ok = FILL(&grid->elements[directions], grid->point_count, 0xFF);
        if (!directions)
            ok = ok && add_vertices(grid, &builder);
        for (uint32_t point = 0; ok && directions && point < grid->point_count; point++)
            ok = add_cell(grid, &builder, point, directions);
    }
    builder_free(&builder);
    TRY(ok);
    if (!lattice_count(mesh, grid->count))
        lattice_reset(mesh, grid->dimension);
    return lattice_make_pure(mesh, grid->count);
}

static bool sample(ParameterGrid *grid) {
    return number_points(grid) && evaluate(grid) && find_spots(grid) && weld(grid);
}

/* Where the parameters cover a surface several times, its layers are welded only if they have the
 * same cells. A grid that many numbers divide shows how many layers there are. */
static bool fit_grid_to_layers(ParameterGrid *grid) {
    static const uint32_t trial_cells[] = {[1] = 840, [2] = 60, [3] = 12};
    uint32_t given[MOST_PARAMETERS];
    memcpy(given, grid->cells, sizeof given);
    for (int i = 0; i < grid->count; i++)
        grid->cells[i] = trial_cells[grid->count];
    TRY(sample(grid));
    const size_t distinct = MAX(grid->distinct_top_cells, 1);
    const uint32_t layers = (uint32_t)MAX((grid->top_cells + distinct / 2) / distinct, 1);
    for (int i = 0; i < grid->count; i++)
        grid->cells[i] = (given[i] + layers - 1) / layers * layers;
    return true;
}

bool parametric_build(Lattice *mesh, const char *formulas, const Implicit *extent,
                      const Observer *observer, Error *error) {
    ParameterGrid grid = {.error = error};
    Text text = {0};
    bool ok = numbers_fix(&text, slice_of(formulas), extent->clock, (Axes){0}) &&
              read_formulas(&grid, text_string(&text)) && lay_grid(&grid, extent) &&
              observer_begin(observer, "meshing", error) && fit_grid_to_layers(&grid) &&
              sample(&grid) && assemble(&grid, mesh);
    if (ok && !mesh->vertex_count && !extent->may_be_empty)
        ok = FAIL(error, "the formulas are undefined or flat on the whole grid; try another --box");
    text_free(&text);
    for (int axis = 0; axis < MAX_DIMENSION; axis++)
        formula_free(grid.formulas[axis]);
    RELEASE(&grid.points);
    RELEASE(&grid.spots);
    RELEASE(&grid.welds);
    for (size_t i = 0; i < LENGTH(grid.elements); i++)
        RELEASE(&grid.elements[i]);
    return ok || FAIL_WITHIN(error, "--parametric");
}
