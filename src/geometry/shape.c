#include "geometry/shape.h"

#include "geometry/crossing.h"
#include "geometry/measure.h"

/* Uniform polytopes have equal edges however many cells they have, and meshes do not. */
static bool looks_curved(const Shape *shape, EdgeLengths edges) {
    return lattice_count(&shape->lattice, shape->cell_rank) >= 200 &&
           edges.longest > 1.05 * edges.shortest;
}

Shape *shape_create(Lattice *lattice, int rank, Smoothness smoothness) {
    Shape *shape = calloc(1, sizeof *shape);
    if (!shape)
        return NULL;
    SWAP(Lattice, shape->lattice, *lattice);
    const Lattice *own = &shape->lattice;
    shape->rank = MAX(rank, lattice_rank(own));
    const bool is_one_body = shape->rank > 1 && lattice_count(own, shape->rank) <= 1;
    shape->cell_rank = MAX(shape->rank - is_one_body, 0);
    shape->ball = cloud_ball(lattice_cloud(own));
    shape->allowance = lattice_allowance(own);
    shape->tolerance = lattice_tolerance(own);
    const EdgeLengths edges = edge_lengths(own);
    shape->mean_edge = edges.mean;
    shape->curved = smoothness == KNOWN_CURVED ||
                    (smoothness == PERHAPS_CURVED && !own->convex && looks_curved(shape, edges));
    return shape;
}

void shape_free(Shape *shape) {
    if (!shape)
        return;
    lattice_free(&shape->lattice);
    cut_index_free(&shape->index);
    cell_types_free(&shape->types);
    RELEASE(&shape->tints);
    free(shape);
}

bool shape_has_colors(const Shape *shape) {
    for (int rank = 1; rank < RANK_COUNT; rank++)
        if (shape->lattice.colors[rank].count)
            return true;
    return shape->lattice.has_vertex_colors;
}

bool shape_prepare_cuts(Shape *shape, int top_rank) {
    top_rank = MIN(top_rank, MAX(shape->rank, 1));
    if (shape->indexed_rank > top_rank)
        return true;
    shape->indexed_rank = 0;
    TRY(cut_index_build(&shape->index, &shape->lattice, top_rank));
    shape->indexed_rank = top_rank + 1;
    return true;
}

bool shape_prepare_types(Shape *shape) {
    if (shape->types.types.count ||
        cell_types_find(&shape->types, &shape->lattice, shape->cell_rank, shape->tolerance))
        return true;
    cell_types_free(&shape->types);
    return false;
}

bool shape_prepare_crossing(Shape *shape) {
    return lattice_crosses_itself(&shape->lattice, &shape->crosses_itself);
}

bool shape_prepare_tints(Shape *shape) {
    const Lattice *lattice = &shape->lattice;
    const int rank = shape->cell_rank;
    if (shape->tints.count || rank == 0)
        return true;
    Bytes taken = {0}; /* for each facet, a bit for each tint among the cells that hold it */
    const bool ok = FILL(&taken, lattice_count(lattice, rank - 1), 0) &&
                    RESIZE(&shape->tints, lattice_count(lattice, rank));
    for (size_t cell = 0; ok && cell < shape->tints.count; cell++) {
        const Span facets = lattice_facets(lattice, rank, cell);
        unsigned nearby = 0, tint = cell % TINT_COUNT;
        for (size_t i = 0; i < facets.count; i++)
            nearby |= taken.items[facets.items[i]];
        for (int tries = 0; tries < TINT_COUNT && nearby >> tint & 1; tries++)
            tint = (tint + 1) % TINT_COUNT;
        for (size_t i = 0; i < facets.count; i++)
            taken.items[facets.items[i]] |= (uint8_t)(1U << tint);
        shape->tints.items[cell] = (uint8_t)tint;
    }
    RELEASE(&taken);
    return ok;
}
