#include "shapes/shape.h"

#include "base/file.h"
#include "geometry/crossing.h"
#include "shapes/expression.h"
#include "shapes/source.h"

/* Uniform polytopes have equal edges however many cells they have, and meshes do not. */
static bool looks_curved(const Shape *shape, EdgeLengths edges) {
    return lattice_count(&shape->lattice, shape->cell_rank) >= 200 &&
           edges.longest > 1.05 * edges.shortest;
}

bool shape_name_is_path(const char *name) {
    const char *dot = strrchr(name, '.');
    return dot && !strpbrk(dot, "\"')}*") && !source_is_inequalities(name);
}

bool shape_check_size(const char *name, int top_rank, Error *error) {
    /* One that does not parse is left for shape_open to explain. */
    return source_exists(name) || !expression_count(name, 0, &(Census){0}, &(Error){0}) ||
           expression_count(name, top_rank, &(Census){0}, error);
}

static bool generate(Shape *shape, const ShapeRequest *request, bool *from_files, Error *error) {
    const ExpressionContext context = {request->top_rank, &request->options, &shape->inputs};
    Generated generated;
    TRY(expression_build(&generated, request->name, &context, error));
    shape->lattice = generated.lattice;
    shape->rank = generated.rank;
    shape->has_plane = generated.has_plane;
    memcpy(shape->plane, generated.plane, sizeof shape->plane);
    *from_files = generated.from_files;
    return true;
}

/* `meshed` tells whether the shape may be a mesh at all. */
static bool load(Shape *shape, const ShapeRequest *request, bool *meshed, Error *error) {
    *meshed = true;
    if (request->implicit.equations[0])
        return implicit_build(&shape->lattice, &request->implicit, request->options.observer,
                              error);
    const char *name = request->name;
    if (!source_exists(name) && source_is_inequalities(name))
        return source_read_inequalities(&shape->lattice, name, &request->options, error);
    if (!source_exists(name) && strchr(name, '=') && !strpbrk(name, "\"'"))
        return FAIL_USAGE(
            error, "'%.100s' is no file; to mesh an equation, put --implicit before it", name);
    if (source_exists(name) || shape_name_is_path(name))
        return source_read(&shape->lattice, name, &request->options, &shape->inputs, error);
    if (generate(shape, request, meshed, error))
        return true;
    return file_is_special(name) ? FAIL(error, "%s: expected a file, found a folder", name) : false;
}

Shape *shape_open(const ShapeRequest *request, Error *error) {
    Shape *shape = calloc(1, sizeof *shape);
    bool meshed = false;
    if (shape)
        shape->rank = -1;
    if (!shape || !load(shape, request, &meshed, error)) {
        shape_free(shape);
        return NULL;
    }
    const Lattice *lattice = &shape->lattice;
    shape->rank = MAX(shape->rank, lattice_rank(lattice));
    shape->cell_rank =
        MAX(shape->rank - (shape->rank > 1 && lattice_count(lattice, shape->rank) <= 1), 0);
    shape->ball = cloud_ball(lattice_cloud(lattice));
    shape->allowance = lattice_allowance(lattice);
    shape->tolerance = lattice_tolerance(lattice);
    const EdgeLengths edges = edge_lengths(lattice);
    shape->mean_edge = edges.mean;
    shape->curved = request->implicit.equations[0] ||
                    (meshed && !lattice->convex && looks_curved(shape, edges));
    return shape;
}

void shape_free(Shape *shape) {
    if (!shape)
        return;
    lattice_free(&shape->lattice);
    text_free(&shape->inputs);
    cut_index_free(&shape->index);
    cell_types_free(&shape->types);
    RELEASE(&shape->tints);
    free(shape);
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
