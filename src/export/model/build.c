#include "export/model/build.h"

#include "drawing/cells.h"
#include "drawing/gradient.h"
#include "export/model/tubes.h"
#include "geometry/winding.h"
#include "view/lens.h"

/* Printers break anything much thinner, in millimetres. */
static const double LEAST_STRUT = 1.2;

static const double NO_STRUT = -1;

enum { MOST_LINED_EDGES = 5000 };

/* The points of all the layers, each with a strut's radius there, or NO_STRUT. */
typedef struct {
    Model points;
    Doubles radii;
    bool is_closed;
} Draft;

static bool add_points(Draft *draft, const Projection *projection, const Layer *layer) {
    const Mesh *mesh = layer->mesh;
    const Styling *styling = &layer->styling;
    const Cascade *cascade = &projection->cameras.cascade;
    Gradient gradient;
    gradient_find(&gradient, projection, layer);
    for (size_t i = 0; i < mesh->point_count; i++) {
        const double *point = mesh_point(mesh, i);
        Vector position = {0};
        const double weight = cascade_apply(cascade, point, position);
        const double shade = CLAMP(gradient_shade(&gradient, point, mesh->dimension), 0, 1);
        PackedColor color = styling->color;
        if (styling->painted)
            color = color_pack(point + mesh->dimension);
        else if (styling_colors_points(styling))
            color = gradient.map[lround(shade * (COLORMAP_SIZE - 1))];
        TRY(model_add_vertex(&draft->points, position, color) &&
            PUSH(&draft->radii, styling->style->has_struts
                                    ? layer->strut_radius * cascade->gain / weight
                                    : NO_STRUT));
    }
    return true;
}

static const Triangle *triangle_of(const Mesh *mesh, size_t polygon) {
    const Indices *triangles = &mesh->polygon_triangles;
    return &mesh->triangles.items[triangles->count ? triangles->items[polygon] : polygon];
}

static bool add_faces(Model *model, const Mesh *mesh, bool own_colors) {
    TRY(sets_copy(&model->faces, &mesh->polygons));
    for (size_t i = 0; i < mesh->triangles.count && !mesh->polygon_triangles.count; i++)
        TRY(sets_add(&model->faces, (Span){mesh->triangles.items[i].corners, 3}));
    for (size_t i = 0; i < sets_count(&model->faces) && own_colors; i++)
        TRY(PUSH(&model->face_colors, triangle_of(mesh, i)->color));
    return true;
}

/* Shrunk cells are bodies of their own, even where the projection puts one inside another. */
static bool add_surface(Model *model, const Layer *layer, bool own_colors, bool *closed) {
    Indices lone_bodies = {0}, bodies = {0};
    bool ok = add_faces(model, layer->mesh, own_colors) &&
              find_lone_bodies(layer->section->lattice, &lone_bodies);
    for (size_t i = 0; ok && i < sets_count(&model->faces); i++) {
        const Triangle *triangle = triangle_of(layer->mesh, i);
        if (layer->styling.wanted->shrink < 1)
            ok = PUSH(&bodies, triangle->cell < LOOSE ? triangle->cell : NO_INDEX);
        else
            ok = PUSH(&bodies, lone_bodies.items[triangle->face]);
    }
    const Cloud corners = {model->positions.items, model->vertex_colors.count, 3, 3};
    ok = ok && wind_outward(&model->faces, corners, bodies.items, closed);
    RELEASE(&lone_bodies);
    RELEASE(&bodies);
    return ok;
}

static bool add_loose_parts(Model *model, const Mesh *mesh, bool own_colors) {
    for (size_t i = 0; i < mesh->segments[LOOSE_EDGES].count; i++) {
        const Segment *edge = &mesh->segments[LOOSE_EDGES].items[i];
        TRY(APPEND(&model->lines, edge->ends, 2));
        for (int end = 0; end < 2 && own_colors; end++)
            model->vertex_colors.items[edge->ends[end]] = edge->color;
    }
    for (size_t i = 0; i < mesh->segments[LOOSE_VERTICES].count; i++)
        TRY(PUSH(&model->dots, mesh->segments[LOOSE_VERTICES].items[i].ends[0]));
    return true;
}

/* `radii` may be NULL. */
static double longest_side(const Model *model, const double *radii, double scale, Interval box[3]) {
    double longest = 0;
    for (int k = 0; k < 3; k++) {
        box[k] = EMPTY_INTERVAL;
        for (size_t i = 0; i < model->vertex_colors.count; i++) {
            interval_include(&box[k], scale * model_position(model, i)[k] -
                                          (radii ? BALL_RATIO * fmax(radii[i], 0) : 0));
            interval_include(&box[k], scale * model_position(model, i)[k] +
                                          (radii ? BALL_RATIO * fmax(radii[i], 0) : 0));
        }
        longest = fmax(longest, box[k].high - box[k].low);
    }
    return longest;
}

/* Scales the points so that, with their balls, they are `size` long, and sets the radii to match.
 */
