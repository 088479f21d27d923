#include "viewer/controls.h"

#include "export/info.h"
#include "os/file.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>

PRINTF_LIKE(3) static bool add(Controls *controls, Control control, const char *label, ...) {
    va_list arguments;
    va_start(arguments, label);
    vsnprintf(control.label, sizeof control.label, label, arguments);
    va_end(arguments);
    if (control.kind == ROW_SLIDER) {
        Digits digits;
        digits_round(digits, control.value, (control.range.high - control.range.low) / 1000);
        snprintf(control.text, sizeof control.text, control.whole ? "%.0f" : "%.4g",
                 strtod(digits, NULL));
    }
    return PUSH(controls, control);
}

static Control with_text(Control control, const char *text) {
    snprintf(control.text, sizeof control.text, "%s", text);
    return control;
}

static bool add_counts(Controls *controls, const Session *session) {
    const Lattice *section = session->counted;
    Text line = {0};
    bool ok = true;
    /* The rows do not come and go with the section's rank, or those below would jump about. */
    const int ranks = MAX(lattice_rank(&session_shot(session)->shapes[0]->lattice), 0) + 1;
    for (int rank = 0; ok && rank < ranks; rank += 2) {
        text_clear(&line);
        text_add(&line, rank == 0 && !section->vertex_count ? "empty" : "");
        for (int k = rank; k < rank + 2 && lattice_count(section, k); k++) {
            text_add(&line, k > rank ? ",  " : "");
            info_add_count(&line, lattice_count(section, k), k);
        }
        ok = PUSH(controls, with_text((Control){.kind = ROW_NOTE}, text_string(&line)));
    }
    text_free(&line);
    return ok;
}

static bool add_shape(Controls *controls, const Session *session) {
    const Settings *settings = session_settings(session);
    TRY(add(
        controls,
        with_text((Control){.kind = ROW_FIELD, .subject = ON_SHAPE}, settings_shape_name(settings)),
        "shape"));
    TRY(add_counts(controls, session));
    const int frames = session->timeline->frames;
    return frames == 1 ||
           (add(controls, (Control){.kind = ROW_HEADING}, "Time") &&
            add(controls,
                (Control){.kind = ROW_SWITCH, .subject = ON_PLAYING, .value = !session->paused},
                "play") &&
            add(controls,
                (Control){.kind = ROW_SLIDER,
                          .subject = ON_FRAME,
                          .value = floor(session->frame),
                          .range = {0, frames - 1},
                          .whole = true},
                "frame"));
}

Control control_for_cut(const Session *session, int cut) {
    Control control = {.kind = ROW_SLIDER, .subject = ON_CUT, .index = cut};
    control.value = session_cut_level(session, cut, &control.range);
    return control;
}

static bool add_pose(Controls *controls, const Session *session) {
    const View *view = session_view(session);
    const int n = view->dimension;
    if (n < 2)
        return true;
    Control plane = {.kind = ROW_CHOICE, .subject = ON_PLANE, .typed = true},
            count = {.kind = ROW_CHOICE, .subject = ON_CUT_COUNT, .typed = true};
    snprintf(plane.text, sizeof plane.text, "%s%s", axis_name(session->plane[0], n),
             axis_name(session->plane[1], n));
    snprintf(count.text, sizeof count.text, "%d", view->cut_count);
    TRY(add(controls, (Control){.kind = ROW_HEADING}, "Turn and cut") &&
        add(controls, plane, "plane"));
    TRY(add(controls,
            (Control){.kind = ROW_SLIDER,
                      .subject = ON_ANGLE,
                      .value = session_plane_angle(session),
                      .range = {-180, 180}},
            "angle") &&
        add(controls, count, "cuts"));
    for (int cut = 0; cut < view->cut_count; cut++) {
        const double *slope = view->cuts[cut].left.slope;
        int axis = 0;
        while (slope[axis] == 0)
            axis++;
        const bool along_axis = slope[axis] == vector_length(slope, n);
        TRY(along_axis ? add(controls, control_for_cut(session, cut), "%s =", axis_name(axis, n))
                       : add(controls, control_for_cut(session, cut), "cut %d", cut + 1));
    }
    return true;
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

Control control_for_option(const Session *session, OptionId id) {
    const Option *option = &OPTIONS[id];
    const char *text = settings_text(session_settings(session), id);
    Control control = {.kind = ROW_CHOICE,
                       .subject = ON_OPTION,
                       .option = id,
                       .typed = option->kind != KIND_CHOICE};
    if (option->kind == KIND_FLAG) {
        control.kind = ROW_SWITCH;
        control.value = settings_flag(session_settings(session), id);
    } else if (option->kind == KIND_NUMBER) {
        control.kind = ROW_SLIDER;
        control.range = (Interval){option->slider_low, option->slider_high};
        control.value = number_shown(session, id);
    }
    return with_text(control, text ? text : "auto");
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
        return styling->shape->is_data;
    case OPT_UP:
        return cameras_end_in_3d(session_cameras(session));
    case OPT_OPACITY:
        return styling->style->faces != FACES_HIDING;
    default:
        return OPTIONS[id].traits & IN_PANEL && id != OPT_ZOOM;
    }
}

