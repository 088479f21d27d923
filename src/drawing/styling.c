#include "drawing/styling.h"

#include "drawing/color.h"
#include "drawing/styles/table.h"

/* A cut meets about n^((k-1)/k) of the n edges of something k-dimensional. */
static double estimate_crowding(const View *view, const Shape *shape) {
    double edges = (double)lattice_count(&shape->lattice, 1);
    for (int i = 0, k = shape->cell_rank; i < view->cut_count && k > 1; i++, k--)
        edges = fmin(edges, 2 * pow(edges, (k - 1.0) / k));
    return edges;
}

static const Style *choose_style(const View *view, const Shape *shape, double crowding) {
    if (view->appearance.style)
        return view->appearance.style;
    const int dimension = view->dimension - view->cut_count, rank = shape->rank - view->cut_count;
    const bool flattened = view->top_camera == 3 && view->cameras[3].projection >= STEREO;
    if (view->basis_rows == 2 || flattened)
        return &WIRE_STYLE;
    const bool shrunk = view->appearance.is_shrunk && dimension == 4;
    const bool surface = rank == 2 && (shape->curved || shape->lattice.has_uv || view->cut_count);
    if (rank >= 2 && (dimension <= 3 || surface || shrunk || (rank == 3 && shape->cell_rank == 2)))
        return &SOLID_STYLE;
    const double most = dimension > 4 ? 250 : 1500;
    return crowding <= most && dimension > 2 ? &TUBES_STYLE : &WIRE_STYLE;
}

static ColorBy choose_color_by(const Styling *styling, const View *view, const Shape *shape) {
    const Appearance *wanted = &view->appearance;
    if (wanted->color_by != BY_AUTO)
        return wanted->color_by;
    if (wanted->has_color || wanted->texture || styling->style->faces == FACES_HIDING)
        return BY_NONE;
    if (shape_has_colors(shape))
        return BY_FILE;
    const int dimension = view->dimension - view->cut_count;
    if (styling->has_faces && !shape->curved && dimension > 3 && wanted->is_shrunk)
        return BY_CELL;
    if (!styling->has_faces || shape->curved || dimension > 3 || shape->rank - view->cut_count < 2)
        return BY_DEPTH;
    return view->cut_count && shape->cell_rank - view->cut_count == 2 ? BY_CELL : BY_TYPE;
}

static void choose_colors(Styling *styling, const View *view, const Shape *shape) {
    const Appearance *wanted = &view->appearance;
    const bool dark = color_is_dark(view->background);
    styling->light_palette = dark || styling->has_faces;
    if (wanted->has_color)
        styling->color = wanted->color;
    else if (wanted->texture)
        styling->color = RGB(0xFFFFFF);
    else if (styling->style->faces == FACES_HIDING)
        styling->color = dark ? RGB(0xF0F0F0) : RGB(0x111111);
    else
        styling->color = styling->light_palette ? palette_color(0, true) : RGB(0x2D3F9A);
    styling->colormap = wanted->colormap;
    if (!styling->colormap)
        styling->colormap =
            styling->style->faces == FACES_CLEAR ? colormap_for_glass() : colormap_at(0);
    styling->color_by = choose_color_by(styling, view, shape);
    styling->painted = styling->color_by == BY_FILE && shape->lattice.has_vertex_colors;
}

static double choose_line_width(const Style *style, const Shape *shape, double crowding) {
    const double width = CLAMP(15 / cbrt(crowding), 0.6, 4);
    if (style->faces == FACES_NONE)
        return width;
    if (style->faces == FACES_HIDING)
        return shape->curved ? 2.5 : CLAMP(width, 1, 3);
    return CLAMP(0.7 * width, 0.6, 2.6);
}

static double choose_opacity(const Style *style, const View *view, const Shape *shape,
                             double crowding) {
    if (!isnan(view->appearance.opacity))
        return view->appearance.opacity;
    const bool surface =
        shape->rank - view->cut_count <= 2 || view->dimension - view->cut_count <= 3;
    if (style->faces == FACES_CLEAR)
        return surface ? 0.42 : CLAMP(0.7 / cbrt(crowding), 0.01, 0.3);
    if (style->faces == FACES_NONE && !style->has_struts)
        return CLAMP(100 / sqrt(crowding), 0.25, 1);
    return 1;
}