static bool size_struts(Model *points, Doubles *radii, double size, double width, Error *error) {
    Interval box[3];
    const double extent = longest_side(points, NULL, 1, box);
    Doubles natural = {0};
    TRY(COPY(&natural, radii));
    double scale = extent > 0 ? size / extent : 1;
    for (int round = 0; round < 40 && scale > 0; round++) {
        for (size_t i = 0; i < radii->count; i++) {
            const double suited = fmax(natural.items[i] * scale, fmin(LEAST_STRUT, size / 50) / 2);
            if (natural.items[i] >= 0)
                radii->items[i] = isnan(width) ? suited : width / 2;
        }
        scale +=
            extent > 0 ? (size - longest_side(points, radii->items, scale, box)) / extent / 2 : 0;
    }
    RELEASE(&natural);
    if (!(scale > 0))
        return FAIL_USAGE(error, "struts %g mm wide do not fit in a print of %g mm", width, size);
    for (size_t i = 0; i < points->positions.count; i++)
        points->positions.items[i] *= scale;
    return true;
}

/* Slicers expect it in the positive octant, standing on the bed. */
static void place_on_bed(Model *model, double size) {
    Interval box[3];
    const double scale = size / longest_side(model, NULL, 1, box);
    for (size_t i = 0; i < model->positions.count; i++)
        model->positions.items[i] = (model->positions.items[i] - box[i % 3].low) * scale;
}

/* `first` is the place of the layer's first point among the draft's. */
static bool build_layer(Model *part, Draft *draft, const Layer *layer, size_t first) {
    const size_t count = layer->mesh->point_count;
    const bool own_colors = !styling_colors_points(&layer->styling);
    if (!count)
        return true;
    Model points = {0};
    bool is_closed = true,
         ok = APPEND(&points.positions, model_position(&draft->points, first), 3 * count) &&
              APPEND(&points.vertex_colors, draft->points.vertex_colors.items + first, count);
    if (layer->styling.style->has_struts) {
        ok = ok && model_add_tubes(part, layer->mesh, &points, draft->radii.items + first,
                                   own_colors, ROUND_SIDES);
    } else {
        SWAP(Model, *part, points);
        ok = ok && add_surface(part, layer, own_colors, &is_closed) &&
             add_loose_parts(part, layer->mesh, own_colors);
    }
    draft->is_closed &= is_closed;
    model_free(&points);
    return ok;
}

static bool add_part(Model *model, Model *part, ModelPart kind, ModelUse use) {
    kind.has_face_colors = part->face_colors.count > 0;
    kind.first_face = sets_count(&model->faces);
    kind.first_line = model->lines.count;
    kind.first_dot = model->dots.count;
    /* A scene colours each part in its own way, so no colours may move to the vertices. */
    const bool needs_padding = use == MODEL_SCENE && !kind.has_face_colors;
    return (!needs_padding || FILL(&part->face_colors, sets_count(&part->faces), 0)) &&
           PUSH(&model->parts, kind) && model_append(model, part);
}

/* Where a picture draws lines on its faces, a scene has tubes. */
typedef struct {
    Mesh mesh;         /* borrows the layer's points */
    double thickness;  /* as a share of a strut's */
    PackedColor color; /* 0 for that of their points */
    bool has_own_colors;
} Piping;

static bool add_piping(Model *model, const Projection *projection, const Layer *layer,
                       const Piping *piping) {
    const Mesh *mesh = &piping->mesh;
    const Cascade *cascade = &projection->cameras.cascade;
    const double radius = piping->thickness * layer->styling.strut_radius * cascade->gain;
    Draft draft = {0};
    Model part = {0};
    bool ok = add_points(&draft, projection, layer);
    for (size_t i = 0; ok && i < mesh->point_count; i++) {
        draft.radii.items[i] =
            radius / form_value(&cascade->weight, mesh_point(mesh, i), mesh->dimension);
        if (piping->color)
            draft.points.vertex_colors.items[i] = piping->color;
    }
    ok =
        ok && model_add_tubes(&part, mesh, &draft.points, draft.radii.items, piping->has_own_colors,
                              piping->thickness < 0.5 ? THIN_SIDES : ROUND_SIDES);
    model_free(&draft.points);
    RELEASE(&draft.radii);
    const ModelPart kind = {.kind = SURFACE_TUBES, .opacity = 1, .shape_index = layer->shape_index};
    ok = ok && add_part(model, &part, kind, MODEL_SCENE);
    model_free(&part);
    return ok;
}

static bool add_plain_edges(Model *model, const Projection *projection, const Layer *layer) {
    const Styling *styling = &layer->styling;
    const bool are_struts = styling->edges == EDGES_TUBES;
    if (styling->edges == EDGES_NONE ||
        (!are_struts && (styling->shape->curved || styling->crowding > MOST_LINED_EDGES)))
        return true;
    Piping piping = {.mesh = *layer->mesh, .thickness = are_struts ? 1 : 0.25};
    piping.mesh.segments[LOOSE_EDGES] = piping.mesh.segments[FACE_EDGES];
    if (styling->style->faces == FACES_HIDING)
        piping.color = styling->color;
    else if (styling->style->faces != FACES_CLEAR)
        piping.color = are_struts ? RGB(0xB4BCC8) : RGB(0x1E2430);
    return add_piping(model, projection, layer, &piping);
}

