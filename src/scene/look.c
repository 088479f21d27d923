#include "scene/look.h"

#include "scene/color.h"

static bool has_file_colors(const Lattice *lattice) {
    for (int rank = 1; rank < RANK_COUNT; rank++)
        if (lattice->colors[rank].count)
            return true;
    return lattice->has_vertex_colors;
}

static Style choose_style(const Look *look, const View *view, const Shape *shape) {
    const int dimension = view->dimension - view->cut_count, rank = shape->rank - view->cut_count;
    const bool flattened = view->top_camera == 3 && view->cameras[3].projection >= STEREO;
    if (view->basis_rows == 2 || flattened)
        return STYLE_WIRE;
    const bool shrunk = settings_given(view->settings, OPT_SHRINK) && dimension == 4;
    const bool surface = rank == 2 && (shape->curved || shape->lattice.has_uv || view->cut_count);
    if (rank >= 2 && (dimension <= 3 || surface || shrunk || (rank == 3 && shape->cell_rank == 2)))
        return STYLE_SOLID;
    const double most = dimension > 4 ? 250 : 1500;
    return look->crowding <= most && dimension > 2 ? STYLE_TUBES : STYLE_WIRE;
}

static ColorBy choose_color_by(const Look *look, const View *view, const Shape *shape) {
    if (settings_given(view->settings, OPT_COLOR) || settings_given(view->settings, OPT_TEXTURE) ||
        look->style == STYLE_OUTLINE)
        return BY_NONE;
    if (has_file_colors(&shape->lattice))
        return BY_FILE;
    const int dimension = view->dimension - view->cut_count;
    if (look->has_faces && !shape->curved && dimension > 3 &&
        settings_given(view->settings, OPT_SHRINK))
        return BY_CELL;
    if (!look->has_faces || shape->curved || dimension > 3 || shape->rank - view->cut_count < 2)
        return BY_DEPTH;
    return view->cut_count && shape->cell_rank - view->cut_count == 2 ? BY_CELL : BY_TYPE;
}

static bool read_color_by(Look *look, const View *view, const Shape *shape, Error *error) {
    const Slice text = slice_of(settings_text(view->settings, OPT_COLOR_BY));
    look->color_axis = axis_from_name(text);
    const int choice = look->color_axis >= 0 ? BY_AXIS : option_choice(OPT_COLOR_BY, text);
    if (choice < 0)
        return FAIL_USAGE(error,
                          "expected auto, none, depth, cell, type, file or an axis, found '%s'",
                          text.start);
    look->color_by = choice == BY_AUTO ? choose_color_by(look, view, shape) : (ColorBy)choice;
    if (choice == BY_FILE && !has_file_colors(&shape->lattice))
        return FAIL_USAGE(error, "this shape has no colours of its own");
    return choice != BY_AXIS || view_check_axis(look->color_axis, view->dimension, error);
}

static bool choose_colors(Look *look, const View *view, const Shape *shape, Error *error) {
    const Settings *settings = view->settings;
    TRY(color_parse(settings_text(settings, OPT_BACKGROUND), &look->background, error));
    const bool dark = color_is_dark(look->background);
    look->light_palette = dark || look->has_faces;
    look->color = look->light_palette ? palette_color(0, true) : RGB(0x2D3F9A);
    if (look->style == STYLE_OUTLINE)
        look->color = dark ? RGB(0xF0F0F0) : RGB(0x111111);
    if (settings_given(settings, OPT_TEXTURE)) {
        if (!shape->lattice.has_uv)
            return FAIL_USAGE(error, "--texture: this shape has no texture coordinates");
        look->color = RGB(0xFFFFFF);
    }
    /* Layers of glass mix their colours, which from the two ends of dusk makes mud. */
    look->colormap = MAX(settings_choice(settings, OPT_COLORMAP), 0);
    if (!settings_given(settings, OPT_COLORMAP) && look->style == STYLE_GLASS)
        look->colormap = option_choice(OPT_COLORMAP, slice_of("lagoon"));
    const char *color = settings_given(settings, OPT_COLOR);
    TRY(!color || color_parse(color, &look->color, error));
    return read_color_by(look, view, shape, error) || FAIL_WITHIN(error, "--color-by");
}

