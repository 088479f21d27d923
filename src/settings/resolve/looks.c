#include "drawing/styles/table.h"
#include "expression/source.h"
#include "os/file.h"
#include "settings/resolve/reading.h"
#include "values/axes.h"
#include "values/color_names.h"

static bool read_cull(Appearance *appearance, Slice list, Error *error) {
    for (Slice item; slice_next(&list, ",", &item);) {
        int choice = 0;
        TRY(option_choose(OPT_CULL, item, &choice, error));
        appearance->culls[choice] = true;
    }
    return true;
}

static bool read_field(const Shape *shape, Slice name, int *field, Error *error) {
    const Strings *names = &shape->lattice.field_names;
    Text known = {0};
    *field = -1;
    for (int i = 0; i < (int)strings_count(names); i++) {
        const char *own = strings_get(names, (size_t)i);
        if (slice_is(name, own) && (*field < 0 || memcmp(own, name.start, name.length) == 0))
            *field = i;
        text_format(&known, "%s%s", i ? ", " : "", own);
    }
    if (*field < 0 && known.count)
        error_set(error, true, "the shape has no such field, only %.1000s", text_string(&known));
    else if (*field < 0)
        error_set(
            error, true,
            "the shape has no fields; a table's columns that --columns leaves out become fields");
    const bool ok = *field >= 0 && !known.failed;
    text_free(&known);
    return ok;
}

static bool read_color_by(Appearance *appearance, const Shape *shape, Slice text, Error *error) {
    Slice word, name;
    if (slice_split(text, ":", &word, &name) && slice_is(word, "field")) {
        appearance->color_by = BY_FIELD;
        return read_field(shape, name, &appearance->color_field, error);
    }
    const Axes axes = shape_axes(shape);
    const int choice = option_choice(OPT_COLOR_BY, text);
    const bool is_word =
        choice >= 0 && choice < BY_AXIS && (choice <= BY_NONE || axes.keeps_letters);
    appearance->color_axis = axes_find(axes, text);
    if (appearance->color_axis >= 0 && !is_word) {
        appearance->color_by = BY_AXIS;
        return check_axis(appearance->color_axis, axes, error);
    }
    if (choice < 0)
        return FAIL_USAGE(error,
                          "expected auto, none, depth, cell, type, file, an axis or field:NAME");
    appearance->color_by = (ColorBy)choice;
    if (choice == BY_FILE && !shape_has_colors(shape))
        return FAIL_USAGE(error, "this shape has no colours of its own");
    return true;
}

static bool read_own_setting(const Reading *reading, const Setting *setting, int index) {
    Appearance *appearance = &reading->view->appearances[index];
    const Shape *shape = reading->shapes[index];
    switch (setting->id) {
    case OPT_CULL:
        return read_cull(appearance, slice_of(setting->value), reading->error);
    case OPT_COLOR_BY:
        return read_color_by(appearance, shape, slice_of(setting->value), reading->error);
    case OPT_COLOR:
        appearance->has_color = true;
        return color_parse(setting->value, &appearance->color, reading->error);
    case OPT_TEXTURE:
        if (!shape->lattice.has_uv)
            return FAIL_USAGE(reading->error, "this shape has no texture coordinates");
        appearance->texture = textures_find(reading->textures, setting->value);
        return true;
    default:
        return true;
    }
}

/* The numbers of an appearance that may change within a shot. */
static const struct {
    OptionId id;
    size_t offset;
} NUMBERS[] = {{OPT_LINE_WIDTH, offsetof(Appearance, line_width)},
               {OPT_THICKNESS, offsetof(Appearance, thickness)},
               {OPT_OPACITY, offsetof(Appearance, opacity)},
               {OPT_SHRINK, offsetof(Appearance, shrink)},
               {OPT_UNFOLD, offsetof(Appearance, unfold)}};

static double *number_of(Appearance *appearance, size_t place) {
    return (double *)((char *)appearance + NUMBERS[place].offset);
}

