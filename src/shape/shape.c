#include "shape/shape.h"

#include "convex/restrict.h"
#include "convex/traits.h"
#include "geometry/coarsen.h"
#include "geometry/crossing.h"
#include "geometry/measure.h"

#include <assert.h>

/* Uniform polytopes have equal edges however many cells they have, and meshes do not. */
static bool looks_curved(const Shape *shape, EdgeLengths edges) {
    if (shape->rank == 1) {
        const size_t count = lattice_count(&shape->lattice, 1);
        return count >= 50 && (double)count < 1.02 * (double)shape->lattice.vertex_count &&
               (edges.longest < 0.25 * shape->ball.radius || count >= 200);
    }
    return lattice_count(&shape->lattice, shape->cell_rank) >= 200 &&
           edges.longest > 1.05 * edges.shortest;
}

static void find_translucency(Shape *shape) {
    const Lattice *lattice = &shape->lattice;
    for (int rank = 2; rank < RANK_COUNT; rank++)
        for (size_t i = 0; i < lattice->colors[rank].count; i++)
            shape->has_translucency |=
                lattice_color(lattice, rank, i) && lattice_color(lattice, rank, i) >> 24 < 0xFF;
    for (size_t i = 0; i < lattice->vertex_count && lattice->has_vertex_colors; i++)
        shape->has_clear_paint |= lattice->paint.items[i * PAINT_SIZE + 3] < 0.998;
}

static bool find_field_ranges(Shape *shape) {
    const Lattice *lattice = &shape->lattice;
    const size_t count = strings_count(&lattice->field_names);
    for (size_t field = 0; field < count; field++) {
        FieldRange found = {EMPTY_INTERVAL, false};
        for (size_t at = field; at < lattice->fields.count; at += count) {
            found.has_gaps |= isnan(lattice->fields.items[at]) != 0;
            if (isfinite(lattice->fields.items[at]))
                interval_include(&found.range, lattice->fields.items[at]);
        }
        if (!(found.range.low < found.range.high)) {
            const double only = isfinite(found.range.low) ? found.range.low : 0,
                         room = fmax(fabs(only), 1) / 2;
            found.range = (Interval){only - room, only + room};
        }
        TRY(PUSH(&shape->field_ranges, found));
    }
    return true;
}

static int find_span_dimension(const Shape *shape) {
    if (shape->rank == shape->lattice.dimension || shape->lattice.dimension <= 3)
        return shape->lattice.dimension;
    Basis span;
    cloud_span(lattice_cloud(&shape->lattice), 4 * shape->tolerance, &span);
    return MAX(span.count, shape->rank);
}

static bool find_spacing(Shape *shape) {
    const Lattice *lattice = &shape->lattice;
    const size_t count = lattice_count(lattice, 1);
    shape->spacing = shape->mean_edge;
    if (shape->curved || count > 20000)
        return true;
    Doubles shortest = {0};
    TRY(FILL(&shortest, lattice->vertex_count, 0));
    for (size_t i = 0; i < count; i++) {
        const uint32_t *ends = lattice_facets(lattice, 1, i).items;
        const double length = vector_distance(lattice_vertex(lattice, ends[0]),
                                              lattice_vertex(lattice, ends[1]), lattice->dimension);
        for (int k = 0; k < 2; k++)
            if (shortest.items[ends[k]] == 0 || length < shortest.items[ends[k]])
                shortest.items[ends[k]] = length;
    }
    double sum = 0, joined = 0;
    for (size_t i = 0; i < shortest.count; i++) {
        sum += shortest.items[i];
        joined += shortest.items[i] > 0;
    }
    if (sum > 0)
        shape->spacing = sum / joined;
    RELEASE(&shortest);
    return true;
}

Shape *shape_create(Lattice *lattice, int rank) {
    Shape *shape = calloc(1, sizeof *shape);
    if (!shape)
        return NULL;
    SWAP(Lattice, shape->lattice, *lattice);
    const Lattice *own = &shape->lattice;
    shape->rank = MAX(rank, lattice_rank(own));
    const bool is_one_body = shape->rank > 1 && lattice_count(own, shape->rank) <= 1;
    shape->cell_rank = MAX(shape->rank - is_one_body, 0);
    for (int axis = 0; axis < MAX_DIMENSION; axis++)
        shape->stretch[axis] = 1;
    shape->ball = cloud_ball(lattice_cloud(own));
    shape->allowance = lattice_allowance(own);
    shape->tolerance = lattice_tolerance(own);
    shape->span_dimension = find_span_dimension(shape);
    const EdgeLengths edges = edge_lengths(own);
    shape->mean_edge = edges.mean;
    shape->curved = own->traits.origin == MESHED || (own->traits.origin == READ_FROM_FILE &&
                                                     !own->convex && looks_curved(shape, edges));
    find_translucency(shape);
    if (find_field_ranges(shape) && find_spacing(shape))
        return shape;
    shape_free(shape);
    return NULL;
}

