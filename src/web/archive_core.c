#include "web/archive_core.h"

#include "drawing/color.h"
#include "drawing/styles/table.h"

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

void archive_shape(Archive *archive, Shape *shape) {
    assert(!shape->bounds);
    bool has_net = shape->net, *const flags[] = {&has_net,
                                                 &shape->has_translucency,
                                                 &shape->has_clear_paint,
                                                 &shape->curved,
                                                 &shape->knows_crossing,
                                                 &shape->crosses_itself};
    for (size_t i = 0; i < LENGTH(flags); i++)
        ARCHIVE(archive, *flags[i]);
    archive_lattice(archive, &shape->lattice);
    ARCHIVE(archive, shape->rank);
    ARCHIVE(archive, shape->cell_rank);
    ARCHIVE(archive, shape->span_dimension);
    ARCHIVE(archive, shape->ball);
    ARCHIVE(archive, shape->allowance);
    ARCHIVE(archive, shape->tolerance);
    ARCHIVE(archive, shape->mean_edge);
    ARCHIVE(archive, shape->spacing);
    ARCHIVE(archive, shape->stretch);
    ARCHIVE(archive, shape->serial);
    ARCHIVE_ARRAY(archive, &shape->tints);
    archive_types(archive, &shape->types);
    for (size_t i = 0, count = ARCHIVE_COUNT(archive, &shape->field_ranges); i < count; i++) {
        ARCHIVE(archive, shape->field_ranges.items[i].range);
        ARCHIVE(archive, shape->field_ranges.items[i].has_gaps);
    }
    if (has_net && archive_reads(archive))
        archive->failed |= !(shape->net = calloc(1, sizeof(Net)));
    if (shape->net)
        archive_net(archive, shape->net);
}

void archive_framing(Archive *archive, Framing *framing) {
    archive_count(archive, &framing->span.dimension, MAX_DIMENSION);
    archive_count(archive, &framing->span.count, MAX_DIMENSION);
    for (int i = 0; i < framing->span.count; i++)
        archive_doubles(archive, framing->span.rows[i], framing->span.dimension);
    for (int dimension = 0; dimension <= MAX_DIMENSION; dimension++)
        archive_doubles(archive, framing->eyes[dimension], dimension);
    ARCHIVE(archive, framing->horizon);
    ARCHIVE(archive, framing->orbit);
    ARCHIVE(archive, framing->target);
    ARCHIVE(archive, framing->distance);
    ARCHIVE(archive, framing->magnification);
    Remedy *remedy = &framing->remedy;
    ARCHIVE(archive, remedy->exists);
    if (!remedy->exists)
        return;
    archive_count(archive, &remedy->rounding.inputs, MAX_DIMENSION - 1);
    archive_count(archive, &remedy->rounding.outputs, MAX_DIMENSION);
    const int n = remedy->rounding.inputs;
    archive_doubles(archive, remedy->eye, n + 1);
    archive_doubles(archive, remedy->target, n + 1);
    for (int i = 0; i <= remedy->rounding.outputs; i++) {
        Form *form = i ? &remedy->rounding.rows[i - 1] : &remedy->tilt;
        archive_doubles(archive, form->slope, n);
        ARCHIVE(archive, form->offset);
    }
}

static void archive_pose(Archive *archive, View *view) {
    const int n = view->dimension;
    archive_doubles(archive, view->center, n);
    archive_count(archive, &view->turn_count, MAX_TURNS);
    for (Turn *turn = view->turns; turn < view->turns + view->turn_count; turn++) {
        ARCHIVE(archive, turn->from);
        ARCHIVE(archive, turn->to);
        ARCHIVE(archive, turn->degrees);
        ARCHIVE(archive, turn->front);
    }
    archive_count(archive, &view->front_count, MAX_FRONTS);
    for (int i = 0; i < view->front_count; i++)
        archive_doubles(archive, view->fronts[i], n);
    ARCHIVE(archive, view->front_facet);
    archive_count(archive, &view->cut_count, MAX_DIMENSION);
    for (CutPlane *cut = view->cuts; cut < view->cuts + view->cut_count; cut++) {
        archive_doubles(archive, cut->left.slope, n);
        ARCHIVE(archive, cut->left.offset);
        ARCHIVE(archive, cut->level);
    }
}

static void archive_cameras(Archive *archive, View *view) {
    archive_count(archive, &view->top_camera, MAX_DIMENSION);
    for (int dimension = 0; dimension <= MAX(view->top_camera, 4); dimension++) {
        CameraChoice *camera = &view->cameras[dimension];
        ARCHIVE(archive, camera->has_eye);
        ARCHIVE(archive, camera->has_target);
        archive_doubles(archive, camera->eye, camera->has_eye ? dimension : 0);
        archive_doubles(archive, camera->target, camera->has_target ? dimension : 0);
        ARCHIVE(archive, camera->fov);
        ARCHIVE(archive, camera->projection);
    }
    ARCHIVE(archive, view->has_orbit);
    ARCHIVE(archive, view->orbit);
    ARCHIVE(archive, view->coxeter);
    archive_count(archive, &view->basis_rows, LENGTH(view->basis));
    archive_count(archive, &view->basis_length, MAX_DIMENSION);
    for (int i = 0; i < view->basis_rows; i++)
        archive_doubles(archive, view->basis[i], view->basis_length);
    ARCHIVE(archive, view->fit);
    ARCHIVE(archive, view->up);
    ARCHIVE(archive, view->zoom);
}

static int place_set(Archive *archive, ViewParts *parts, const ElementSet *set) {
    for (size_t i = 0; i < parts->sets.count; i++)
        if (parts->sets.items[i].identity == set->identity)
            return (int)i;
    ElementSet copy = {.rank = set->rank, .identity = set->identity};
    if (!COPY(&copy.members, &set->members) || !PUSH(&parts->sets, copy)) {
        RELEASE(&copy.members);
        archive->failed = true;
    }
    return (int)parts->sets.count - 1;
}

