#include "drawing/styling.h"

#include "drawing/color.h"
#include "drawing/roles.h"
#include "drawing/styles/table.h"

/* Up to this many, hidden edges can be shown without confusing the picture. */
enum { FEW_EDGES = 100 };

/* A cut meets about n^((k-1)/k) of the n edges of something k-dimensional. */
static double estimate_crowding(const View *view, const Shape *shape) {
    if (shape->is_vast)
        return 3 * shape->section_faces * pow(2.5, view->dimension - view->cut_count - 3);
    double edges = (double)lattice_count(&shape->lattice, 1);
    for (int i = 0, k = shape->cell_rank; i < view->cut_count && k > 1; i++, k--)
        edges = fmin(edges, 2 * pow(edges, (k - 1.0) / k));
    return edges;
}

/* With more edges than this, a polychoron's cells cannot be told apart among its struts. */
enum { DENSE_EDGES = 500 };

bool styling_asks_if_star(const Shape *shape) {
    return shape->rank == 4 && shape->span_dimension == 4 && !shape->curved &&
           lattice_count(&shape->lattice, 1) > FEW_EDGES;
}

/* Whether options were given that speak of struts or of cells. */
static bool asks_for_all(const Appearance *wanted) {
    return wanted->culls[CULL_NONE] || wanted->culls[CULL_BACK] || wanted->culls[CULL_FRONT] ||
           wanted->culls[CULL_INNER] || wanted->is_shrunk || wanted->has_effect ||
           wanted->has_thickness;
}

/* Where a few large cells have all the edges, as in a duoprism, the front ones hide the rest. A
 * shape whose cells are not built yet is given the benefit of the doubt, which has them built. */
static bool has_small_cells(const Shape *shape) {
    enum { MOST_EDGES_FOR_A_CELL = 14 };
    const size_t cells = lattice_count(&shape->lattice, shape->cell_rank);
    return !cells || lattice_count(&shape->lattice, 1) < MOST_EDGES_FOR_A_CELL * cells;
}

static Showing choose_showing(const Styling *styling, const View *view) {
    const Shape *shape = styling->shape;
    const bool is_plain =
        view->is_picture && !shape->net && !styling->wanted->style && styling->dimension == 4 &&
        view->top_camera == 4 && view->dimension - view->cut_count == 4 &&
        view->cameras[4].projection <= ORTHO && view->cameras[3].projection <= ORTHO &&
        shape->cell_rank - view->cut_count == 3 && !asks_for_all(styling->wanted);
    if (!is_plain)
        return SHOWS_ALL;
    if (shape->curved)
        return SHOWS_FOLDS;
    if (styling_asks_if_star(shape) && shape->crosses_itself)
        return SHOWS_STAR_FACES;
    /* In a film the cells would come and go. */
    const bool holds_still =
        !shape->is_vast && !view->moves && view->shape_count == 1 && !view->has_ghost;
    if (holds_still && styling->crowding > DENSE_EDGES && shape->rank == view->dimension &&
        !shape->crosses_itself && !view->cameras[3].has_eye && has_small_cells(shape))
        return SHOWS_CUTAWAY;
    return SHOWS_ALL;
}

static const Style *choose_style(const Styling *styling, const View *view) {
    const Appearance *wanted = styling->wanted;
    const Shape *shape = styling->shape;
    if (wanted->style)
        return wanted->style;
    const int dimension = styling->dimension, rank = shape->rank - view->cut_count;
    const bool flattened = view->top_camera == 3 && view->cameras[3].projection >= STEREO;
    if (styling->showing != SHOWS_ALL)
        return styling->showing == SHOWS_FOLDS ? &GLASS_STYLE : &SOLID_STYLE;
    if (view->basis_rows == 2 || flattened)
        return &WIRE_STYLE;
    const bool shrunk = (wanted->is_shrunk || shape->net) && dimension == 4;
    const bool surface = rank == 2 && (shape->curved || shape->lattice.has_uv || view->cut_count);
    if (rank >= 2 && (dimension <= 3 || surface || shrunk || (rank == 3 && shape->cell_rank == 2)))
        return &SOLID_STYLE;
    /* Only lines can be dashed where another shape hides them. */
    if (wanted->edges == EDGES_ALL && view->shape_count > 1)
        return &WIRE_STYLE;
    double most = dimension > 4 ? 250 : 1500;
    if (view->is_picture && (styling->stereo || (shape->curved && rank == 1)))
        most *= 3;
    /* Where vertices huddle together, struts would fill the picture. */
    if (view->is_picture && shape->spacing < 0.35 * shape->mean_edge)
        most = FEW_EDGES;
    return (styling->crowding <= most || wanted->has_thickness) && dimension > 2 ? &TUBES_STYLE
                                                                                 : &WIRE_STYLE;
}

