#include "viewer/session/controls.h"

#include "export/info.h"
#include "figure/describe.h"
#include "os/file.h"
#include "values/color_names.h"
#include "view/levels.h"
#include "viewer/session/edits.h"
#include "viewer/session/rows.h"
#include "viewer/session/selection.h"

#include <assert.h>
#include <stdio.h>

enum { MOST_TYPES = 24 };

static void add_heading(RowWriter *rows, const char *title, bool is_folded) {
    rows->prefix = NULL;
    rows_add(rows, (Control){.kind = ROW_HEADING, .starts_folded = is_folded}, NULL, "%s", title);
}

static void add_switch(RowWriter *rows, Subject subject, int index, bool is_on, const char *label) {
    rows_add(rows,
             (Control){.kind = ROW_SWITCH, .subject = subject, .index = index, .value = is_on},
             NULL, "%s", label);
}

static void add_shape(RowWriter *rows, const Session *session, const SectionFacts *facts) {
    rows_add(rows, (Control){.kind = ROW_FIELD, .subject = ON_SHAPE},
             settings_shape_name(session_settings(session)), "shape");
    /* The rows do not come and go with the section's rank, or those below would jump about. */
    const Shape *shape = session_shot(session)->shapes[0];
    const int top = MAX(shape_top_rank(shape), 0),
              ranks =
                  MIN(top, session_view(session)->dimension - session_view(session)->cut_count) + 1;
    for (int rank = 0; rank < ranks; rank += 2) {
        Text line = {0};
        text_add(&line, rank == 0 && !facts->counts[0] ? "empty" : "");
        for (int k = rank; k < MIN(rank + 2, RANK_COUNT) && facts->counts[k]; k++) {
            text_add(&line, k > rank ? ",  " : "");
            info_add_count(&line, facts->counts[k], k);
        }
        rows_add(rows, (Control){.kind = ROW_NOTE}, text_string(&line), "counts %d", rank / 2 + 1);
        text_free(&line);
    }
}

static void add_time(RowWriter *rows, const Session *session) {
    const int frames = session->timeline->frames;
    if (frames == 1 || session->timeline->plate.has_panels)
        return;
    add_heading(rows, "Time", false);
    add_switch(rows, ON_PLAYING, 0, !session->paused, "play");
    const Control frame = {.kind = ROW_SLIDER,
                           .subject = ON_FRAME,
                           .value = floor(session->frame),
                           .range = {0, frames - 1},
                           .whole = true};
    rows_add(rows, frame, NULL, "frame");
}

static void add_selection(RowWriter *rows, const Session *session) {
    const Pick *pick = &session->selection;
    const Shape *shape = session_shape(session, pick->shape_index);
    add_heading(rows, "Elements", false);
    rows_add(rows, (Control){.kind = ROW_CHOICE, .subject = ON_PICKED_RANK},
             session->picked_rank == ANY_RANK ? "any" : rank_name(session->picked_rank, false).text,
             "pick");
    rows_add_choice(rows, "any");
    for (int rank = 0; rank <= MIN(shape->cell_rank, lattice_rank(&shape->lattice)); rank++)
        rows_add_choice(rows, rank_name(rank, false).text);
    Strings lines = {0};
    if (pick->exists)
        rows->failed |= !element_describe(&lines, shape, pick->id);
    for (size_t i = 0; i < strings_count(&lines); i++)
        rows_add(rows, (Control){.kind = ROW_NOTE}, strings_get(&lines, i), "selected %zu", i + 1);
    strings_free(&lines);
    for (SelectionUse use = 0; use < USE_COUNT; use++)
        if (selection_allows(session, use))
            rows_add(rows,
                     (Control){.kind = ROW_BUTTON, .subject = ON_SELECTION, .index = (int)use},
                     NULL, "%s", USE_WORDS[use]);
}

static void add_types(RowWriter *rows, const Session *session) {
    const Shape *shape = session_shot(session)->shapes[0];
    const Styling *styling = &session_layer(session)->styling;
    const size_t count = shape->types.types.count;
    for (size_t i = 0; i < count && count <= MOST_TYPES && shape->cell_rank > 1; i++) {
        const CellType *type = &shape->types.types.items[i];
        Text text = {0};
        info_add_count(&text, type->members, shape->cell_rank);
        text_add(&text, ", ");
        info_add_count(&text, type->vertex_count, 0);
        const Control control = {
            .kind = ROW_SWITCH,
            .subject = ON_TYPE,
            .index = (int)i,
            .value = !session_hides_type(session, (int)i),
            .color = styling->color_by == BY_TYPE ? palette_color(i, styling->light_palette) : 0};
        rows_add(rows, control, text_string(&text), "type %zu", i + 1);
        text_free(&text);
    }
}

