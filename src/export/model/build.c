#include "export/model/build.h"

#include "drawing/cells.h"
#include "export/model/tubes.h"
#include "geometry/winding.h"

/* Printers break anything much thinner, in millimetres. */
static const double LEAST_STRUT = 1.2;

/* `radii` gets a strut's radius at each point. */
static bool add_points(Model *model, const Projection *projection, Doubles *radii) {
    const Mesh *mesh = projection->mesh;
    const Styling *styling = &projection->styling;
    const Cascade *cascade = &projection->cameras.cascade;
    Gradient gradient;
    projection_find_gradient(projection, &gradient);
    for (size_t i = 0; i < mesh->point_count; i++) {
        const double *point = mesh_point(mesh, i);
        Vector position = {0};
        const double weight = cascade_apply(cascade, point, position);
        const double shade = CLAMP(form_value(&gradient.shade, point, mesh->dimension), 0, 1);
        PackedColor color = styling->color;
        if (styling->painted)
            color = color_pack(point + mesh->dimension);
        else if (styling_colors_points(styling))
            color = gradient.map[lround(shade * (COLORMAP_SIZE - 1))];
        TRY(model_add_vertex(model, position, color) &&
            PUSH(radii, projection->strut_radius * cascade->gain / weight));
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
static bool add_surface(Model *model, const Projection *projection, bool own_colors, bool *closed) {
    Indices lone_bodies = {0}, bodies = {0};
    bool ok = add_faces(model, projection->mesh, own_colors) &&
              find_lone_bodies(projection->section->lattice, &lone_bodies);
    for (size_t i = 0; ok && i < sets_count(&model->faces); i++) {
        const Triangle *triangle = triangle_of(projection->mesh, i);
        if (projection->view->appearance.shrink < 1)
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
                                          (radii ? BALL_RATIO * radii[i] : 0));
            interval_include(&box[k], scale * model_position(model, i)[k] +
                                          (radii ? BALL_RATIO * radii[i] : 0));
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
        for (size_t i = 0; i < radii->count; i++)
            radii->items[i] = isnan(width)
                                  ? fmax(natural.items[i] * scale, fmin(LEAST_STRUT, size / 50) / 2)
                                  : width / 2;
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

bool model_build(Model *model, const Projection *projection, bool for_print, Error *error) {
    const Mesh *mesh = projection->mesh;
    const View *view = projection->view;
    const bool own_colors = !styling_colors_points(&projection->styling),
               tubes = projection->styling.style->has_struts;
    Model points = {0};
    Doubles radii = {0};
    bool closed = true, ok = add_points(tubes ? &points : model, projection, &radii);
    if (tubes) {
        if (for_print)
            ok = ok && size_struts(&points, &radii, view->print_size, view->strut_width, error);
        ok = ok && model_add_tubes(model, mesh, &points, radii.items, own_colors);
    } else {
        ok = ok && add_surface(model, projection, own_colors, &closed) &&
             add_loose_parts(model, mesh, own_colors);
    }
    model_free(&points);
    RELEASE(&radii);
    TRY(ok);
    if (for_print && !closed)
        model->unprintable = "this surface is open, so it encloses nothing to print; use --style "
                             "tubes, or write OBJ or PLY";
    if (for_print && !sets_count(&model->faces))
        model->unprintable =
            "there is nothing solid to print; for edges and points, add --style tubes";
    else if (for_print)
        place_on_bed(model, view->print_size);
    return true;
}