static ColorBy choose_color_by(const Styling *styling, const View *view, const Shape *shape) {
    const Appearance *wanted = styling->wanted;
    if (wanted->color_by != BY_AUTO)
        return wanted->color_by;
    if (wanted->has_color || wanted->texture || styling->style->faces == FACES_HIDING)
        return BY_NONE;
    if (shape_has_colors(shape))
        return BY_FILE;
    /* Colour then tells the shapes apart. */
    if (view->shape_count > 1)
        return BY_NONE;
    const int dimension = styling->dimension;
    if (shape->lattice.traits.is_compound || (shape->net && dimension > 3 && styling->has_faces))
        return BY_CELL;
    if (styling->showing == SHOWS_CUTAWAY) {
        const size_t types = shape->types.types.count;
        return types == 1 || types > TINT_COUNT ? BY_DEPTH : BY_TYPE;
    }
    const bool is_lit =
        styling->style->faces == FACES_LIT && shape->cell_rank - view->cut_count > 2;
    if (styling->has_faces && !shape->curved && dimension > 3 &&
        (wanted->is_shrunk || (is_lit && view->is_picture && !shape->crosses_itself)))
        return BY_CELL;
    if (view->has_legend && styling->has_faces && shape_knows_cells(shape) && !shape->curved &&
        shape->cell_rank - view->cut_count >= 2)
        return BY_TYPE;
    /* Words read best on one calm colour. */
    if (styling->has_faces && !shape->curved && !view->cut_count &&
        (view->has_axes || view->mark_count || styling->is_open))
        return BY_NONE;
    if (!styling->has_faces || shape->curved || dimension > 3 || shape->rank - view->cut_count < 2)
        return BY_DEPTH;
    if (shape->favours_types)
        return BY_TYPE;
    if (view->cut_count && shape->cell_rank - view->cut_count == 2)
        return BY_CELL;
    return shape_knows_cells(shape) ? BY_TYPE : BY_NONE;
}

static void choose_colors(Styling *styling, const View *view, const Shape *shape) {
    const Appearance *wanted = styling->wanted;
    const bool dark = color_is_dark(view->background);
    styling->light_palette = dark || styling->has_faces;
    if (wanted->has_color)
        styling->color = wanted->color;
    else if (wanted->texture)
        styling->color = RGB(0xFFFFFF);
    else if (styling->style->faces == FACES_HIDING)
        styling->color = dark ? RGB(0xF0F0F0) : RGB(0x111111);
    else if (view->shape_count > 1)
        styling->color =
            palette_color((size_t)(wanted - view->appearances), styling->light_palette);
    else
        styling->color = styling->light_palette ? palette_color(0, true) : RGB(0x2D3F9A);
    styling->colormap = wanted->colormap;
    if (!styling->colormap && wanted->color_by == BY_FIELD)
        styling->colormap = colormap_for_data();
    if (!styling->colormap)
        styling->colormap =
            styling->style->faces == FACES_CLEAR ? colormap_for_glass() : colormap_at(0);
    styling->color_by = choose_color_by(styling, view, shape);
    styling->painted = styling->color_by == BY_FILE && shape->lattice.has_vertex_colors;
}

static double choose_line_width(const Style *style, const Shape *shape, double crowding) {
    const double width = CLAMP((style->faces == FACES_NONE ? 18 : 15) / cbrt(crowding), 0.6, 4);
    if (style->faces == FACES_NONE)
        return width;
    if (style->faces == FACES_HIDING)
        return shape->curved ? 2.5 : CLAMP(width, 1, 3);
    return CLAMP(0.7 * width, 0.6, 2.6);
}