static void archive_set_list(Archive *archive, SetList *list, ViewParts *parts) {
    archive_count(archive, &list->count, MAX_SETS);
    for (int i = 0; i < list->count; i++) {
        int place = archive_reads(archive) ? 0 : place_set(archive, parts, list->items[i]);
        archive_count(archive, &place, (int)parts->sets.count - 1);
        if (archive_reads(archive) && !archive->failed)
            list->items[i] = &parts->sets.items[place];
    }
}

/* Each of these is its place in a table, counted from 1, or 0 for NULL. */
static void archive_style(Archive *archive, const Style **style) {
    uint8_t place = 0;
    while (*style && style_at(place++) != *style) {
    }
    ARCHIVE(archive, place);
    *style = place ? style_at(place - 1U) : NULL;
}

static void archive_colormap(Archive *archive, const Colormap **colormap) {
    uint8_t place = 0;
    while (*colormap && colormap_at(place++) != *colormap) {
    }
    ARCHIVE(archive, place);
    *colormap = place ? colormap_at(place - 1U) : NULL;
}

static void archive_texture(Archive *archive, const Texture **texture, ViewParts *parts) {
    int place = 0;
    for (size_t i = 0; *texture && i < parts->textures.count; i++)
        if (parts->textures.items[i].serial == (*texture)->serial)
            place = (int)i + 1;
    if (*texture && !place) {
        archive->failed |= !PUSH(&parts->textures, **texture);
        place = (int)parts->textures.count;
    }
    archive_count(archive, &place, (int)parts->textures.count);
    if (archive_reads(archive) && place)
        *texture = &parts->textures.items[place - 1];
}

static void archive_appearance(Archive *archive, Appearance *appearance, ViewParts *parts) {
    archive_string(archive, &appearance->name);
    archive_style(archive, &appearance->style);
    archive_colormap(archive, &appearance->colormap);
    archive_texture(archive, &appearance->texture, parts);
    ARCHIVE(archive, appearance->color_by);
    ARCHIVE(archive, appearance->color_axis);
    ARCHIVE(archive, appearance->color_field);
    ARCHIVE(archive, appearance->has_color);
    ARCHIVE(archive, appearance->color);
    ARCHIVE(archive, appearance->line_width);
    ARCHIVE(archive, appearance->opacity);
    ARCHIVE(archive, appearance->thickness);
    ARCHIVE(archive, appearance->is_shrunk);
    ARCHIVE(archive, appearance->shrink);
    ARCHIVE(archive, appearance->unfold);
    ARCHIVE(archive, appearance->culls);
    ARCHIVE(archive, appearance->edges);
    ARCHIVE(archive, appearance->shading);
    archive_set_list(archive, &appearance->only, parts);
    archive_set_list(archive, &appearance->hidden, parts);
    archive_set_list(archive, &appearance->highlighted, parts);
    archive_set_list(archive, &appearance->labelled, parts);
    for (int i = 0; i < appearance->highlighted.count; i++)
        ARCHIVE(archive, appearance->highlight_colors[i]);
    for (int i = 0; i < appearance->labelled.count; i++)
        ARCHIVE(archive, appearance->label_kinds[i]);
}

void archive_view(Archive *archive, View *view, ViewParts *parts) {
    archive_count(archive, &view->dimension, MAX_DIMENSION);
    archive_pose(archive, view);
    archive_cameras(archive, view);
    archive_count(archive, &view->shape_count, MAX_SHAPES);
    for (int i = 0; i < view->shape_count; i++)
        archive_appearance(archive, &view->appearances[i], parts);
    archive_count(archive, &view->mark_count, MAX_MARKS);
    for (Mark *mark = view->marks; mark < view->marks + view->mark_count; mark++) {
        archive_doubles(archive, mark->place, view->dimension);
        archive_string(archive, &mark->text);
    }
    bool *const flags[] = {&view->has_ghost,  &view->has_axes,       &view->has_legend,
                           &view->is_picture, &view->is_one_of_many, &view->moves};
    for (size_t i = 0; i < LENGTH(flags); i++)
        ARCHIVE(archive, *flags[i]);
    ARCHIVE(archive, view->width);
    ARCHIVE(archive, view->height);
    ARCHIVE(archive, view->font_size);
    ARCHIVE(archive, view->background);
}

void archive_view_parts(Archive *archive, ViewParts *parts) {
    for (size_t i = 0, count = ARCHIVE_COUNT(archive, &parts->sets); i < count; i++) {
        ElementSet *set = &parts->sets.items[i];
        ARCHIVE(archive, set->rank);
        ARCHIVE(archive, set->identity);
        ARCHIVE_ARRAY(archive, &set->members);
    }
    for (size_t i = 0, count = ARCHIVE_COUNT(archive, &parts->textures); i < count; i++) {
        Image *image = &parts->textures.items[i].image;
        ARCHIVE(archive, image->width);
        ARCHIVE(archive, image->height);
        ARCHIVE(archive, image->bottom_up);
        ARCHIVE(archive, image->opaque);
        ARCHIVE_ARRAY(archive, &image->pixels);
    }
}

void view_parts_free(ViewParts *parts, bool owns_pixels) {
    for (size_t i = 0; i < parts->sets.count; i++)
        RELEASE(&parts->sets.items[i].members);
    for (size_t i = 0; i < parts->textures.count && owns_pixels; i++)
        image_free(&parts->textures.items[i].image);
    RELEASE(&parts->sets);
    RELEASE(&parts->textures);
}
