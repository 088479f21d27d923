#include "timeline/page_layout.h"

#include "figure/legend.h"
#include "figure/words.h"
#include "typeset/typesetter.h"

/* A page of panels that is given no size is about this wide or high. */
enum { PANELS_SIDE = 2100 };

/* Reads AxB, or one number for both. */
static bool read_pair(const char *text, long pair[2]) {
    char *end = NULL;
    pair[0] = strtol(text, &end, 10);
    pair[1] = *end == 'x' || *end == 'X' ? strtol(end + 1, &end, 10) : pair[0];
    return !*end && MIN(pair[0], pair[1]) >= 1;
}

static bool read_panels(PageLayout *page, const Settings *settings, Error *error) {
    const char *text = settings_given(settings, OPT_PANELS);
    long counts[2] = {1, 1};
    if (text && (!strpbrk(text, "xX") || !read_pair(text, counts) ||
                 MAX(counts[0], counts[1]) > MAX_PANELS || counts[0] * counts[1] > MAX_PANELS)) {
        error_set(error, true,
                  "expected COLUMNSxROWS, such as 7x1, within the limit of %d panels, found '%s'",
                  MAX_PANELS, text);
        return settings_blame(settings, OPT_PANELS, error);
    }
    *page =
        (PageLayout){.has_panels = text != NULL, .columns = (int)counts[0], .rows = (int)counts[1]};
    return true;
}

/* A figure is printed at the width of a column or a page, so its text follows the whole of it. */
static double choose_font_size(const Timeline *timeline) {
    const PageLayout *page = &timeline->page;
    const double whole = sqrt((double)timeline->width * timeline->height) / 38;
    if (!page->has_panels)
        return fmax(whole, fmin(11, MIN(timeline->width, timeline->height) / 12.0));
    return fmin(fmax(whole * 0.7, timeline->width / 62.0),
                MIN(page->picture_width, page->picture_height) / 8.5);
}

bool page_layout_read(Timeline *timeline, Error *error) {
    const Settings *settings = &timeline->settings;
    PageLayout *page = &timeline->page;
    const char *text = settings_text(settings, OPT_SIZE);
    long size[2];
    if (!read_pair(text, size) || MAX(size[0], size[1]) > MAX_SIDE) {
        error_set(error, true,
                  "expected WIDTHxHEIGHT, each from 1 to the limit of %d pixels, found '%s'",
                  MAX_SIDE, text);
        return settings_blame(settings, OPT_SIZE, error);
    }
    TRY(read_panels(page, settings, error));
    if (page->has_panels && !settings_given(settings, OPT_SIZE)) {
        const long side = CLAMP(PANELS_SIDE / MAX(page->columns, page->rows), 100, size[0]);
        size[0] = side * page->columns;
        size[1] = side * page->rows;
    }
    timeline->width = (int)size[0];
    timeline->height = (int)size[1];
    page->picture_width = MAX(timeline->width / page->columns, 1);
    page->picture_height = MAX(timeline->height / page->rows, 1);
    TRY(settings_number(settings, OPT_FONT_SIZE, STILL, &page->font_size, error));
    if (isnan(page->font_size))
        page->font_size = fmax(choose_font_size(timeline), 1);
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
                                 .size = timeline->page.font_size};
    for (size_t i = 0; i < timeline->shots.count; i++) {
        const Shot *shot = &timeline->shots.items[i];
        const View *view = shot_check(player, shot, 0, FOR_PICTURE, error);
        double width = 0;
        TRY(view);
        if (view->has_legend)
            TRY(legend_measure(&lettering, view, shot->drawn, &width));
        timeline->page.legend_width =
            MAX(timeline->page.legend_width, (int)fmin(ceil(width), 0.4 * timeline->width));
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

/* Panels that were given no size keep theirs, and the page grows round them. */
bool page_layout_make_room(Timeline *timeline, ShotPlayer *player, const Observer *observer,
                           Error *error) {
    PageLayout *page = &timeline->page;
    int lines = 0;
    for (size_t i = 0; i < timeline->shots.count; i++)
        shot_visit_settings(&timeline->shots.items[i], count_caption_lines, &lines);
    if (lines)
        page->caption_height = (int)fmin(ceil((CAPTION_LINE * lines + 0.7) * page->font_size),
                                         page->picture_height / 2.0);
    TRY(consult_font(timeline, player, observer, error));
    if (page->has_panels && !settings_given(&timeline->settings, OPT_SIZE)) {
        timeline->width += page->legend_width;
        timeline->height += page->rows * page->caption_height;
    }
    page->picture_width = MAX((timeline->width - page->legend_width) / page->columns, 1);
    page->picture_height = MAX(timeline->height / page->rows - page->caption_height, 1);
    for (size_t i = 0; i < timeline->shots.count; i++) {
        timeline->shots.items[i].width = page->picture_width;
        timeline->shots.items[i].height = page->picture_height;
    }
    return true;
}