static bool gather_highlighted(Segments *chosen, const Segments *all, const Appearance *wanted) {
    for (size_t i = 0; i < all->count; i++) {
        bool is_highlighted = false;
        for (int set = 0; set < wanted->highlighted.count; set++)
            is_highlighted |= all->items[i].color == wanted->highlight_colors[set];
        if (is_highlighted)
            TRY(PUSH(chosen, all->items[i]));
    }
    return true;
}

/* Those that are highlighted, or have colours from their file, stand out from the rest. */
static bool add_colored_edges(Model *model, const Projection *projection, const Layer *layer) {
    const Segments *all = layer->mesh->segments;
    const Appearance *wanted = layer->styling.wanted;
    Piping piping = {.mesh = *layer->mesh,
                     .thickness = layer->styling.edges == EDGES_TUBES ? HIGHLIGHT_RATIO : 0.8,
                     .has_own_colors = true};
    Segments *chosen = piping.mesh.segments;
    memset(piping.mesh.segments, 0, sizeof piping.mesh.segments);
    bool ok = COPY(&chosen[LOOSE_EDGES], &all[COLORED_EDGES]) &&
              gather_highlighted(&chosen[LOOSE_EDGES], &all[FACE_EDGES], wanted) &&
              gather_highlighted(&chosen[EDGE_VERTICES], &all[EDGE_VERTICES], wanted);
    if (ok && chosen[LOOSE_EDGES].count + chosen[EDGE_VERTICES].count)
        ok = add_piping(model, projection, layer, &piping);
    RELEASE(&chosen[LOOSE_EDGES]);
    RELEASE(&chosen[EDGE_VERTICES]);
    return ok;
}

/* The colour of an outline is that of its lines. */
static void whiten_faces(Model *part, const Styling *styling) {
    for (size_t i = 0; i < part->face_colors.count; i++)
        if (part->face_colors.items[i] == styling->color)
            part->face_colors.items[i] = RGB(0xF4F4F4);
}

static bool add_layer(Model *model, Draft *draft, const Projection *projection, const Layer *layer,
                      size_t first, ModelUse use) {
    const Styling *styling = &layer->styling;
    ModelPart kind = {.kind = styling->smooth ? SURFACE_SMOOTH : SURFACE_FLAT,
                      .opacity = styling->opacity,
                      .shape_index = layer->shape_index};
    if (styling->style->has_struts)
        kind.kind = SURFACE_TUBES;
    model->lacks_texture |= styling->wanted->texture != NULL;
    Model part = {0};
    bool ok = build_layer(&part, draft, layer, first);
    if (use == MODEL_SCENE && styling->style->faces == FACES_HIDING)
        whiten_faces(&part, styling);
    ok = ok && add_part(model, &part, kind, use);
    model_free(&part);
    TRY(ok);
    if (use != MODEL_SCENE || !styling->has_faces || !layer->mesh->triangles.count)
        return true;
    return add_plain_edges(model, projection, layer) && add_colored_edges(model, projection, layer);
}

static bool build(Model *model, Draft *draft, const Projection *projection, ModelUse use,
                  Error *error) {
    const View *view = projection->view;
    const bool for_print = use == MODEL_PRINT;
    bool has_struts = false;
    for (size_t i = 0; i < projection->layers.count; i++) {
        TRY(add_points(draft, projection, &projection->layers.items[i]));
        has_struts |= projection->layers.items[i].styling.style->has_struts;
    }
    if (for_print && has_struts)
        TRY(size_struts(&draft->points, &draft->radii, view->print_size, view->strut_width, error));
    for (size_t i = 0, first = 0; i < projection->layers.count; i++) {
        TRY(add_layer(model, draft, projection, &projection->layers.items[i], first, use));
        first += projection->layers.items[i].mesh->point_count;
    }
    return true;
}

bool model_build(Model *model, const Projection *projection, ModelUse use, Error *error) {
    const bool for_print = use == MODEL_PRINT;
    Draft draft = {.is_closed = true};
    const bool ok = build(model, &draft, projection, use, error);
    model_free(&draft.points);
    RELEASE(&draft.radii);
    TRY(ok);
    for (size_t i = 0; use == MODEL_SCENE && i < model->vertex_colors.count; i++)
        lens_lay_down(model_position(model, i), projection->cameras.up);
    if (for_print && !draft.is_closed)
        model->unprintable = "this surface is open, so it encloses nothing to print; use --style "
                             "tubes, or write OBJ or PLY";
    if (for_print && !sets_count(&model->faces))
        model->unprintable =
            "there is nothing solid to print; for edges and points, add --style tubes";
    else if (for_print)
        place_on_bed(model, projection->view->print_size);
    return true;
}