static bool add_looks(Controls *controls, const Session *session) {
    TRY(add(controls, (Control){.kind = ROW_HEADING}, "Looks"));
    for (OptionId id = 0; id < OPTION_COUNT; id++)
        if (applies(session, id))
            TRY(add(controls, control_for_option(session, id), "%s", OPTIONS[id].name));
    return true;
}

static bool add_uniform(Controls *controls, const Session *session, const Uniform *uniform) {
    const Renderer *renderer = &session->renderer;
    const UniformValue *given = shot_shaders_find(
        &renderer->shaders[session_frame(session)->count - 1], NULL, uniform->name);
    double values[16];
    if (!given || !uniform_take_value(uniform, given, values, &(Error){0}))
        memcpy(values, uniform->fallback, sizeof values);
    Control control = {.kind = uniform->has_range ? ROW_SLIDER : ROW_SWITCH,
                       .subject = ON_OPTION,
                       .option = OPT_SET,
                       .size = uniform->size,
                       .range = uniform->range,
                       .whole = uniform->type == UNIFORM_INT};
    memcpy(control.key, uniform->name, sizeof control.key);
    memcpy(control.others, values, sizeof control.others);
    for (; control.axis < uniform->size; control.axis++) {
        control.value = values[control.axis];
        TRY(add(controls, control, "%s %s", uniform->name,
                uniform->size > 1 ? axis_name(control.axis, 4) : ""));
    }
    return true;
}

static bool add_uniforms(Controls *controls, const Session *session) {
    const EffectList *effects = &session->renderer.effects;
    for (size_t i = 0; i < effects->count; i++) {
        const Uniforms *uniforms = &effects->items[i]->uniforms;
        for (size_t k = 0, shown = 0; k < uniforms->count; k++) {
            const Uniform *uniform = &uniforms->items[k];
            if (uniform->size > 4 ||
                !(uniform->has_range || (uniform->type == UNIFORM_BOOL && uniform->size == 1)))
                continue;
            if (shown++ == 0)
                TRY(add(controls, (Control){.kind = ROW_HEADING}, "%s",
                        path_file_name(effects->items[i]->name)));
            TRY(add_uniform(controls, session, uniform));
        }
    }
    return true;
}

static bool add_camera(Controls *controls, const Session *session, int dimension) {
    const CameraChoice *choice = &session_view(session)->cameras[dimension];
    const Camera *camera = cameras_get(session_cameras(session), dimension);
    Control projection = {.kind = ROW_CHOICE, .subject = ON_OPTION, .option = OPT_PROJECT};
    snprintf(projection.key, sizeof projection.key, "%d", dimension);
    snprintf(projection.text, sizeof projection.text, "%s", PROJECTION_WORDS[choice->projection]);
    Control fov = {.kind = ROW_SLIDER,
                   .subject = ON_OPTION,
                   .option = OPT_FOV,
                   .value = choice->fov,
                   .range = {OPTIONS[OPT_FOV].slider_low, OPTIONS[OPT_FOV].slider_high}};
    memcpy(fov.key, projection.key, sizeof fov.key);
    TRY(add(controls, (Control){.kind = ROW_HEADING}, "%d-D camera", dimension) &&
        add(controls, projection, "project") && add(controls, fov, "fov"));
    const double reach = (dimension == 3 ? 12 : 8) * session_shot(session)->drawn[0]->ball.radius;
    for (int i = 0; i < 2 * dimension && choice->projection < STEREO; i++) {
        const bool is_eye = i < dimension;
        const int axis = i % dimension;
        const double middle = camera->target[axis] > reach || camera->target[axis] < -reach
                                  ? camera->target[axis]
                                  : 0,
                     span = is_eye ? reach : reach / 4;
        const Control control = {.kind = ROW_SLIDER,
                                 .subject = ON_COORDINATE,
                                 .option = is_eye ? OPT_EYE : OPT_TARGET,
                                 .index = dimension,
                                 .axis = axis,
                                 .value = (is_eye ? camera->eye : camera->target)[axis],
                                 .range = {middle - span, middle + span}};
        TRY(add(controls, control, "%s %s", OPTIONS[control.option].name,
                axis_name(axis, dimension)));
    }
    return true;
}

bool controls_list(Controls *controls, const Session *session) {
    controls->count = 0;
    TRY(add_shape(controls, session) && add_pose(controls, session) &&
        add_looks(controls, session));
    TRY(add(controls, control_for_option(session, OPT_ZOOM), "zoom") &&
        add_uniforms(controls, session));
    for (int dimension = session_view(session)->top_camera; dimension >= 3; dimension--)
        TRY(add_camera(controls, session, dimension));
    return true;
}