/* As in a textbook, the far edges of a simple solid are seen through it if it stands among axes or
 * is open. */
static bool is_seen_through(const Styling *styling, const View *view) {
    return ((view->has_axes && styling->color_by == BY_NONE) || styling->is_open) &&
           !styling->wanted->style && styling->style->faces == FACES_LIT &&
           (styling->crowding <= 4 * FEW_EDGES || styling->dimension <= 2);
}

static double choose_opacity(const Styling *styling, const View *view, const Shape *shape,
                             double crowding) {
    const Appearance *wanted = styling->wanted;
    const Style *style = styling->style;
    if (!isnan(wanted->opacity))
        return wanted->opacity;
    const bool surface = shape->rank - view->cut_count <= 2 || styling->dimension <= 3;
    if (styling->showing == SHOWS_FOLDS)
        return 0.3;
    if (style->faces == FACES_CLEAR)
        return surface ? 0.42 : CLAMP(0.7 / cbrt(crowding), 0.01, 0.3);
    /* Cells that unfold in four dimensions pass through one another in the picture. */
    const bool unfolds = shape->net && styling->dimension == 4 && !wanted->style &&
                         !wanted->is_shrunk && styling->has_faces;
    if (unfolds && crowding <= DENSE_EDGES)
        return 0.3;
    /* It grows more solid as the edges behind it grow too many. */
    if (is_seen_through(styling, view))
        return 0.3 +
               0.7 * (styling->dimension > 2) * fmax(crowding - FEW_EDGES, 0) / (3 * FEW_EDGES);
    if (style->faces == FACES_NONE && !style->has_struts)
        return CLAMP(130 / sqrt(crowding), 0.35, 1);
    return 1;
}

static void choose_sizes(Styling *styling, const View *view, const Shape *shape) {
    const Appearance *wanted = styling->wanted;
    const double crowding = fmax(styling->crowding, 1);
    styling->line_width = choose_line_width(styling->style, shape, crowding);
    styling->opacity = choose_opacity(styling, view, shape, crowding);
    const double radius = shape->ball.radius > 0 ? shape->ball.radius : 1;
    double strut = 0.075 * radius / cbrt(fmax(crowding, 32));
    if (shape->curved && shape->rank - view->cut_count == 1)
        strut = 0.022 * radius;
    else
        strut =
            fmin(strut, fmin(0.12 * shape->mean_edge, shape->spacing < 0.5 * shape->mean_edge
                                                          ? fmax(0.06 * shape->spacing, strut / 4)
                                                          : strut));
    if (styling->dimension > 4 || styling->has_faces)
        strut *= 0.7;
    /* Where nearly every vertex is joined to every other, only thin struts can be told apart. */
    const double vertices = (double)shape->lattice.vertex_count;
    if (styling->dimension > 4 && !view->cut_count && vertices > 8 &&
        crowding > 0.4 * vertices * vertices)
        strut *= 0.6;
    styling->strut_radius = wanted->thickness * strut;
    /* Cells that are to draw apart have their own faces from the start. */
    styling->shrink = wanted->is_shrunk && view->moves && view->is_picture
                          ? fmin(wanted->shrink, 0.9999)
                          : wanted->shrink;
    /* Sharp cells need wider gaps. */
    if (styling->showing == SHOWS_CUTAWAY)
        styling->shrink = (double)shape->lattice.vertex_count < crowding / 4 ? 0.74 : 0.86;
    const bool tangled = styling->color_by == BY_DEPTH && view->top_camera >= 3 &&
                         (!styling->has_faces || styling->style->faces == FACES_CLEAR);
    const double least = styling->has_faces || wanted->has_effect ? 0 : 0.2;
    styling->haze =
        tangled ? CLAMP(0.22 * log(crowding / 30), least, styling->style->has_struts ? 0.65 : 0.5)
                : 0;
}