static bool read_appearance(const Reading *reading, const Settings *own, int index) {
    Appearance *appearance = &reading->view->appearances[index];
    const int style = settings_choice(own, OPT_STYLE),
              colormap = settings_choice(own, OPT_COLORMAP);
    appearance->name = settings_shape_name(own);
    if (shape_name_is_path(appearance->name) && !strchr(appearance->name, '='))
        appearance->name = path_file_name(appearance->name);
    appearance->style = style > 0 ? style_at((size_t)style - 1) : NULL;
    appearance->colormap = colormap >= 0 ? colormap_at((size_t)colormap) : NULL;
    appearance->edges = (Edges)settings_choice(own, OPT_EDGES);
    if (appearance->style == &OUTLINE_STYLE && appearance->edges == EDGES_NONE &&
        !reading->shapes[index]->curved) {
        appearance->edges = EDGES_VISIBLE;
        error_set(reading->notice, true, "--edges none: the outline of a polytope is its edges");
    }
    appearance->shading = (Shading)settings_choice(own, OPT_SHADING);
    appearance->has_thickness = settings_given(own, OPT_THICKNESS);
    appearance->is_shrunk = settings_given(own, OPT_SHRINK);
    appearance->has_effect = settings_given(reading->settings, OPT_EFFECT);
    for (size_t i = 0; i < own->count; i++)
        if (!read_own_setting(reading, &own->items[i], index))
            return settings_blame_value(own, &own->items[i], reading->error);
    for (size_t i = 0; i < LENGTH(NUMBERS); i++)
        TRY(settings_evaluate(own, NUMBERS[i].id, reading->clock, number_of(appearance, i),
                              reading->error));
    return true;
}

/* A point of fewer coordinates lies in the first axes. */
static bool read_mark(const Reading *reading, const Setting *setting) {
    View *view = reading->view;
    if (view->mark_count == MAX_MARKS)
        return FAIL_USAGE(reading->error, "there may be at most %d marks", MAX_MARKS);
    Mark *mark = &view->marks[view->mark_count++];
    const Slice numbers = setting_numbers(setting);
    const char *sign = strchr(numbers.start + numbers.length, '=');
    mark->text = sign ? sign + 1 : "";
    int count = 0;
    TRY(clock_evaluate_list(reading->clock, numbers, view->dimension, mark->place, &count,
                            reading->error));
    return vector_length(mark->place, count) < 1e100 ||
           FAIL_USAGE(reading->error, "that is too far away");
}

bool read_looks(const Reading *reading) {
    const Settings *settings = reading->settings;
    View *view = reading->view;
    Settings own = {0};
    bool ok = true;
    for (int i = 0; ok && i < view->shape_count; i++)
        ok = settings_select(&own, settings, i) && read_appearance(reading, &own, i);
    RELEASE(&own);
    TRY(ok);
    view->has_ghost = settings_flag(settings, OPT_GHOST);
    view->has_axes = settings_flag(settings, OPT_AXES);
    view->has_legend = settings_flag(settings, OPT_LEGEND);
    for (size_t i = 0; i < settings->count; i++)
        if (settings->items[i].id == OPT_MARK && !read_mark(reading, &settings->items[i]))
            return settings_blame_value(settings, &settings->items[i], reading->error);
    return color_parse(settings_text(settings, OPT_BACKGROUND), &view->background,
                       reading->error) &&
           settings_number(settings, OPT_PRINT_SIZE, reading->clock, &view->print_size,
                           reading->error) &&
           settings_number(settings, OPT_STRUT_WIDTH, reading->clock, &view->strut_width,
                           reading->error);
}

static bool hold(const Reading *reading, OptionId id, double *value) {
    return option_hold(id, value, reading->error) ||
           settings_blame(reading->settings, id, reading->error);
}

bool hold_to_limits(const Reading *reading) {
    View *view = reading->view;
    for (int index = 0; index < view->shape_count; index++)
        for (size_t i = 0; i < LENGTH(NUMBERS); i++)
            TRY(hold(reading, NUMBERS[i].id, number_of(&view->appearances[index], i)));
    for (int dimension = 3; dimension <= view->top_camera; dimension++)
        TRY(hold(reading, OPT_FOV, &view->cameras[dimension].fov));
    return hold(reading, OPT_ZOOM, &view->zoom);
}
