#include "timeline/plate_layout.h"

#include "figure/legend.h"
#include "figure/words.h"
#include "typeset/typesetter.h"

/* A plate of panels that is given no size is about this wide or high. */
enum { PANELS_SIDE = 2100 };

/* Reads AxB, or one number for both. */
static bool read_pair(const char *text, long pair[2]) {
    char *end = NULL;
    pair[0] = strtol(text, &end, 10);
    pair[1] = *end == 'x' || *end == 'X' ? strtol(end + 1, &end, 10) : pair[0];
    return !*end && MIN(pair[0], pair[1]) >= 1;
}

static bool read_panels(PlateLayout *plate, const Settings *settings, Error *error) {
    const char *text = settings_given(settings, OPT_PANELS);
    long counts[2] = {1, 1};
    if (text && (!strpbrk(text, "xX") || !read_pair(text, counts) ||
                 MAX(counts[0], counts[1]) > MAX_PANELS || counts[0] * counts[1] > MAX_PANELS)) {
        error_set(error, true,
                  "expected COLUMNSxROWS, such as 7x1, within the limit of %d panels, found '%s'",
                  MAX_PANELS, text);
        return settings_blame(settings, OPT_PANELS, error);
    }
    *plate = (PlateLayout){
        .has_panels = text != NULL, .columns = (int)counts[0], .rows = (int)counts[1]};
    return true;
}

/* A figure is printed at the width of a column or a plate, so its text follows the whole of it. */
static double choose_font_size(const Timeline *timeline) {
    const PlateLayout *plate = &timeline->plate;
    const double whole = sqrt((double)timeline->width * timeline->height) / 38;
    if (!plate->has_panels)
        return fmax(whole, fmin(11, MIN(timeline->width, timeline->height) / 12.0));
    return fmin(fmax(whole * 0.7, timeline->width / 62.0),
                MIN(plate->picture_width, plate->picture_height) / 8.5);
}

bool plate_layout_read(Timeline *timeline, Error *error) {
    const Settings *settings = &timeline->settings;
    PlateLayout *plate = &timeline->plate;
    const char *text = settings_text(settings, OPT_SIZE);
    long size[2];
    if (!read_pair(text, size) || MAX(size[0], size[1]) > MAX_SIDE) {
        error_set(error, true,
                  "expected WIDTHxHEIGHT, each from 1 to the limit of %d pixels, found '%s'",
                  MAX_SIDE, text);
        return settings_blame(settings, OPT_SIZE, error);
    }
    TRY(read_panels(plate, settings, error));
    if (plate->has_panels && !settings_given(settings, OPT_SIZE)) {
        const long side = CLAMP(PANELS_SIDE / MAX(plate->columns, plate->rows), 100, size[0]);
        size[0] = side * plate->columns;
        size[1] = side * plate->rows;
    }
    timeline->width = (int)size[0];
    timeline->height = (int)size[1];
    plate->picture_width = MAX(timeline->width / plate->columns, 1);
    plate->picture_height = MAX(timeline->height / plate->rows, 1);
    TRY(settings_number(settings, OPT_FONT_SIZE, STILL, &plate->font_size, error));
    if (isnan(plate->font_size))
        plate->font_size = fmax(choose_font_size(timeline), 1);
    return true;
}

static bool count_caption_lines(const Setting *setting, void *most) {
    int lines = setting->id == OPT_CAPTION;
    for (const char *c = setting->value; lines && *c; c++)
        lines += *c == '\n';
    *(int *)most = MAX(*(int *)most, lines);
    return true;
}

static bool measure_legends(Timeline *timeline, ShotPlayer *player, Typesetter *typesetter,
                            Error *error) {
    const Lettering lettering = {.ruler = typesetter_ruler(typesetter),
                                 .size = timeline->plate.font_size};
    for (size_t i = 0; i < timeline->shots.count; i++) {
        const Shot *shot = &timeline->shots.items[i];
        const View *view = shot_check(player, shot, 0, FOR_PICTURE, error);
        double width = 0;
        TRY(view);
        if (view->has_legend)
            TRY(legend_measure(&lettering, view, shot->drawn, &width));
        timeline->plate.legend_width =
            MAX(timeline->plate.legend_width, (int)fmin(ceil(width), 0.4 * timeline->width));
    }
    return true;
}

static bool consult_font(Timeline *timeline, ShotPlayer *player, const Observer *observer,
                         Error *error) {
    bool has_legend = false;
    for (size_t i = 0; i < timeline->shots.count; i++)
        has_legend |= settings_flag(&timeline->shots.items[i].settings, OPT_LEGEND);
    if (!has_legend && !settings_given(&timeline->settings, OPT_FONT))
        return true;
    Typesetter *typesetter = typesetter_create(settings_text(&timeline->settings, OPT_FONT), error);
    TRY(typesetter);
    typesetter_check_font(typesetter, observer);
    const bool ok = measure_legends(timeline, player, typesetter, error);
    typesetter_free(typesetter);
    return ok;
}

/* Panels that were given no size keep theirs, and the plate grows round them. */
bool plate_layout_make_room(Timeline *timeline, ShotPlayer *player, const Observer *observer,
                            Error *error) {
    PlateLayout *plate = &timeline->plate;
    int lines = 0;
    for (size_t i = 0; i < timeline->shots.count; i++)
        shot_visit_settings(&timeline->shots.items[i], count_caption_lines, &lines);
    if (lines)
        plate->caption_height = (int)fmin(ceil((CAPTION_LINE * lines + 0.7) * plate->font_size),
                                          plate->picture_height / 2.0);
    TRY(consult_font(timeline, player, observer, error));
    if (plate->has_panels && !settings_given(&timeline->settings, OPT_SIZE)) {
        timeline->width += plate->legend_width;
        timeline->height += plate->rows * plate->caption_height;
    }
    plate->picture_width = MAX((timeline->width - plate->legend_width) / plate->columns, 1);
    plate->picture_height = MAX(timeline->height / plate->rows - plate->caption_height, 1);
    for (size_t i = 0; i < timeline->shots.count; i++) {
        timeline->shots.items[i].width = plate->picture_width;
        timeline->shots.items[i].height = plate->picture_height;
    }
    return true;
}
