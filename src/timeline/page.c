#include "timeline/page.h"

#include "figure/words.h"
#include "render/vector/trace.h"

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
    if (!page->typesetter || !typesetter_set_font(page->typesetter, page->lettering.font))
        return NULL;
    return page->typesetter;
}

/* During a transition, each shot's words fade with it. The legend is the first panel's. */
static bool add_words(Page *page, const PageLayout *layout, const PagePanel *panel, int index,
                      Error *error) {
    const ShotFrame *shot = &panel->frame.shots[index];
    const Words words = {.drawing = shot->drawing,
                         .caption = shot->caption,
                         .corner = {panel->x, panel->y},
                         .legend_left = page->width - layout->legend_width,
                         .legend_width = panel == page->panels.items ? layout->legend_width : 0,
                         .legend_height = page->height - layout->caption_height};
    if (!words_exist(&words))
        return true;
    Typesetter *typesetter = page_typesetter(page, error);
    TRY(typesetter);
    const double share = index ? panel->frame.progress : 1 - panel->frame.progress;
    const Lettering lettering = {&page->lettering, typesetter_ruler(typesetter), layout->font_size,
                                 shot->drawing->background, panel->frame.count == 1 ? 1 : share};
    return words_add(&lettering, &words);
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
