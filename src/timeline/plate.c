#include "timeline/plate.h"

#include "figure/words.h"
#include "render/vector/trace.h"

void plate_free(Plate *plate) {
    for (size_t i = 0; i < plate->panels.count; i++)
        frame_maker_free(&plate->panels.items[i].maker);
    RELEASE(&plate->panels);
    artwork_free(&plate->lettering);
    typesetter_free(plate->typesetter);
    image_free(&plate->scratch);
    *plate = (Plate){0};
}

Typesetter *plate_typesetter(Plate *plate, Error *error) {
    if (!plate->typesetter)
        plate->typesetter = typesetter_create(plate->lettering.font, error);
    if (!plate->typesetter || !typesetter_set_font(plate->typesetter, plate->lettering.font))
        return NULL;
    return plate->typesetter;
}

/* During a transition, each shot's words fade with it. The legend is the first panel's. */
static bool add_words(Plate *plate, const PlateLayout *layout, const PlatePanel *panel, int index,
                      Error *error) {
    const ShotFrame *shot = &panel->frame.shots[index];
    const Words words = {.drawing = shot->drawing,
                         .caption = shot->caption,
                         .corner = {panel->x, panel->y},
                         .legend_left = plate->width - layout->legend_width,
                         .legend_width = panel == plate->panels.items ? layout->legend_width : 0,
                         .legend_height = plate->height - layout->caption_height};
    if (!words_exist(&words))
        return true;
    Typesetter *typesetter = plate_typesetter(plate, error);
    TRY(typesetter);
    const double share = index ? panel->frame.progress : 1 - panel->frame.progress;
    const Lettering lettering = {&plate->lettering, typesetter_ruler(typesetter), layout->font_size,
                                 shot->drawing->background, panel->frame.count == 1 ? 1 : share};
    return words_add(&lettering, &words);
}

static PackedColor background_of(const Frame *frame) {
    const PackedColor first = frame->shots[0].drawing->background;
    return frame->count == 1
               ? first
               : color_mix(first, frame->shots[1].drawing->background, frame->progress);
}

bool plate_make(Plate *plate, const Timeline *timeline, double number, Error *error) {
    const PlateLayout *layout = &timeline->plate;
    int first = 0, last = 0;
    if (layout->has_panels)
        TRY(timeline_frame_range(timeline, &first, &last, error));
    const int count = MIN(layout->columns * layout->rows, last - first + 1);
    plate->width = plate->lettering.width = timeline->width;
    plate->height = plate->lettering.height = timeline->height;
    plate->lettering.font = settings_text(&timeline->settings, OPT_FONT);
    plate->lettering.font_size = layout->font_size;
    artwork_clear(&plate->lettering);
    while (plate->panels.count < (size_t)count)
        TRY(PUSH(&plate->panels, (PlatePanel){0}));
    plate->panel_count = (size_t)count;
    for (int i = 0; i < count; i++) {
        PlatePanel *panel = &plate->panels.items[i];
        panel->x = i % layout->columns * layout->picture_width;
        panel->y = i / layout->columns * (layout->picture_height + layout->caption_height);
        if (layout->has_panels)
            number = first + round((double)(last - first) * i / MAX(count - 1, 1));
        TRY(frame_make(&panel->maker, timeline, number, FOR_PICTURE, &panel->frame, error));
        for (int k = 0; k < panel->frame.count; k++)
            TRY(add_words(plate, layout, panel, k, error));
    }
    plate->background = background_of(&plate->panels.items[0].frame);
    return true;
}

static void paste(Image *image, const Image *picture, int left, int top) {
    const int width = MIN(picture->width, image->width - left);
    const PackedColor alpha = picture->opaque ? 0xFF000000 : 0;
    for (int y = 0; y < MIN(picture->height, image->height - top); y++)
        for (int x = 0; x < width; x++)
            image_row(image, top + y)[left + x] = image_row(picture, y)[x] | alpha;
}

bool plate_is_one_picture(const Plate *plate) {
    const Drawing *drawing = plate->panels.items[0].frame.shots[0].drawing;
    return drawing->width == plate->width && drawing->height == plate->height;
}

bool plate_render(Plate *plate, FrameRenderer *render, void *context, Image *image, Error *error) {
    const PlatePanel *panels = plate->panels.items;
    if (plate_is_one_picture(plate))
        return render(context, &panels[0].frame, image, error);
    TRY(image_resize(image, plate->width, plate->height));
    image->bottom_up = false;
    image->opaque = plate->background >> 24 == 0xFF;
    for (size_t i = 0; i < image->pixels.count; i++)
        image->pixels.items[i] = image->opaque ? plate->background : 0;
    for (size_t i = 0; i < plate->panel_count; i++) {
        TRY(render(context, &panels[i].frame, &plate->scratch, error));
        paste(image, &plate->scratch, panels[i].x, panels[i].y);
    }
    return true;
}

bool plate_letter(Plate *plate, Image *image, Error *error) {
    if (!plate->lettering.items.count)
        return true;
    Typesetter *typesetter = plate_typesetter(plate, error);
    return typesetter && typesetter_paint(typesetter, &plate->lettering, image);
}

static bool add_background(Artwork *artwork, PackedColor color, int width, int height) {
    const ArtItem item = {.class = CLASS_BACKGROUND, .color = color};
    return !(color >> 24) ||
           artwork_add_rectangle(artwork, item, (double[]){0, 0}, (double[]){width, height});
}

bool plate_trace(const Plate *plate, Artwork *artwork, Error *error) {
    artwork_clear(artwork);
    artwork->width = plate->width;
    artwork->height = plate->height;
    artwork->font = plate->lettering.font;
    artwork->font_size = plate->lettering.font_size;
    TRY(add_background(artwork, plate->background, plate->width, plate->height));
    for (size_t i = 0; i < plate->panel_count; i++) {
        const PlatePanel *panel = &plate->panels.items[i];
        const Drawing *drawing = panel->frame.shots[0].drawing;
        vector_copy(artwork->origin, (double[]){panel->x, panel->y}, 2);
        if (drawing->background != plate->background)
            TRY(add_background(artwork, drawing->background, drawing->width, drawing->height));
        TRY(trace_drawing(artwork, drawing, (int)i, error));
    }
    return artwork_append(artwork, &plate->lettering);
}