static void choose_sizes(Styling *styling, const View *view, const Shape *shape) {
    const double crowding = fmax(styling->crowding, 1);
    styling->line_width = choose_line_width(styling->style, shape, crowding);
    styling->opacity = choose_opacity(styling->style, view, shape, crowding);
    const double radius = shape->ball.radius > 0 ? shape->ball.radius : 1;
    styling->strut_radius =
        view->appearance.thickness *
        fmin(0.075 * radius / cbrt(fmax(crowding, 32)), 0.12 * shape->mean_edge);
    const bool tangled = styling->color_by == BY_DEPTH && view->top_camera >= 3 &&
                         (!styling->has_faces || styling->style->faces == FACES_CLEAR);
    styling->haze = tangled ? CLAMP(0.22 * log(crowding / 60), 0, 0.8) : 0;
}

static Edges choose_edges(const Styling *styling, const View *view, const Shape *shape) {
    const bool is_outline = styling->style->faces == FACES_HIDING;
    if (view->appearance.edges != EDGES_AUTO)
        return view->appearance.edges;
    if (is_outline && styling->crowding <= 100 && !shape->curved)
        return EDGES_ALL;
    if (view->appearance.texture || (styling->crowding > 3e4 && !is_outline))
        return EDGES_NONE;
    return EDGES_VISIBLE;
}

/* A section's faces differ in colour, which shows its seams well enough. */
static bool needs_seams(const Styling *styling, const View *view, const Shape *shape) {
    const FaceKind faces = styling->style->faces;
    const bool would_show = faces == FACES_HIDING || (faces == FACES_LIT && !view->cut_count);
    return would_show && styling->crowding < 1000 && view->dimension - view->cut_count == 3 &&
           !shape->curved && !shape->lattice.convex && !styling->stereo &&
           styling->edges != EDGES_NONE;
}

static bool needs_cells(const Styling *styling, const View *view) {
    const Appearance *wanted = &view->appearance;
    return styling->color_by == BY_CELL || styling->color_by == BY_TYPE ||
           styling->color_by == BY_FILE || wanted->culls[CULL_BACK] || wanted->culls[CULL_FRONT] ||
           styling->drops_inner || wanted->hidden_types || wanted->is_shrunk ||
           wanted->has_effect || view_top_is(view, SCHLEGEL);
}

static void suit_purpose(Styling *styling, const View *view, Purpose purpose) {
    if (purpose == FOR_MODEL || purpose == FOR_PRINT)
        styling->ghost = styling->seams = false;
    if (purpose == FOR_PRINT && !styling->has_faces)
        styling->style = &TUBES_STYLE;
    /* Walls inside a solid would keep it from being one watertight surface. */
    if (purpose == FOR_PRINT && styling->has_faces && view->appearance.shrink == 1)
        styling->drops_inner = true;
    /* Unless they are bent, faces reach no farther than their edges. */
    if (purpose == FOR_FRAMING && !styling->stereo)
        styling->has_faces = styling->seams = false;
}

Styling styling_choose(const View *view, const Shape *shape, Purpose purpose) {
    const Appearance *wanted = &view->appearance;
    Styling styling = {.crowding = estimate_crowding(view, shape),
                       .ghost = wanted->has_ghost && view->cut_count,
                       .stereo = view_is_stereographic(view),
                       .drops_inner = wanted->culls[CULL_INNER]};
    styling.style = choose_style(view, shape, styling.crowding);
    styling.has_faces = styling.style->faces != FACES_NONE;
    choose_colors(&styling, view, shape);
    choose_sizes(&styling, view, shape);
    styling.smooth = wanted->shading == SHADING_SMOOTH ||
                     (wanted->shading == SHADING_AUTO && (shape->curved || styling.stereo));
    styling.edges = choose_edges(&styling, view, shape);
    styling.seams = needs_seams(&styling, view, shape);
    suit_purpose(&styling, view, purpose);
    styling.uses_cells = needs_cells(&styling, view);
    return styling;
}

SectionRequest styling_request_section(const View *view, const Shape *shape, Purpose purpose) {
    if (purpose == FOR_COUNTING)
        return (SectionRequest){.top_rank = MAX_DIMENSION, .split_pieces = true};
    const Styling styling = styling_choose(view, shape, purpose);
    if (styling.uses_cells)
        return (SectionRequest){.top_rank = MAX_DIMENSION};
    return (SectionRequest){.top_rank = styling.has_faces ? 2 : 1};
}