static void add_angle(RowWriter *rows, const PlaneState *plane) {
    Text formula = {0};
    text_append(&formula, plane->formula.start, plane->formula.length);
    const Control angle = {
        .kind = ROW_SLIDER, .subject = ON_ANGLE, .value = plane->degrees, .range = {-180, 180}};
    rows_add(rows, angle, formula.count ? formula.items : NULL, "angle");
    for (int degrees = -180; degrees <= 180; degrees += 45)
        rows_add_mark(rows, degrees);
    add_switch(rows, ON_SPIN, 0, plane->spins, "spin");
    text_free(&formula);
}

static void add_turns(RowWriter *rows, const Session *session) {
    enum { MOST_UNFOLDED_AXES = 6 };
    const int n = session_view(session)->dimension;
    PlaneState planes[MAX_DIMENSION * MAX_DIMENSION];
    session_list_planes(session, planes);
    add_heading(rows, "Turn", false);
    rows_add(rows, (Control){.kind = ROW_AXES}, NULL, "axes picture");
    Text name = {0};
    axes_add_plane(&name, session_axes(session), session->plane[0], session->plane[1]);
    rows_add(rows, (Control){.kind = ROW_FIELD, .subject = ON_PLANE}, text_string(&name), "plane");
    text_free(&name);
    add_angle(rows, &planes[MIN(session->plane[0], session->plane[1]) * n +
                            MAX(session->plane[0], session->plane[1])]);
    if (n > MOST_UNFOLDED_AXES)
        add_heading(rows, "Planes", true);
    for (int to = 1; to < n; to++) {
        for (int from = 0; from < to; from++) {
            const PlaneState *plane = &planes[from * n + to];
            const Control control = {.kind = ROW_PLANE,
                                     .subject = ON_PLANE,
                                     .value = from == session->plane[0] && to == session->plane[1],
                                     .spins = plane->spins};
            char title[32];
            snprintf(title, sizeof title, "%.0f°", round(plane->degrees) + 0.0);
            rows_add(rows, control, title, "%s%s", axes_letter(session_axes(session), from),
                     axes_letter(session_axes(session), to));
        }
    }
}

static void add_cut(RowWriter *rows, const Session *session, const SectionFacts *facts, int cut) {
    const CutPlane *plane = &session_view(session)->cuts[cut];
    Text side = {0};
    cut_print_side(&side, &plane->left, session_axes(session));
    rows_add(rows, (Control){.kind = ROW_FIELD, .subject = ON_CUT_SIDE, .index = cut},
             text_string(&side), "cut %d", cut + 1);
    text_free(&side);
    char prefix[16];
    snprintf(prefix, sizeof prefix, "cut %d", cut + 1);
    rows->prefix = prefix;
    const Control level = {.kind = ROW_SLIDER,
                           .subject = ON_CUT_LEVEL,
                           .index = cut,
                           .value = plane->level + plane->left.offset,
                           .range = facts->extents[cut]};
    rows_add(rows, level, NULL, "level");
    Doubles levels = {0};
    rows->failed |=
        !session->is_drafted &&
        !section_list_levels(session_layer(session)->section, session_view(session), cut, &levels);
    for (size_t i = 0; i < levels.count; i++)
        rows_add_mark(rows, levels.items[i]);
    RELEASE(&levels);
    const Slice text = session_shown(session)->resolved->levels[cut].text;
    add_switch(rows, ON_SWEEP, cut, slice_split(text, "..", &(Slice){0}, &(Slice){0}), "sweep");
    rows->prefix = NULL;
}

static void add_cuts(RowWriter *rows, const Session *session, const SectionFacts *facts) {
    const View *view = session_view(session);
    Numeral count;
    numeral_round(count, view->cut_count, 1);
    add_heading(rows, "Cut", false);
    rows_add(rows, (Control){.kind = ROW_CHOICE, .subject = ON_CUT_COUNT}, count, "cuts");
    for (int i = 0; i < view->dimension; i++) {
        numeral_round(count, i, 1);
        rows_add_choice(rows, count);
    }
    for (int cut = 0; cut < view->cut_count; cut++)
        add_cut(rows, session, facts, cut);
}

static double number_shown(const Session *session, OptionId id) {
    const View *view = session_view(session);
    const Styling *styling = &session_layer(session)->styling;
    switch (id) {
    case OPT_LINE_WIDTH:
        return isnan(view->appearances[0].line_width) ? styling->line_width
                                                      : view->appearances[0].line_width;
    case OPT_THICKNESS:
        return view->appearances[0].thickness;
    case OPT_OPACITY:
        return styling->opacity;
    case OPT_UNFOLD:
        return styling->wanted->unfold;
    case OPT_SHRINK:
        return styling->shrink;
    default:
        assert(id == OPT_ZOOM);
        return view->zoom;
    }
}

