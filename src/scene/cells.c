#include "scene/cells.h"

#include "geometry/measure.h"

void cells_free(Cells *cells) {
    for (int rank = 0; rank < RANK_COUNT; rank++)
        RELEASE(&cells->owners[rank]);
    RELEASE(&cells->holders);
    RELEASE(&cells->facets);
    RELEASE(&cells->planes);
}

uint32_t cells_origin(const Cells *cells, const Shape *shape, const Pose *pose, uint32_t cell) {
    if (cell >= LOOSE || cells->rank + pose->cut_count != shape->cell_rank)
        return NO_INDEX;
    return pose_origin(pose, cells->rank, cell);
}

/* `among_all` orients the facets as one closed surface, including those already hidden. */
static bool cull_by_facing(Cells *cells, Pose *pose, const Camera *eye, unsigned cull,
                           bool among_all) {
    const Lattice *placed = pose_placed(pose);
    TRY(placed);
    const int n = placed->dimension;
    Indices *owners = &cells->owners[n - 1];
    cells->facets.count = cells->planes.count = 0;
    for (uint32_t i = 0; i < owners->count; i++)
        TRY((!among_all && owners->items[i] == HIDDEN) || PUSH(&cells->facets, i));
    TRY(lattice_facet_planes(placed, SPAN(cells->facets), &cells->planes));
    for (size_t i = 0; i < cells->facets.count; i++) {
        const double *plane = cells->planes.items + i * 2 * (size_t)n;
        Vector sight;
        vector_subtract(sight, eye->eye, eye->orthographic ? eye->target : plane, n);
        const bool front = vector_dot(sight, plane + n, n) > 1e-9 * vector_length(sight, n);
        if (cull & (front ? CULL_FRONT : CULL_BACK))
            owners->items[cells->facets.items[i]] = HIDDEN;
    }
    return true;
}

/* Counts, up to 2, the cells that are seen around each of their facets. */
static bool count_holders(Cells *cells, const Lattice *section, bool *any_outer) {
    TRY(FILL(&cells->holders, lattice_count(section, cells->rank - 1), 0));
    for (size_t cell = 0; cell < cells->owners[cells->rank].count; cell++) {
        const Span facets = lattice_facets(section, cells->rank, cell);
        for (size_t i = 0; i < facets.count && cells->owners[cells->rank].items[cell] != HIDDEN;
             i++)
            cells->holders.items[facets.items[i]] = cells->holders.items[facets.items[i]] ? 2 : 1;
    }
    *any_outer = memchr(cells->holders.items, 1, cells->holders.count) != NULL;
    return true;
}

static bool hand_down(Cells *cells, const Lattice *section, int rank) {
    Indices *below = &cells->owners[rank - 1];
    TRY(FILL(below, lattice_count(section, rank - 1), 0xFF));
    for (size_t element = 0; element < cells->owners[rank].count; element++) {
        const Span facets = lattice_facets(section, rank, element);
        /* What bounds a loose element is seen with it. */
        const uint32_t owner = cells->owners[rank].items[element] == NO_INDEX
                                   ? LOOSE
                                   : cells->owners[rank].items[element];
        for (size_t i = 0; i < facets.count; i++)
            below->items[facets.items[i]] = MIN(below->items[facets.items[i]], owner);
    }
    return true;
}

/* A cut along facets of a solid keeps each as a body, and the cells between those are walls. */
static bool hide_walls(Cells *cells, const Lattice *section) {
    const Indices *held = &section->ranks[cells->rank + 1].members;
    TRY(FILL(&cells->holders, lattice_count(section, cells->rank), 0));
    for (size_t i = 0; i < held->count; i++) {
        if (cells->holders.items[held->items[i]])
            cells->owners[cells->rank].items[held->items[i]] = HIDDEN;
        cells->holders.items[held->items[i]] = true;
    }
    return true;
}

static bool list_cells(Cells *cells, const Shape *shape, const View *view, const Pose *pose) {
    cells->rank = MAX(shape->cell_rank - pose->cut_count, MIN(lattice_rank(pose->section), 2));
    cells->rank = CLAMP(cells->rank, 0, MAX_DIMENSION);
    Indices *owners = &cells->owners[cells->rank];
    TRY(RESIZE(owners, lattice_count(pose->section, cells->rank)));
    for (uint32_t cell = 0; cell < owners->count; cell++) {
        const uint32_t origin =
            view->hidden_types ? cells_origin(cells, shape, pose, cell) : NO_INDEX;
        const uint32_t type = origin == NO_INDEX ? NO_INDEX : shape->types.type_of.items[origin];
        owners->items[cell] = type < 64 && view->hidden_types >> type & 1 ? HIDDEN : cell;
    }
    if (view->cull & CULL_INNER && cells->rank == 2)
        TRY(hide_walls(cells, pose->section));
    return true;
}

bool cells_sort_out(Cells *cells, const Shape *shape, const View *view, Pose *pose,
                    const Camera *eye, Error *error) {
    const Lattice *section = pose->section;
    const int dimension = pose->placement.outputs;
    TRY(list_cells(cells, shape, view, pose));
    unsigned facing = view->cull & (CULL_BACK | CULL_FRONT);
    if (facing &&
        (shape->rank < view->dimension - 1 || dimension != view->top_camera || dimension < 3))
        return FAIL_USAGE(error, "--cull: only the facets of a shape that fills the top camera's "
                                 "space have a front and a back");
    /* In a flat Schlegel diagram, the facet that it is seen through would cover all the others. */
    facing |= dimension == 3 && view->cameras[3].projection == SCHLEGEL ? CULL_FRONT : 0;
    facing = eye ? facing : 0;
    const bool solid = cells->rank == dimension,
               inner = cells->rank >= 3 && (view->cull & CULL_INNER || (solid && facing));
    bool any_outer = true;
    TRY(!inner || count_holders(cells, section, &any_outer));
    /* Every face of a closed shape is between two cells. Its picture's outside is where the cells
     * that face the eye end. */
    facing |= eye && !any_outer && !facing ? CULL_BACK : 0;
    if (facing && cells->rank == dimension - 1)
        TRY(cull_by_facing(cells, pose, eye, facing, true) &&
            (!inner || count_holders(cells, section, &any_outer)));
    for (int rank = MIN(cells->rank, MAX_DIMENSION); rank > 0; rank--) {
        TRY(hand_down(cells, section, rank));
        for (size_t i = 0; inner && any_outer && rank == cells->rank && i < cells->holders.count;
             i++)
            if (cells->holders.items[i] == 2)
                cells->owners[rank - 1].items[i] = HIDDEN;
        TRY(!(facing && solid && rank == cells->rank) ||
            cull_by_facing(cells, pose, eye, facing, false));
    }
    return true;
}
