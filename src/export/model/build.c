#include "export/model/build.h"

#include "drawing/cells.h"
#include "drawing/gradient.h"
#include "export/model/tubes.h"
#include "geometry/winding.h"

/* Printers break anything much thinner, in millimetres. */
static const double LEAST_STRUT = 1.2;

static const double NO_STRUT = -1;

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
        ok = ok &&
             model_add_tubes(part, layer->mesh, &points, draft->radii.items + first, own_colors);
    } else {
        SWAP(Model, *part, points);
        ok = ok && add_surface(part, layer, own_colors, &is_closed) &&
             add_loose_parts(part, layer->mesh, own_colors);
    }
    draft->is_closed &= is_closed;
    model_free(&points);
    return ok;
}

static bool build(Model *model, Draft *draft, const Projection *projection, bool for_print,
                  Error *error) {
    const View *view = projection->view;
    bool has_struts = false;
    for (size_t i = 0; i < projection->layers.count; i++) {
        TRY(add_points(draft, projection, &projection->layers.items[i]));
        has_struts |= projection->layers.items[i].styling.style->has_struts;
    }
    if (for_print && has_struts)
        TRY(size_struts(&draft->points, &draft->radii, view->print_size, view->strut_width, error));
    for (size_t i = 0, first = 0; i < projection->layers.count; i++) {
        Model part = {0};
        const bool ok = build_layer(&part, draft, &projection->layers.items[i], first) &&
                        model_append(model, &part);
        model_free(&part);
        TRY(ok);
        first += projection->layers.items[i].mesh->point_count;
    }
    return true;
}

bool model_build(Model *model, const Projection *projection, bool for_print, Error *error) {
    Draft draft = {.is_closed = true};
    const bool ok = build(model, &draft, projection, for_print, error);
    model_free(&draft.points);
    RELEASE(&draft.radii);
    TRY(ok);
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