static void choose_sizes(Look *look, const View *view, const Shape *shape) {
    const double crowding = fmax(look->crowding, 1);
    look->line_width = CLAMP(15 / cbrt(crowding), 0.6, 4);
    if (look->has_faces)
        look->line_width = look->style == STYLE_OUTLINE
                               ? (shape->curved ? 2.5 : CLAMP(look->line_width, 1, 3))
                               : CLAMP(0.7 * look->line_width, 0.6, 2.6);
    const double radius = shape->ball.radius > 0 ? shape->ball.radius : 1;
    look->strut_radius = view->numbers[OPT_THICKNESS] *
                         fmin(0.075 * radius / cbrt(fmax(crowding, 32)), 0.12 * shape->mean_edge);
    const bool tangled = look->color_by == BY_DEPTH && view->top_camera >= 3 &&
                         (!look->has_faces || look->style == STYLE_GLASS);
    look->haze = tangled ? CLAMP(0.22 * log(crowding / 60), 0, 0.8) : 0;
    look->opacity = view->numbers[OPT_OPACITY];
    if (!isnan(look->opacity))
        return;
    const bool surface =
        shape->rank - view->cut_count <= 2 || view->dimension - view->cut_count <= 3;
    if (look->style == STYLE_GLASS)
        look->opacity = surface ? 0.42 : CLAMP(0.7 / cbrt(crowding), 0.01, 0.3);
    else
        look->opacity = look->style == STYLE_WIRE ? CLAMP(100 / sqrt(crowding), 0.25, 1) : 1;
}

bool look_choose(Look *look, const View *view, const Shape *shape, Error *error) {
    const Settings *settings = view->settings;
    *look = (Look){.curved = shape->curved, .crowding = (double)lattice_count(&shape->lattice, 1)};
    /* A cut meets about n^((k-1)/k) of the n edges of something k-dimensional. */
    for (int i = 0, k = shape->cell_rank; i < view->cut_count && k > 1; i++, k--)
        look->crowding = fmin(look->crowding, 2 * pow(look->crowding, (k - 1.0) / k));
    look->ghost = settings_flag(settings, OPT_GHOST) && view->cut_count;
    look->style = (Style)settings_choice(settings, OPT_STYLE);
    if (look->style == STYLE_AUTO)
        look->style = choose_style(look, view, shape);
    look->has_faces = look->style >= STYLE_SOLID;
    TRY(choose_colors(look, view, shape, error));
    choose_sizes(look, view, shape);

    look->painted = look->color_by == BY_FILE && shape->lattice.has_vertex_colors;
    for (int d = 3; d <= view->top_camera; d++)
        look->stereo |= view->cameras[d].projection == STEREO;
    const int shading = settings_choice(settings, OPT_SHADING);
    look->smooth = shading ? shading == option_choice(OPT_SHADING, slice_of("smooth"))
                           : shape->curved || look->stereo;
    look->edges = (Edges)settings_choice(settings, OPT_EDGES);
    if (look->edges == EDGES_AUTO && look->style == STYLE_OUTLINE && look->crowding <= 100 &&
        !shape->curved)
        look->edges = EDGES_ALL;
    else if (look->edges == EDGES_AUTO)
        look->edges = settings_given(settings, OPT_TEXTURE) ||
                              (look->crowding > 3e4 && look->style != STYLE_OUTLINE)
                          ? EDGES_NONE
                          : EDGES_VISIBLE;

    /* A section's faces differ in colour, which shows its seams well enough. */
    const bool worth_seams =
        look->crowding < 1000 &&
        (look->style == STYLE_OUTLINE || (look->style == STYLE_SOLID && !view->cut_count));
    look->seams = worth_seams && view->dimension - view->cut_count == 3 && !shape->curved &&
                  !shape->lattice.convex && !look->stereo && look->edges != EDGES_NONE;

    const bool schlegel =
        view->top_camera >= 3 && view->cameras[view->top_camera].projection == SCHLEGEL;
    look->uses_cells = look->color_by == BY_CELL || look->color_by == BY_TYPE ||
                       look->color_by == BY_FILE || view->cull || view->hidden_types ||
                       settings_given(settings, OPT_SHRINK) ||
                       settings_given(settings, OPT_EFFECT) || schlegel;
    look->top_rank = look->uses_cells ? MAX_DIMENSION : look->has_faces ? 2 : 1;
    return true;
}