static bool add_box_corners(Lattice *lattice, const Bounds *bounds) {
    Vector corners[2];
    lattice->dimension = bounds->dimension;
    vector_copy(lattice->rounding, bounds->rounding, bounds->dimension);
    for (int axis = 0; axis < bounds->dimension; axis++) {
        corners[0][axis] = bounds->box[axis].low;
        corners[1][axis] = bounds->box[axis].high;
    }
    return lattice_add_vertex(lattice, corners[0]) && lattice_add_vertex(lattice, corners[1]);
}

Shape *shape_create_bounded(Bounds *bounds, Lattice *lattice) {
    lattice->convex = true;
    Shape *shape = lattice->vertex_count || add_box_corners(lattice, bounds)
                       ? shape_create(lattice, bounds->dimension)
                       : NULL;
    if (shape && (shape->bounds = calloc(1, sizeof *bounds))) {
        SWAP(Bounds, *shape->bounds, *bounds);
        shape->ball = shape->bounds->ball;
        shape->knows_crossing = true;
        if (bounds_sample_section(shape->bounds, &shape->allowance, &shape->section_faces,
                                  &shape->mean_edge)) {
            shape->spacing = shape->mean_edge;
            return shape;
        }
    }
    shape_free(shape);
    return NULL;
}

size_t shape_count(const Shape *shape, int rank) {
    if (shape->bounds && rank == shape->cell_rank)
        return bounds_count(shape->bounds);
    /* The first element of each rank is there to be turned to the front. */
    return shape->bounds ? rank <= shape->rank : lattice_count(&shape->lattice, rank);
}

bool shape_center(const Shape *shape, int rank, uint32_t element, Descent *descent,
                  double *center) {
    const Bounds *bounds = shape->bounds;
    if (!bounds)
        return lattice_center(&shape->lattice, rank, element, descent, center);
    const int n = bounds->dimension;
    assert(bounds->is_uniform && (element == 0 || rank == shape->cell_rank));
    vector_copy(center, element ? bounds->ball.center : bounds->first_centers[rank], n);
    const double *row = bounds_row(bounds, element);
    if (element)
        vector_add_scaled(center, row, row[n] - vector_dot(row, center, n), n);
    return true;
}

bool shape_find_range(const Shape *shape, const Form *form, Interval *range) {
    *range = form_range(form, lattice_cloud(&shape->lattice));
    if (!shape->bounds)
        return true;
    Restrictor *restrictor = restrictor_create();
    const bool ok =
        restrictor &&
        restrictor_find_range(restrictor, &(Restriction){shape->bounds, &shape->allowance, NULL, 0},
                              form, range, &(Error){0});
    restrictor_free(restrictor);
    return ok;
}

void shape_free(Shape *shape) {
    if (!shape)
        return;
    if (shape->bounds)
        bounds_free(shape->bounds);
    free(shape->bounds);
    lattice_free(&shape->lattice);
    cut_index_free(&shape->index);
    cell_types_free(&shape->types);
    RELEASE(&shape->tints);
    if (shape->net)
        net_free(shape->net);
    free(shape->net);
    RELEASE(&shape->field_ranges);
    free(shape);
}

static Shape *copy_through(const Shape *shape, const Affine *map) {
    Lattice lattice = {0};
    Shape *copy = NULL;
    if (lattice_transform(&lattice, &shape->lattice, map)) {
        /* Whether it is curved has been judged in its true proportions. */
        if (!shape_is_data(shape))
            lattice.traits.origin = shape->curved ? MESHED : MADE_BY_RULE;
        copy = shape_create(&lattice, shape->rank);
    }
    lattice_free(&lattice);
    if (copy) {
        copy->knows_crossing = shape->knows_crossing;
        copy->crosses_itself = shape->crosses_itself;
    }
    return copy;
}

Shape *shape_embed(const Shape *shape, int dimension) {
    const Affine map = affine_embedding(shape->lattice.dimension, dimension);
    return copy_through(shape, &map);
}

static Shape *stretch_bounds(const Shape *shape, const Affine *map, const double *factors) {
    Bounds bounds;
    Lattice lattice = {0};
    Shape *copy = NULL;
    if (bounds_copy(&bounds, shape->bounds) && lattice_transform(&lattice, &shape->lattice, map)) {
        bounds_map(&bounds, factors, (Vector){0});
        copy = shape_create_bounded(&bounds, &lattice);
    }
    bounds_free(&bounds);
    lattice_free(&lattice);
    return copy;
}

