#include "export/model.h"

#include "geometry/winding.h"

/* Printers break anything much thinner, in millimetres. */
static const double LEAST_STRUT = 1.2;

void model_free(Model *model) {
    RELEASE(&model->positions);
    RELEASE(&model->vertex_colors);
    sets_free(&model->faces);
    RELEASE(&model->face_colors);
    RELEASE(&model->lines);
    RELEASE(&model->dots);
}

bool model_add_vertex(Model *model, const double position[3], PackedColor color) {
    return APPEND(&model->positions, position, 3) && PUSH(&model->vertex_colors, color);
}

static bool colors_by_point(const Look *look) {
    return look->color_by == BY_DEPTH || look->color_by == BY_AXIS || look->painted;
}

/* `radii` gets a strut's radius at each point. */
static bool add_points(Model *model, Stage *stage, const Shot *shot, Doubles *radii) {
    const Figure *figure = stage->figure;
    const Look *look = &stage->look;
    stage_choose_colors(stage, shot);
    for (size_t i = 0; i < figure->point_count; i++) {
        const double *point = figure_point(figure, i);
        Vector position = {0};
        const double weight = cascade_apply(&stage->rig.cascade, point, position);
        const double shade =
            CLAMP(form_value(&stage->drawing.shade, point, figure->dimension), 0, 1);
        const PackedColor color = look->painted ? color_pack(point + figure->dimension)
                                  : colors_by_point(look)
                                      ? stage->drawing.colormap[lround(shade * (COLORMAP_SIZE - 1))]
                                      : look->color;
        TRY(model_add_vertex(model, position, color) &&
            PUSH(radii, stage->strut_radius * stage->rig.cascade.gain / weight));
    }
    return true;
}

/* A fan of triangles goes back to being the polygon that it came from. */
static bool add_faces(Model *model, const Figure *figure, bool own_colors, Triangles *firsts) {
    const Triangles *triangles = &figure->triangles;
    for (size_t i = 0; i < triangles->count;) {
        const Triangle *first = &triangles->items[i];
        TRY(APPEND(&model->faces.members, first->corners, 3) && PUSH(firsts, *first));
        for (i++; i < triangles->count; i++) {
            const Triangle *next = &triangles->items[i];
            if (next->face != first->face || next->corners[0] != first->corners[0] ||
                next->corners[1] != next[-1].corners[2])
                break;
            TRY(PUSH(&model->faces.members, next->corners[2]));
        }
        TRY(sets_close(&model->faces) && (!own_colors || PUSH(&model->face_colors, first->color)));
    }
    return true;
}

/* Shrunk cells are bodies of their own, even where the projection puts one inside another. */
static bool add_surface(Model *model, const Stage *stage, bool own_colors, bool *closed) {
    Triangles firsts = {0};
    Indices lone_bodies = {0}, bodies = {0};
    bool ok = add_faces(model, stage->figure, own_colors, &firsts) &&
              find_lone_bodies(stage->pose.section, &lone_bodies);
    for (size_t i = 0; ok && i < firsts.count; i++) {
        const Triangle *first = &firsts.items[i];
        if (stage->view.numbers[OPT_SHRINK] < 1)
            ok = PUSH(&bodies, first->cell < LOOSE ? first->cell : NO_INDEX);
        else
            ok = PUSH(&bodies, lone_bodies.items[first->face]);
    }
    const Cloud corners = {model->positions.items, model->vertex_colors.count, 3, 3};
    ok = ok && wind_outward(&model->faces, corners, bodies.items, closed);
    RELEASE(&firsts);
    RELEASE(&lone_bodies);
    RELEASE(&bodies);
    return ok;
}

static bool add_loose_parts(Model *model, const Figure *figure, bool own_colors) {
    for (size_t i = 0; i < figure->segments[LOOSE_EDGES].count; i++) {
        const Segment *edge = &figure->segments[LOOSE_EDGES].items[i];
        TRY(APPEND(&model->lines, edge->ends, 2));
        for (int end = 0; end < 2 && own_colors; end++)
            model->vertex_colors.items[edge->ends[end]] = edge->color;
    }
    for (size_t i = 0; i < figure->segments[LOOSE_VERTICES].count; i++)
        TRY(PUSH(&model->dots, figure->segments[LOOSE_VERTICES].items[i].ends[0]));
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

bool model_build(Model *model, Stage *stage, const Shot *shot, bool for_print, Error *error) {
    const Figure *figure = stage->figure;
    const double *numbers = stage->view.numbers;
    const bool own_colors = !colors_by_point(&stage->look),
               tubes = stage->look.style == STYLE_TUBES;
    Model points = {0};
    Doubles radii = {0};
    bool closed = true, ok = add_points(tubes ? &points : model, stage, shot, &radii);
    if (tubes) {
        ok = ok && (!for_print || size_struts(&points, &radii, numbers[OPT_PRINT_SIZE],
                                              numbers[OPT_STRUT_WIDTH], error));
        ok = ok && model_add_tubes(model, figure, &points, radii.items, own_colors);
    } else {
        ok = ok && add_surface(model, stage, own_colors, &closed) &&
             add_loose_parts(model, figure, own_colors);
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
        place_on_bed(model, numbers[OPT_PRINT_SIZE]);
    return true;
}
