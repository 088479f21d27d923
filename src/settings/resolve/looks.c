#include "drawing/styles/table.h"
#include "settings/axes.h"
#include "settings/resolve/reading.h"
#include "values/color_names.h"

static bool read_cull(Appearance *appearance, Slice list, Error *error) {
    for (Slice item; slice_next(&list, ",", &item);) {
        int choice = 0;
        TRY(option_choose(OPT_CULL, item, &choice, error));
        appearance->culls[choice] = true;
    }
    return true;
}

static bool read_hidden(Appearance *appearance, const char *list, Error *error) {
    for (char *end = NULL;; list = end + 1) {
        const long type = strtol(list, &end, 10);
        if (type < 1 || type > 64 || (*end && *end != ','))
            return FAIL_USAGE(error,
                              "expected numbers of types from 1 to 64, as --info lists them");
        appearance->hidden_types |= (uint64_t)1 << (type - 1);
        if (!*end)
            return true;
    }
}

static bool read_color_by(const Reading *reading, Slice text) {
    Appearance *appearance = &reading->view->appearance;
    appearance->color_axis = axis_from_name(text);
    if (appearance->color_axis >= 0) {
        appearance->color_by = BY_AXIS;
        return check_axis(appearance->color_axis, reading->view->dimension, reading->error);
    }
    int choice = 0;
    TRY(option_choose(OPT_COLOR_BY, text, &choice, reading->error));
    appearance->color_by = (ColorBy)choice;
    if (choice == BY_FILE && !shape_has_colors(reading->shape))
        return FAIL_USAGE(reading->error, "this shape has no colours of its own");
    return true;
}

static bool read_setting(const Reading *reading, const Setting *setting) {
    Appearance *appearance = &reading->view->appearance;
    switch (setting->id) {
    case OPT_CULL:
        return read_cull(appearance, slice_of(setting->value), reading->error);
    case OPT_HIDE:
        return read_hidden(appearance, setting->value, reading->error);
    case OPT_COLOR_BY:
        return read_color_by(reading, slice_of(setting->value));
    case OPT_COLOR:
        appearance->has_color = true;
        return color_parse(setting->value, &appearance->color, reading->error);
    case OPT_TEXTURE:
        if (!reading->shape->lattice.has_uv)
            return FAIL_USAGE(reading->error, "this shape has no texture coordinates");
        appearance->texture = textures_find(reading->textures, setting->value);
        return true;
    default:
        return true;
    }
}

static bool read_number(const Reading *reading, OptionId id, double *value) {
    return settings_number(reading->settings, id, reading->clock, value, reading->error);
}

bool read_looks(const Reading *reading) {
    const Settings *settings = reading->settings;
    View *view = reading->view;
    Appearance *appearance = &view->appearance;
    const int style = settings_choice(settings, OPT_STYLE),
              colormap = settings_choice(settings, OPT_COLORMAP);
    appearance->style = style > 0 ? style_at((size_t)style - 1) : NULL;
    appearance->colormap = colormap >= 0 ? colormap_at((size_t)colormap) : NULL;
    appearance->edges = (Edges)settings_choice(settings, OPT_EDGES);
    appearance->shading = (Shading)settings_choice(settings, OPT_SHADING);
    appearance->is_shrunk = settings_given(settings, OPT_SHRINK);
    appearance->has_ghost = settings_flag(settings, OPT_GHOST);
    appearance->has_effect = settings_given(settings, OPT_EFFECT);
    for (size_t i = 0; i < settings->count; i++)
        if (!read_setting(reading, &settings->items[i]))
            return settings_blame_value(settings, &settings->items[i], reading->error);
    return color_parse(settings_text(settings, OPT_BACKGROUND), &view->background,
                       reading->error) &&
           read_number(reading, OPT_LINE_WIDTH, &appearance->line_width) &&
           read_number(reading, OPT_THICKNESS, &appearance->thickness) &&
           read_number(reading, OPT_OPACITY, &appearance->opacity) &&
           read_number(reading, OPT_SHRINK, &appearance->shrink) &&
           read_number(reading, OPT_PRINT_SIZE, &view->print_size) &&
           read_number(reading, OPT_STRUT_WIDTH, &view->strut_width);
}