Shape *shape_stretch(const Shape *shape, const double *factors) {
    const int n = shape->lattice.dimension;
    Affine map = {.inputs = n, .outputs = n};
    for (int axis = 0; axis < n; axis++)
        map.rows[axis].slope[axis] = factors[axis];
    Shape *copy = shape->bounds ? stretch_bounds(shape, &map, factors) : copy_through(shape, &map);
    if (copy && COPY(&copy->types.types, &shape->types.types) &&
        COPY(&copy->types.type_of, &shape->types.type_of)) {
        vector_copy(copy->stretch, factors, n);
        return copy;
    }
    shape_free(copy);
    return NULL;
}

Shape *shape_coarsen(const Shape *shape, size_t vertex_count) {
    const double share = (double)vertex_count / (double)shape->lattice.vertex_count;
    Lattice lattice = {0};
    Shape *copy = NULL;
    const Affine same = affine_embedding(shape->lattice.dimension, shape->lattice.dimension);
    if (lattice_coarsen(&lattice, &shape->lattice,
                        shape->mean_edge / pow(share, 1.0 / MAX(shape->cell_rank, 1))) &&
        traits_carry(&lattice.traits, &shape->lattice.traits, &same)) {
        lattice.traits.origin = MESHED;
        copy = shape_create(&lattice, -1);
    }
    lattice_free(&lattice);
    if (!copy || !COPY(&copy->field_ranges, &shape->field_ranges)) {
        shape_free(copy);
        return NULL;
    }
    copy->ball = shape->ball;
    vector_copy(copy->stretch, shape->stretch, MAX_DIMENSION);
    return copy;
}

static bool make_room_to_unfold(Shape *shape) {
    enum { STAGES = 9 };
    Lattice stages = {.dimension = shape->lattice.dimension};
    Doubles stage = {0};
    bool ok = true;
    for (int i = 0; ok && i < STAGES; i++)
        ok = net_open(shape->net, i / (STAGES - 1.0), &stage) &&
             APPEND(&stages.coordinates, stage.items, stage.count);
    if (ok) {
        stages.vertex_count = STAGES * shape->lattice.vertex_count;
        vector_copy(stages.rounding, shape->lattice.rounding, stages.dimension);
        shape->ball = cloud_ball(lattice_cloud(&stages));
        shape->allowance = lattice_allowance(&stages);
    }
    lattice_free(&stages);
    RELEASE(&stage);
    return ok;
}

Shape *shape_slit(const Shape *shape, Error *error) {
    Net *net = calloc(1, sizeof *net);
    Lattice lattice = {0};
    Shape *slit = NULL;
    if (net && net_make(net, &lattice, &shape->lattice, error))
        slit = shape_create(&lattice, -1);
    lattice_free(&lattice);
    if (!slit) {
        if (net)
            net_free(net);
        free(net);
        return NULL;
    }
    slit->net = net;
    if (make_room_to_unfold(slit))
        return slit;
    shape_free(slit);
    return NULL;
}

bool shape_has_colors(const Shape *shape) {
    for (int rank = 1; rank < RANK_COUNT; rank++)
        if (shape->lattice.colors[rank].count)
            return true;
    return shape->lattice.has_vertex_colors;
}

bool shape_prepare_cuts(Shape *shape, int top_rank) {
    top_rank = MIN(top_rank, MAX(shape->rank, 1));
    if (shape->indexed_rank > top_rank || shape->bounds)
        return true;
    shape->indexed_rank = 0;
    TRY(cut_index_build(&shape->index, &shape->lattice, top_rank));
    shape->indexed_rank = top_rank + 1;
    return true;
}

bool shape_prepare_types(Shape *shape) {
    if (shape->types.types.count ||
        (shape->bounds
             ? bounds_find_types(shape->bounds, &shape->types)
             : cell_types_find(&shape->types, &shape->lattice, shape->cell_rank, shape->tolerance)))
        return true;
    cell_types_free(&shape->types);
    return false;
}

bool shape_prepare_crossing(Shape *shape) {
    if (!shape->knows_crossing)
        TRY(lattice_crosses_itself(&shape->lattice, &shape->crosses_itself));
    shape->knows_crossing = true;
    return true;
}

bool shape_prepare_tints(Shape *shape) {
    const Lattice *lattice = &shape->lattice;
    const int rank = shape->cell_rank;
    if (shape->tints.count || rank == 0)
        return true;
    if (shape->bounds)
        return bounds_find_tints(shape->bounds, TINT_COUNT, &shape->tints);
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
