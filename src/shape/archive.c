#include "shape/archive.h"

#include <assert.h>

/* These are copied whole, so they must be laid out alike here and in WebAssembly. */
static_assert(sizeof(Ball) == sizeof(Vector) + sizeof(double), "a ball has only doubles");
static_assert(sizeof(Hinge) == 3 * sizeof(Vector) + 16, "a hinge has no pointer or padding");

static void archive_traits(Archive *archive, Traits *traits) {
    bool *const flags[] = {&traits->keeps_letters,    &traits->is_from_star,
                           &traits->has_open_part,    &traits->is_compound,
                           &traits->is_complex_curve, &traits->is_paper_net,
                           &traits->has_plane,        &traits->is_clipped};
    for (size_t i = 0; i < LENGTH(flags); i++)
        ARCHIVE(archive, *flags[i]);
    ARCHIVE(archive, traits->origin);
    ARCHIVE(archive, traits->plane);
    ARCHIVE_ARRAY(archive, &traits->tabs);
    ARCHIVE_ARRAY(archive, &traits->openings);
    archive_strings(archive, &traits->axis_names);
}

static void archive_lattice(Archive *archive, Lattice *lattice) {
    archive_count(archive, &lattice->dimension, MAX_DIMENSION);
    ARCHIVE(archive, lattice->convex);
    ARCHIVE(archive, lattice->has_vertex_colors);
    ARCHIVE(archive, lattice->has_uv);
    ARCHIVE(archive, lattice->rounding);
    archive_size(archive, &lattice->vertex_count);
    ARCHIVE_ARRAY(archive, &lattice->coordinates);
    ARCHIVE_ARRAY(archive, &lattice->paint);
    ARCHIVE_ARRAY(archive, &lattice->fields);
    for (int rank = 0; rank < RANK_COUNT; rank++) {
        archive_sets(archive, &lattice->ranks[rank]);
        ARCHIVE_ARRAY(archive, &lattice->colors[rank]);
    }
    archive_traits(archive, &lattice->traits);
    archive_strings(archive, &lattice->vertex_names);
    archive_strings(archive, &lattice->field_names);
}

static void archive_net(Archive *archive, Net *net) {
    ARCHIVE(archive, net->tree.dimension);
    ARCHIVE(archive, net->tree.root);
    ARCHIVE(archive, net->tree.normal);
    ARCHIVE_ARRAY(archive, &net->tree.hinges);
    ARCHIVE_ARRAY(archive, &net->closed);
    ARCHIVE_ARRAY(archive, &net->facet_of);
    ARCHIVE_ARRAY(archive, &net->ridge_sources);
}

static void archive_types(Archive *archive, CellTypes *types) {
    ARCHIVE_ARRAY(archive, &types->type_of);
    for (size_t i = 0, count = ARCHIVE_COUNT(archive, &types->types); i < count; i++) {
        archive_size(archive, &types->types.items[i].members);
        archive_size(archive, &types->types.items[i].vertex_count);
        archive_size(archive, &types->types.items[i].facet_count);
    }
}

static void archive_body(Archive *archive, Body *body) {
    bool *const flags[] = {&body->numbers_facets, &body->is_surveyed, &body->is_unbounded,
                           &body->is_box_given, &body->is_uniform};
    for (size_t i = 0; i < LENGTH(flags); i++)
        ARCHIVE(archive, *flags[i]);
    archive_count(archive, &body->region.dimension, MAX_DIMENSION);
    ARCHIVE_ARRAY(archive, &body->region.is_nonnegative);
    ARCHIVE_ARRAY(archive, &body->region.inequalities);
    ARCHIVE_ARRAY(archive, &body->region.equations);
    ARCHIVE(archive, body->rounding);
    ARCHIVE(archive, body->rank);
    ARCHIVE(archive, body->box);
    ARCHIVE(archive, body->ball);
    ARCHIVE_ARRAY(archive, &body->kinds);
    ARCHIVE_ARRAY(archive, &body->kind_of);
}

static void archive_cutting(Archive *archive, Cutting *cutting) {
    assert(!cutting->definition);
    bool has_body = cutting->body;
    ARCHIVE(archive, has_body);
    if (has_body && archive_reads(archive))
        archive->failed |= !(cutting->body = calloc(1, sizeof(Body)));
    if (!cutting->body)
        return;
    archive_body(archive, cutting->body);
    ARCHIVE(archive, cutting->is_unbuilt);
    for (int rank = 0; rank < RANK_COUNT; rank++)
        archive_sets(archive, &cutting->cells_at[rank]);
}

void archive_shape(Archive *archive, Shape *shape) {
    bool has_net = shape->net, *const flags[] = {&has_net,
                                                 &shape->has_translucency,
                                                 &shape->has_clear_paint,
                                                 &shape->curved,
                                                 &shape->is_vast,
                                                 &shape->favours_types,
                                                 &shape->knows_crossing,
                                                 &shape->crosses_itself};
    for (size_t i = 0; i < LENGTH(flags); i++)
        ARCHIVE(archive, *flags[i]);
    archive_lattice(archive, &shape->lattice);
    ARCHIVE(archive, shape->rank);
    ARCHIVE(archive, shape->cell_rank);
    ARCHIVE(archive, shape->span_dimension);
    ARCHIVE(archive, shape->center);
    ARCHIVE(archive, shape->section_faces);
    ARCHIVE(archive, shape->ball);
    ARCHIVE(archive, shape->allowance);
    ARCHIVE(archive, shape->tolerance);
    ARCHIVE(archive, shape->mean_edge);
    ARCHIVE(archive, shape->spacing);
    ARCHIVE(archive, shape->stretch);
    ARCHIVE(archive, shape->identity);
    ARCHIVE_ARRAY(archive, &shape->tints);
    archive_types(archive, &shape->types);
    archive_cutting(archive, &shape->cutting);
    for (size_t i = 0, count = ARCHIVE_COUNT(archive, &shape->field_ranges); i < count; i++) {
        ARCHIVE(archive, shape->field_ranges.items[i].range);
        ARCHIVE(archive, shape->field_ranges.items[i].has_gaps);
    }
    if (has_net && archive_reads(archive))
        archive->failed |= !(shape->net = calloc(1, sizeof(Net)));
    if (shape->net)
        archive_net(archive, shape->net);
}

size_t shape_archive_size(const Shape *shape) {
    size_t size = shape->cutting.body ? shape->cutting.body->region.inequalities.count / 4 : 0;
    for (int rank = 0; rank < RANK_COUNT; rank++)
        size += lattice_count(&shape->lattice, rank);
    return size;
}