static void add_option_words(RowWriter *rows, OptionId id) {
    for (size_t i = 0; option_word(id, i); i++)
        if (id != OPT_PROJECT || i != COXETER) /* which is no one camera's */
            rows_add_choice(rows, option_word(id, i));
}

static void add_option(RowWriter *rows, const Session *session, OptionId id) {
    const Option *option = &OPTIONS[id];
    const char *text = settings_text(session_settings(session), id);
    Control control = {
        .kind = ROW_CHOICE, .subject = ON_OPTION, .option = id, .typed = option->kind == KIND_TEXT};
    if (option->kind == KIND_FLAG) {
        control.kind = ROW_SWITCH;
        control.value = settings_flag(session_settings(session), id);
        rows_add(rows, control, NULL, "%s", option->name);
        return;
    }
    if (option->kind == KIND_NUMBER) {
        control.kind = ROW_SLIDER;
        control.range = (Interval){option->slider_low, option->slider_high};
        control.value = number_shown(session, id);
        rows_add(rows, control, text && strstr(text, "..") ? text : NULL, "%s", option->name);
        return;
    }
    if (option->kind == KIND_COLOR) {
        control.kind = ROW_COLOR;
        if (!text || !color_parse(text, &control.color, &(Error){0}))
            control.color = session_layer(session)->styling.color;
    }
    rows_add(rows, control, text ? text : "auto", "%s", option->name);
    if (!option->fallback && option->kind != KIND_COLOR)
        rows_add_choice(rows, "auto");
    add_option_words(rows, id);
    const Strings *fields = &session_shot(session)->shapes[0]->lattice.field_names;
    for (size_t i = 0; id == OPT_COLOR_BY && i < strings_count(fields); i++) {
        char word[128];
        snprintf(word, sizeof word, "field:%s", strings_get(fields, i));
        rows_add_choice(rows, word);
    }
}

/* A control that would change nothing in this picture is left out. */
static bool applies(const Session *session, OptionId id) {
    const Styling *styling = &session_layer(session)->styling;
    switch (id) {
    case OPT_THICKNESS:
        return styling->has_struts;
    case OPT_LINE_WIDTH:
        return !styling->has_struts;
    case OPT_EDGES:
    case OPT_SHADING:
        return styling->has_faces;
    case OPT_COLORMAP:
        return styling->color_by == BY_DEPTH || styling->color_by == BY_AXIS;
    case OPT_GHOST:
        return session_view(session)->cut_count > 0 || styling->wanted->only.count ||
               styling->wanted->hidden.count;
    case OPT_STRETCH:
        return shape_is_data(styling->shape);
    case OPT_UNFOLD:
        return !styling->shape->curved && !styling->shape->is_vast && styling->shape->rank >= 2 &&
               styling->shape->rank == styling->shape->lattice.dimension;
    case OPT_UP:
        return cameras_end_in_3d(session_cameras(session));
    case OPT_OPACITY:
        return styling->style->faces != FACES_HIDING;
    default:
        return OPTIONS[id].traits & IN_PANEL && id != OPT_ZOOM;
    }
}

static bool is_color(const Uniform *uniform) {
    bool fits = uniform->type == UNIFORM_FLOAT && uniform->size >= 3 && uniform->has_default &&
                !uniform->has_range;
    for (int i = 0; i < uniform->size && fits; i++)
        fits = uniform->fallback[i] >= 0 && uniform->fallback[i] <= 1;
    return fits;
}

static void add_uniform(RowWriter *rows, const ShotShaders *shaders, const Effect *effect,
                        const Uniform *uniform) {
    const PassImages *pass = NULL;
    for (size_t i = 0; i < shaders->graph.count && !pass; i++)
        if (shaders->graph.items[i].effect == effect)
            pass = shaders->graph.items[i].images;
    const UniformValue *given = shot_shaders_find(shaders, pass, uniform->name);
    double values[16];
    if (!given || !uniform_take_value(uniform, given, values, &(Error){0}))
        memcpy(values, uniform->fallback, sizeof values);
    Control control = {.kind = ROW_COLOR, .subject = ON_OPTION, .option = OPT_SET};
    memcpy(control.key, uniform->name, sizeof control.key);
    if (is_color(uniform)) {
        char text[8];
        control.color = color_pack((double[]){values[0], values[1], values[2], 1});
        color_print(text, control.color);
        rows_add(rows, control, text, "%s", uniform->name);
        return;
    }
    control.kind = uniform->has_range ? ROW_SLIDER : ROW_SWITCH;
    control.size = uniform->size;
    control.range = uniform->range;
    control.whole = uniform->type == UNIFORM_INT;
    memcpy(control.others, values, sizeof control.others);
    for (; control.axis < uniform->size; control.axis++) {
        control.value = values[control.axis];
        rows_add(rows, control, NULL, "%s%s%s", uniform->name, uniform->size > 1 ? " " : "",
                 uniform->size > 1 ? axis_letter(control.axis, 4) : "");
    }
}