static Edges choose_edges(const Styling *styling, const View *view, const Shape *shape) {
    const Appearance *wanted = styling->wanted;
    const bool is_outline = styling->style->faces == FACES_HIDING;
    if (wanted->edges != EDGES_AUTO)
        return wanted->edges;
    const bool is_bubbles =
        styling->stereo && styling->style->faces == FACES_CLEAR && !shape->curved;
    if (is_bubbles && isnan(wanted->line_width))
        return EDGES_TUBES;
    const bool is_simple = styling->crowding <= FEW_EDGES && !shape->curved;
    if (is_simple && (is_outline || is_seen_through(styling, view)))
        return EDGES_ALL;
    if (wanted->texture ||
        ((styling->crowding > 3e4 || shape->lattice.traits.is_complex_curve) && !is_outline))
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

static void choose_translucency(Styling *styling, const View *view) {
    static const double CLEAR_OPACITY = 0.6;
    const Shape *shape = styling->shape;
    const bool is_lit = styling->style->faces == FACES_LIT;
    const bool may_fade = view->moves && view->is_picture && !isnan(styling->wanted->opacity);
    styling->may_fade = may_fade && !styling->has_faces;
    styling->is_veiled = styling->style->faces == FACES_CLEAR ||
                         (is_lit && (styling->opacity < 1 || may_fade ||
                                     (styling->painted && shape->has_clear_paint)));
    if (styling->style->faces == FACES_CLEAR || (is_lit && (styling->opacity < 1 || may_fade)))
        styling->solidity = fmax((styling->opacity - CLEAR_OPACITY) / (1 - CLEAR_OPACITY), 0);
    if (styling->color_by == BY_FIELD)
        styling->has_clear_faces =
            styling->has_faces && shape->field_ranges.items[styling->wanted->color_field].has_gaps;
    else if (styling->color_by == BY_FILE && !styling->painted)
        styling->has_clear_faces = is_lit && !styling->is_veiled && shape->has_translucency;
}

/* The inner edges of a solid mesh would show as stubs where they leave its surface. */
static bool hides_its_inside(const Styling *styling, const View *view) {
    const Appearance *wanted = styling->wanted;
    return view->is_picture && styling->has_faces && !styling->is_veiled &&
           !styling->has_clear_faces && view->dimension - view->cut_count == 3 &&
           styling->shape->cell_rank == view->dimension && styling->edges != EDGES_ALL &&
           !asks_for_all(wanted) && !wanted->only.count;
}

static bool labels_all_vertices(const Appearance *wanted, const Shape *shape) {
    for (int i = 0; i < wanted->labelled.count; i++)
        if (wanted->labelled.items[i]->rank == 0 &&
            wanted->labelled.items[i]->members.count == shape->lattice.vertex_count)
            return true;
    return false;
}

static bool needs_cells(const Styling *styling, const View *view) {
    const Appearance *wanted = styling->wanted;
    return styling->color_by == BY_CELL || styling->color_by == BY_TYPE ||
           styling->color_by == BY_FILE || wanted->culls[CULL_BACK] || wanted->culls[CULL_FRONT] ||
           styling->drops_inner || styling->showing == SHOWS_CUTAWAY ||
           styling->showing == SHOWS_FOLDS || styling->is_open || wanted->hidden.count ||
           wanted->only.count || wanted->is_shrunk || wanted->has_effect ||
           view_top_is(view, SCHLEGEL);
}

static void suit_purpose(Styling *styling, Purpose purpose) {
    const Appearance *wanted = styling->wanted;
    if (purpose == FOR_MODEL || purpose == FOR_PRINT)
        styling->ghost = styling->seams = styling->is_open = false;
    if (purpose == FOR_PRINT && !styling->has_faces)
        styling->style = &TUBES_STYLE;
    const bool is_model = purpose == FOR_MODEL || purpose == FOR_PRINT;
    styling->has_struts = styling->style->has_struts ||
                          (!is_model && styling->has_faces && styling->edges == EDGES_TUBES);
    /* Walls inside a solid would keep it from being one watertight surface. */
    if (purpose == FOR_PRINT && styling->has_faces && wanted->shrink == 1)
        styling->drops_inner = true;
    /* Unless they are bent, faces reach no farther than their edges. */
    if (purpose == FOR_FRAMING && !styling->stereo)
        styling->has_faces = styling->seams = false;
}

Styling styling_choose(const View *view, int index, const Shape *own, Purpose purpose) {
    const Appearance *wanted = &view->appearances[index];
    const Shape *shape = own->lead ? own->lead : own;
    Styling styling = {wanted,
                       shape,
                       .crowding = estimate_crowding(view, shape),
                       .ghost = view->has_ghost &&
                                (view->cut_count || wanted->only.count || wanted->hidden.count),
                       .stereo = view_is_stereographic(view),
                       .drops_inner = wanted->culls[CULL_INNER]};
    styling.dimension =
        MIN(view->dimension - view->cut_count, MAX(shape->span_dimension - view->cut_count, 3));
    styling.is_open = view->is_picture && shape->lattice.traits.is_clipped;
    styling.showing = choose_showing(&styling, view);
    styling.style = choose_style(&styling, view);
    styling.has_faces = styling.style->faces != FACES_NONE;
    choose_colors(&styling, view, shape);
    choose_sizes(&styling, view, shape);
    styling.smooth = wanted->shading == SHADING_SMOOTH ||
                     (wanted->shading == SHADING_AUTO && (shape->curved || styling.stereo));
    styling.edges = choose_edges(&styling, view, shape);
    styling.is_paper = shape->lattice.traits.is_paper_net && styling.has_faces &&
                       styling.edges != EDGES_TUBES && !view->cut_count && !wanted->is_shrunk &&
                       !wanted->only.count && !wanted->hidden.count && index == 0;
    styling.seams = needs_seams(&styling, view, shape);
    styling.has_dots = styling.style == &WIRE_STYLE && !shape->curved &&
                       (labels_all_vertices(wanted, shape) ||
                        (!wanted->style && styling.crowding < 4 * FEW_EDGES));
    choose_translucency(&styling, view);
    styling.drops_inner |= hides_its_inside(&styling, view);
    const bool is_convex = shape->lattice.convex && styling.shrink == 1 && !wanted->only.count &&
                           !wanted->hidden.count && !styling.stereo && view->shape_count == 1;
    styling.has_shadows = styling.style->faces == FACES_LIT && !styling.is_veiled && !is_convex &&
                          !wanted->has_effect && styling.dimension > 2;
    styling.shape = own;
    styling.is_open = view->is_picture && own->lattice.traits.is_clipped;
    suit_purpose(&styling, purpose);
    styling.uses_cells = needs_cells(&styling, view);
    return styling;
}

bool styling_seeks_pole(const Styling *styling, const View *view) {
    return view->is_picture && view->dimension == 4 && !view->cut_count && !view->turn_count &&
           view_top_is(view, STEREO) && styling->shape->rank == 4 && !styling->shape->curved &&
           !styling->shape->crosses_itself && styling->crowding > DENSE_EDGES;
}

/* They stay apart without red or green cones. Among the colours of depth, the cool ones come first.
 */
PackedColor styling_highlight_color(const Styling *styling, int place) {
    static const PackedColor colors[] = {RGB(0xE4321E), RGB(0x1450C8), RGB(0xF2B705),
                                         RGB(0x00A86B), RGB(0x12B5E5), RGB(0xA4509E)};
    const PackedColor given = styling->wanted->highlight_colors[place];
    const size_t first =
        styling->color_by == BY_DEPTH && styling->colormap == colormap_at(0) ? 3 : 0;
    return given ? given : colors[(first + (size_t)place) % LENGTH(colors)];
}

SectionRequest styling_request_section(const View *view, int index, const Shape *shape,
                                       Purpose purpose) {
    SectionRequest request = {MAX_DIMENSION, purpose == FOR_COUNTING,
                              view->appearances[index].unfold, NULL};
    if (purpose == FOR_COUNTING)
        return request;
    const Styling styling = styling_choose(view, index, shape, purpose);
    if (styling.uses_cells || styling_seeks_pole(&styling, view))
        return request;
    const int highlighted = MIN(set_list_top_rank(&styling.wanted->highlighted), 2),
              labelled = set_list_top_rank(&styling.wanted->labelled);
    const int drawn = styling.has_faces ? 2 : 1;
    request.top_rank = MAX(drawn, MAX(highlighted, labelled));
    return request;
}
