#include "drawing/cells.h"

#include "geometry/measure.h"

#include <assert.h>

void cells_free(Cells *cells) {
    for (int rank = 0; rank < RANK_COUNT; rank++)
        RELEASE(&cells->owners[rank]);
    RELEASE(&cells->holders);
    lattice_free(&cells->placed);
    RELEASE(&cells->facets);
    RELEASE(&cells->planes);
    descent_free(&cells->descent);
}

uint32_t cells_origin(const Cells *cells, const Section *section, uint32_t cell) {
    if (cell >= LOOSE || cells->rank + section->cut_count != section->shape->cell_rank)
        return NO_INDEX;
    return section_origin(section, cells->rank, cell);
}

/* `among_all` orients the facets as one closed surface, including those already hidden. */
static bool cull_by_facing(Cells *cells, const Section *section, const CellFilter *filter,
                           bool among_all) {
    const Camera *eye = &filter->eye;
    const Lattice *placed = &cells->placed;
    TRY(lattice_transform(&cells->placed, section->lattice, &section->placement));
    const int n = placed->dimension;
    Indices *owners = &cells->owners[n - 1];
    cells->facets.count = cells->planes.count = 0;
    for (uint32_t i = 0; i < owners->count; i++)
        if (among_all || owners->items[i] != HIDDEN)
            TRY(PUSH(&cells->facets, i));
    TRY(lattice_facet_planes(placed, SPAN(cells->facets), &cells->planes));
    for (size_t i = 0; i < cells->facets.count; i++) {
        const double *plane = cells->planes.items + i * 2 * (size_t)n;
        Vector sight;
        vector_subtract(sight, eye->eye, eye->orthographic ? eye->target : plane, n);
        const bool front = vector_dot(sight, plane + n, n) > 1e-9 * vector_length(sight, n);
        if (front ? filter->drops_front : filter->drops_back)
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

/* How strongly a cell claims what it shares. One with no colour is opaque, but yields to one that
 * has one. */
static uint32_t claim_of(const Lattice *section, int rank, uint32_t cell) {
    const PackedColor color = lattice_color(section, rank, cell);
    return color ? 2 * (color >> 24) + 1 : 2 * 255;
}

static uint32_t choose_owner(const Cells *cells, const Lattice *section, const CellFilter *filter,
                             uint32_t a, uint32_t b) {
    if (filter->favours_opaque && a < LOOSE && b < LOOSE) {
        const uint32_t claims[] = {claim_of(section, cells->rank, a),
                                   claim_of(section, cells->rank, b)};
        if (claims[0] != claims[1])
            return claims[0] > claims[1] ? a : b;
    }
    return MIN(a, b);
}

static bool hand_down(Cells *cells, const Lattice *section, const CellFilter *filter, int rank) {
    Indices *below = &cells->owners[rank - 1];
    TRY(FILL(below, lattice_count(section, rank - 1), 0xFF));
    for (size_t element = 0; element < cells->owners[rank].count; element++) {
        const Span facets = lattice_facets(section, rank, element);
        /* What bounds a loose element is seen with it. */
        const uint32_t owner = cells->owners[rank].items[element] == NO_INDEX
                                   ? LOOSE
                                   : cells->owners[rank].items[element];
        for (size_t i = 0; i < facets.count; i++)
            below->items[facets.items[i]] =
                choose_owner(cells, section, filter, below->items[facets.items[i]], owner);
    }
    return true;
}

/* A cut along facets of a solid keeps each as a body, and the cells between those are walls. */
static bool hide_walls(Cells *cells, const Lattice *section, bool is_cut) {
    const Indices *held = &section->ranks[cells->rank + 1].members;
    TRY(FILL(&cells->holders, lattice_count(section, cells->rank), 0));
    for (size_t i = 0; i < held->count; i++) {
        if (cells->holders.items[held->items[i]])
            cells->owners[cells->rank].items[held->items[i]] = HIDDEN;
        cells->holders.items[held->items[i]] = true;
    }
    /* A cut that touches a reflex ridge keeps that, inside its solid. */
    for (size_t i = 0; is_cut && held->count && i < cells->holders.count; i++)
        if (!cells->holders.items[i])
            cells->owners[cells->rank].items[i] = HIDDEN;
    return true;
}

static bool list_cells(Cells *cells, const Section *section, const CellFilter *filter,
                       const Roles *roles) {
    const Shape *shape = section->shape;
    cells->rank = section_cell_rank(section);
    assert(cells->rank >= 0 && cells->rank < RANK_COUNT);
    Indices *owners = &cells->owners[cells->rank];
    TRY(RESIZE(owners, lattice_count(section->lattice, cells->rank)));
    for (uint32_t cell = 0; cell < owners->count; cell++) {
        const Role role = roles_in_section(roles, section, cells->rank, cell);
        /* A cell that lay in the plane goes with the one that it bounds. */
        const Role parent =
            roles_get(roles, (ElementId){shape->cell_rank, cells_origin(cells, section, cell)});
        const bool is_left_out = role.is_hidden || parent.is_hidden || role.is_open ||
                                 (roles->keeps_only_some && !role.is_kept);
        owners->items[cell] = is_left_out ? HIDDEN : cell;
    }
    if (filter->drops_inner && cells->rank == 2)
        TRY(hide_walls(cells, section->lattice, section->cut_count > 0));
    return true;
}

static bool cull_near(Cells *cells, const Lattice *section, const Form *nearness) {
    Indices *owners = &cells->owners[cells->rank];
    for (uint32_t cell = 0; cell < owners->count; cell++) {
        Vector center;
        if (owners->items[cell] == HIDDEN)
            continue;
        TRY(lattice_center(section, cells->rank, cell, &cells->descent, center));
        if (form_value(nearness, center, section->dimension) > 0)
            owners->items[cell] = HIDDEN;
    }
    return true;
}

static void hide_shared_facets(Cells *cells) {
    for (size_t i = 0; i < cells->holders.count; i++)
        if (cells->holders.items[i] == 2)
            cells->owners[cells->rank - 1].items[i] = HIDDEN;
}

bool cells_sort_out(Cells *cells, const Section *section, const CellFilter *given,
                    const Roles *roles) {
    const Lattice *lattice = section->lattice;
    const int dimension = section->placement.outputs;
    CellFilter filter = *given;
    TRY(list_cells(cells, section, &filter, roles));
    bool by_facing = filter.has_eye && (filter.drops_back || filter.drops_front);
    const bool solid = cells->rank == dimension,
               inner = cells->rank >= 3 && (filter.drops_inner || (solid && by_facing));
    bool any_outer = true;
    if (inner)
        TRY(count_holders(cells, lattice, &any_outer));
    /* Every face of a closed shape is between two cells. Its picture's outside is where the cells
     * that face the eye end. */
    if (filter.has_eye && !any_outer && !by_facing)
        by_facing = filter.drops_back = true;
    if (by_facing && cells->rank == dimension - 1) {
        TRY(cull_by_facing(cells, section, &filter, true));
        if (inner)
            TRY(count_holders(cells, lattice, &any_outer));
    }
    if (filter.drops_near)
        TRY(cull_near(cells, lattice, &filter.nearness));
    if (cells->rank == 0)
        return true;
    TRY(hand_down(cells, lattice, &filter, cells->rank));
    if (inner && any_outer)
        hide_shared_facets(cells);
    if (by_facing && solid)
        TRY(cull_by_facing(cells, section, &filter, false));
    for (int rank = cells->rank - 1; rank > 0; rank--)
        TRY(hand_down(cells, lattice, &filter, rank));
    return true;
}