static void add_uniforms(RowWriter *rows, const Session *session) {
    const Renderer *renderer = &session->renderer;
    for (size_t i = 0; i < renderer->effects.count; i++) {
        const Effect *effect = renderer->effects.items[i];
        for (size_t k = 0, shown = 0; k < effect->uniforms.count; k++) {
            const Uniform *uniform = &effect->uniforms.items[k];
            const bool is_switch = uniform->type == UNIFORM_BOOL && uniform->size == 1;
            if (uniform->size > 4 || !(uniform->has_range || is_switch || is_color(uniform)))
                continue;
            if (shown++ == 0)
                add_heading(rows, path_file_name(effect->name), false);
            rows->prefix = path_file_name(effect->name);
            add_uniform(rows, &renderer->shaders[session_frame(session)->count - 1], effect,
                        uniform);
        }
    }
}

static void add_coordinates(RowWriter *rows, const Session *session, OptionId id, int dimension) {
    const Camera *camera = cameras_get(session_cameras(session), dimension);
    const double reach = (dimension == 3 ? 12 : 8) * session_shot(session)->drawn[0]->ball.radius,
                 span = id == OPT_EYE ? reach : reach / 4;
    for (int axis = 0; axis < dimension; axis++) {
        const double middle = fabs(camera->target[axis]) > reach ? camera->target[axis] : 0;
        const Control control = {.kind = ROW_SLIDER,
                                 .subject = ON_COORDINATE,
                                 .option = id,
                                 .index = dimension,
                                 .axis = axis,
                                 .value = (id == OPT_EYE ? camera->eye : camera->target)[axis],
                                 .range = {middle - span, middle + span}};
        rows_add(rows, control, NULL, "%s %s", OPTIONS[id].name, axis_letter(axis, dimension));
    }
}

static void add_camera(RowWriter *rows, const Session *session, int dimension) {
    const CameraChoice *choice = &session_view(session)->cameras[dimension];
    char title[32], prefix[16];
    snprintf(prefix, sizeof prefix, "%d-D", dimension);
    snprintf(title, sizeof title, "%s camera", prefix);
    add_heading(rows, title, true);
    rows->prefix = prefix;
    Control control = {.kind = ROW_CHOICE, .subject = ON_OPTION, .option = OPT_PROJECT};
    snprintf(control.key, sizeof control.key, "%d", dimension);
    rows_add(rows, control, PROJECTION_WORDS[choice->projection], "project");
    add_option_words(rows, OPT_PROJECT);
    control.kind = ROW_SLIDER;
    control.option = OPT_FOV;
    control.value = choice->fov;
    control.range = (Interval){OPTIONS[OPT_FOV].slider_low, OPTIONS[OPT_FOV].slider_high};
    rows_add(rows, control, NULL, "fov");
    if (choice->projection < STEREO) {
        add_coordinates(rows, session, OPT_EYE, dimension);
        add_coordinates(rows, session, OPT_TARGET, dimension);
    }
    rows->prefix = NULL;
}

static void add_cameras(RowWriter *rows, const Session *session) {
    const int top = session_view(session)->top_camera;
    add_heading(rows, "View", false);
    add_option(rows, session, OPT_ZOOM);
    char word[16];
    snprintf(word, sizeof word, "%d-D", session->steered_camera);
    if (top > 3)
        rows_add(rows, (Control){.kind = ROW_CHOICE, .subject = ON_STEERED_CAMERA}, word, "steer");
    for (int dimension = 3; dimension <= top && top > 3; dimension++) {
        snprintf(word, sizeof word, "%d-D", dimension);
        rows_add_choice(rows, word);
    }
    for (int dimension = 3; dimension <= top; dimension++)
        add_camera(rows, session, dimension);
}

bool controls_list(Controls *controls, const Session *session, const SectionFacts *facts) {
    RowWriter rows = {.controls = controls};
    controls->rows.count = controls->marks.count = 0;
    strings_clear(&controls->words);
    add_shape(&rows, session, facts);
    if (session_view(session)->dimension >= 2) {
        add_turns(&rows, session);
        add_cuts(&rows, session, facts);
    }
    add_time(&rows, session);
    add_selection(&rows, session);
    add_types(&rows, session);
    add_heading(&rows, "Looks", false);
    for (OptionId id = 0; id < OPTION_COUNT; id++)
        if (applies(session, id))
            add_option(&rows, session, id);
    add_uniforms(&rows, session);
    add_cameras(&rows, session);
    return !rows.failed;
}
