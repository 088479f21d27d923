#include "timeline/page.h"

#include "figure/labels.h"
#include "figure/legend.h"
#include "render/vector/trace.h"
#include "timeline/page_layout.h"

void page_free(Page *page) {
    for (size_t i = 0; i < page->panels.count; i++)
        frame_maker_free(&page->panels.items[i].maker);
    RELEASE(&page->panels);
    artwork_free(&page->lettering);
    typesetter_free(page->typesetter);
    image_free(&page->scratch);
    *page = (Page){0};
}

Typesetter *page_typesetter(Page *page, Error *error) {
    if (!page->typesetter)
        page->typesetter = typesetter_create(page->lettering.font, error);
    if (page->typesetter)
        typesetter_set_font(page->typesetter, page->lettering.font);
    return page->typesetter;
}

/* A line that is too long is set smaller. */
static bool add_caption(const Lettering *lettering, const PageLayout *layout, const char *caption) {
    double y = layout->picture_height + 0.75 * lettering->size;
    for (const char *start = caption; *start; y += CAPTION_LINE * lettering->size) {
        const Slice line = {start, strcspn(start, "\n")};
        ArtItem item = lettering_item(lettering, CLASS_CAPTION, 1);
        item.is_users = true;
        item.size *= (float)CLAMP(0.96 * layout->picture_width /
                                      (lettering_width(lettering, line, item.size) + 1e-9),
                                  0.05, 1);
        TRY(artwork_add_text(lettering->artwork, item, (double[]){layout->picture_width / 2.0, y},
                             line));
        start += line.length + (start[line.length] != '\0');
    }
    return true;
}

/* During a transition, each shot's words fade with it. The legend is the first panel's. */
static bool add_words(Page *page, const PageLayout *layout, const PagePanel *panel, int index,
                      Error *error) {
    const ShotFrame *shot = &panel->frame.shots[index];
    const View *view = &shot->resolved->view;
    const bool has_legend = view->has_legend && panel == page->panels.items;
    if (!view_has_labels(view) && !view->mark_count && !shot->caption[0] && !has_legend)
        return true;
    Typesetter *typesetter = page_typesetter(page, error);
    TRY(typesetter);
    const double share = index ? panel->frame.progress : 1 - panel->frame.progress;
    const Lettering lettering = {&page->lettering, typesetter_ruler(typesetter), layout->font_size,
                                 view->background, panel->frame.count == 1 ? 1 : share};
    vector_copy(page->lettering.origin, (double[]){panel->x, panel->y}, 2);
    TRY(labels_add(&lettering, shot->drawing) && add_caption(&lettering, layout, shot->caption));
    vector_copy(page->lettering.origin, (double[]){page->width - layout->legend_width, 0}, 2);
    return !has_legend || legend_add(&lettering, shot->drawing, layout->legend_width,
                                     page->height - layout->caption_height);
}

static PackedColor background_of(const Frame *frame) {
    const PackedColor first = frame->shots[0].drawing->background;
    return frame->count == 1
               ? first
               : color_mix(first, frame->shots[1].drawing->background, frame->progress);
}

bool page_make(Page *page, const Timeline *timeline, double number, Error *error) {
    const PageLayout *layout = &timeline->page;
    int first = 0, last = 0;
    if (layout->has_panels)
        TRY(timeline_frame_range(timeline, &first, &last, error));
    const int count = MIN(layout->columns * layout->rows, last - first + 1);
    page->width = page->lettering.width = timeline->width;
    page->height = page->lettering.height = timeline->height;
    page->lettering.font = settings_text(&timeline->settings, OPT_FONT);
    page->lettering.font_size = layout->font_size;
    artwork_clear(&page->lettering);
    while (page->panels.count < (size_t)count)
        TRY(PUSH(&page->panels, (PagePanel){0}));
    page->panel_count = (size_t)count;
    for (int i = 0; i < count; i++) {
        PagePanel *panel = &page->panels.items[i];
        panel->x = i % layout->columns * layout->picture_width;
        panel->y = i / layout->columns * (layout->picture_height + layout->caption_height);
        if (layout->has_panels)
            number = first + round((double)(last - first) * i / MAX(count - 1, 1));
        TRY(frame_make(&panel->maker, timeline, number, FOR_PICTURE, &panel->frame, error));
        for (int k = 0; k < panel->frame.count; k++)
            TRY(add_words(page, layout, panel, k, error));
    }
    page->background = background_of(&page->panels.items[0].frame);
    return true;
}

static void paste(Image *image, const Image *picture, int left, int top) {
    const int width = MIN(picture->width, image->width - left);
    const PackedColor alpha = picture->opaque ? 0xFF000000 : 0;
    for (int y = 0; y < MIN(picture->height, image->height - top); y++)
        for (int x = 0; x < width; x++)
            image_row(image, top + y)[left + x] = image_row(picture, y)[x] | alpha;
}

bool page_is_one_picture(const Page *page) {
    const Drawing *drawing = page->panels.items[0].frame.shots[0].drawing;
    return drawing->width == page->width && drawing->height == page->height;
}

bool page_render(Page *page, FrameRenderer *render, void *context, Image *image, Error *error) {
    const PagePanel *panels = page->panels.items;
    if (page_is_one_picture(page))
        return render(context, &panels[0].frame, image, error);
    TRY(image_resize(image, page->width, page->height));
    image->bottom_up = false;
    image->opaque = page->background >> 24 == 0xFF;
    for (size_t i = 0; i < image->pixels.count; i++)
        image->pixels.items[i] = image->opaque ? page->background : 0;
    for (size_t i = 0; i < page->panel_count; i++) {
        TRY(render(context, &panels[i].frame, &page->scratch, error));
        paste(image, &page->scratch, panels[i].x, panels[i].y);
    }
    return true;
}

bool page_letter(Page *page, Image *image, Error *error) {
    if (!page->lettering.items.count)
        return true;
    Typesetter *typesetter = page_typesetter(page, error);
    return typesetter && typesetter_paint(typesetter, &page->lettering, image);
}

static bool add_background(Artwork *artwork, PackedColor color, int width, int height) {
    const ArtItem item = {.class = CLASS_BACKGROUND, .color = color};
    return !(color >> 24) ||
           artwork_add_rectangle(artwork, item, (double[]){0, 0}, (double[]){width, height});
}

bool page_trace(const Page *page, Artwork *artwork, Error *error) {
    artwork_clear(artwork);
    artwork->width = page->width;
    artwork->height = page->height;
    artwork->font = page->lettering.font;
    artwork->font_size = page->lettering.font_size;
    TRY(add_background(artwork, page->background, page->width, page->height));
    for (size_t i = 0; i < page->panel_count; i++) {
        const PagePanel *panel = &page->panels.items[i];
        const Drawing *drawing = panel->frame.shots[0].drawing;
        vector_copy(artwork->origin, (double[]){panel->x, panel->y}, 2);
        if (drawing->background != page->background)
            TRY(add_background(artwork, drawing->background, drawing->width, drawing->height));
        TRY(trace_drawing(artwork, drawing, (int)i, error));
    }
    return artwork_append(artwork, &page->lettering);
}
