#include "figure/legend.h"

enum { BAR_STEPS = 64 };

/* In sizes of the font. */
static const double ROW_HEIGHT = 1.6, SWATCH = 0.9, TEXT_START = 1.35, MARGIN = 0.6,
                    TICK_ROOM = 3.6;

typedef struct {
    PackedColor color;
    int bar_shape; /* the shape whose quantity this is the bar of, or -1 */
} LegendEntry;

typedef struct {
    ARRAY(LegendEntry) entries;
    Strings texts;
    int bar_count;
    Text text;
} Legend;

static bool add_entry(Legend *legend, PackedColor color, int bar_shape) {
    legend->bar_count += bar_shape >= 0;
    const bool ok = !legend->text.failed &&
                    PUSH(&legend->entries, (LegendEntry){color, bar_shape}) &&
                    strings_add(&legend->texts, slice_of(text_string(&legend->text)));
    text_clear(&legend->text);
    return ok;
}

static void describe_type(Text *text, const CellType *type, int rank) {
    static const char *const polygons[] = {[3] = "triangle", "quadrilateral", "pentagon",
                                           "hexagon",        "heptagon",      "octagon",
                                           "nonagon",        "decagon"};
    const char *plural = type->members == 1 ? "" : "s";
    if (rank == 2 && type->vertex_count >= 3 && type->vertex_count < LENGTH(polygons))
        text_format(text, "%zu %s%s", type->members, polygons[type->vertex_count], plural);
    else if (rank == 2)
        text_format(text, "%zu %zu-gon%s", type->members, type->vertex_count, plural);
    else
        text_format(text, "%zu %s", type->members, rank_name(rank, type->members != 1).text);
    if (rank > 2)
        text_format(text, " of %zu %s", type->facet_count, rank_name(rank - 1, true).text);
}

static bool list_angles(Legend *legend) {
    for (int degrees = 0; degrees < 360; degrees += 60) {
        text_format(&legend->text, "arg w = %d°", degrees);
        TRY(add_entry(legend, color_of_angle(degrees * M_PI / 180), -1));
    }
    return true;
}

static bool list_shape(Legend *legend, const View *view, int index, const Shape *shape,
                       bool is_height) {
    const Styling styling = styling_choose(view, index, shape, FOR_PICTURE);
    const Appearance *wanted = styling.wanted;
    if (shape->lattice.traits.is_complex_curve && styling.color_by == BY_FILE)
        return list_angles(legend);
    switch (styling.color_by) {
    case BY_TYPE:
        for (size_t i = 0; i < MIN(shape->types.types.count, PALETTE_SIZE); i++) {
            describe_type(&legend->text, &shape->types.types.items[i], shape->cell_rank);
            TRY(add_entry(legend, palette_color(i, styling.light_palette), -1));
        }
        if (shape->types.types.count <= PALETTE_SIZE)
            return true;
        text_format(&legend->text, "%zu more type%s", shape->types.types.count - PALETTE_SIZE,
                    shape->types.types.count == PALETTE_SIZE + 1 ? "" : "s");
        return add_entry(legend, OTHER_TYPES_COLOR, -1);
    case BY_FIELD:
        text_add(&legend->text,
                 strings_get(&shape->lattice.field_names, (size_t)wanted->color_field));
        return add_entry(legend, 0, index);
    case BY_AXIS:
        text_add(&legend->text, (view->turn_count ? axes_letter : axes_name)(shape_axes(shape),
                                                                             wanted->color_axis));
        return add_entry(legend, 0, index);
    case BY_DEPTH:
        text_add(&legend->text, is_height ? "height" : "depth");
        return add_entry(legend, 0, index);
    default:
        text_add(&legend->text, wanted->name);
        return add_entry(legend, styling.color_by == BY_NONE ? styling.color : 0, -1);
    }
}

static void legend_free(Legend *legend) {
    RELEASE(&legend->entries);
    strings_free(&legend->texts);
    text_free(&legend->text);
}

bool legend_measure(const Lettering *lettering, const View *view, const Shape *const *shapes,
                    double *width) {
    Legend legend = {0};
    bool ok = true;
    for (int i = 0; ok && i < view->shape_count; i++)
        ok = list_shape(&legend, view, i, shapes[i], true);
    const double size = lettering->size;
    *width = 0;
    for (size_t i = 0; ok && i < legend.entries.count; i++) {
        const double text =
            lettering_width(lettering, slice_of(strings_get(&legend.texts, i)), size);
        *width = fmax(*width, legend.entries.items[i].bar_shape < 0
                                  ? TEXT_START * size + text
                                  : fmax(text, (TEXT_START + TICK_ROOM) * size));
    }
    *width += 2 * MARGIN * size;
    legend_free(&legend);
    return ok;
}

/* Text that is too long for its room is set smaller. */
static bool add_words(const Lettering *lettering, ArtItem item, double x, double y, double room,
                      Slice text) {
    item.alignment = ALIGN_LEFT;
    item.size *= (float)CLAMP(room / (lettering_width(lettering, text, item.size) + 1e-9), 0.1, 1);
    return artwork_add_text(lettering->artwork, item, (double[]){x, y}, text);
}

static bool add_swatch(const Lettering *lettering, PackedColor color, double top, double bottom) {
    const ArtItem item = {.class = CLASS_LEGEND,
                          .color = color_fade(color, lettering->opacity),
                          .size = lettering->opacity == 1 ? 0.7F : 0};
    return artwork_add_rectangle(lettering->artwork, item,
                                 (double[]){MARGIN * lettering->size, top},
                                 (double[]){(MARGIN + SWATCH) * lettering->size, bottom});
}

static bool add_bar_tick(const Lettering *lettering, double y, double width, Slice text) {
    const double size = lettering->size, left = (MARGIN + SWATCH) * size,
                 start = (MARGIN + TEXT_START) * size;
    ArtItem item = lettering_item(lettering, CLASS_LEGEND, 1), line = item;
    item.size *= (float)SMALL_TEXT;
    line.size *= 0.05F;
    return artwork_add_line(lettering->artwork, line, (double[]){left, y},
                            (double[]){left + 0.22 * size, y}) &&
           add_words(lettering, item, start, y, width - start, text);
}

static bool add_bar(const Lettering *lettering, const DrawnLayer *layer, Interval rows,
                    double width, Text *text) {
    const Gradient *gradient = &layer->gradient;
    const double height = rows.high - rows.low;
    for (int i = 0; i < BAR_STEPS; i++)
        TRY(add_swatch(lettering, gradient->map[(2 * i + 1) * COLORMAP_SIZE / (2 * BAR_STEPS)],
                       rows.high - height * (i + 1) / BAR_STEPS,
                       rows.high - height * i / BAR_STEPS));
    if (layer->layer->styling.color_by == BY_DEPTH)
        return add_bar_tick(lettering, rows.low, width,
                            slice_of(gradient->is_height ? "high" : "near")) &&
               add_bar_tick(lettering, rows.high, width,
                            slice_of(gradient->is_height ? "low" : "far"));
    const Interval range = gradient->range;
    const Ticks ticks = ticks_within(range, CLAMP(height / lettering->size / 3, 2, 6));
    for (int i = 0; i < ticks.count; i++) {
        const double value = ticks_value(&ticks, i);
        text_clear(text);
        text_add_rounded(text, value, ticks.step, true);
        TRY(!text->failed &&
            add_bar_tick(lettering,
                         rows.high - height * (value - range.low) / (range.high - range.low), width,
                         slice_of(text_string(text))));
    }
    return true;
}

static bool add_entries(const Lettering *lettering, Legend *legend, const Drawing *drawing,
                        double width, double height) {
    const double size = lettering->size, count = (double)legend->entries.count,
                 row = fmin(ROW_HEIGHT * size, height / (count + 1));
    const double bar = legend->bar_count
                           ? CLAMP((0.9 * height - row * count) / legend->bar_count, 0, 16 * size)
                           : 0;
    double y = (height - row * count - bar * legend->bar_count + row) / 2;
    for (size_t i = 0; i < legend->entries.count; i++) {
        const LegendEntry *entry = &legend->entries.items[i];
        const double start = (MARGIN + (entry->bar_shape < 0 ? TEXT_START : 0)) * size;
        ArtItem item = lettering_item(lettering, CLASS_LEGEND, 1);
        item.is_users = entry->bar_shape >= 0;
        TRY(add_words(lettering, item, start, y, width - start,
                      slice_of(strings_get(&legend->texts, i))));
        if (entry->color)
            TRY(add_swatch(lettering, entry->color, y - SWATCH * size / 2, y + SWATCH * size / 2));
        if (entry->bar_shape >= 0) {
            TRY(add_bar(lettering, drawing_body(drawing, entry->bar_shape),
                        (Interval){y + 0.7 * row, y + fmax(bar, row)}, width, &legend->text));
            y += bar;
        }
        y += row;
    }
    return true;
}

bool legend_add(const Lettering *lettering, const Drawing *drawing, double width, double height) {
    const View *view = drawing->projection->view;
    Legend legend = {0};
    bool ok = true;
    for (int i = 0; ok && i < view->shape_count; i++)
        ok = list_shape(&legend, view, i, drawing_body(drawing, i)->layer->section->shape,
                        drawing_body(drawing, i)->gradient.is_height);
    ok = ok && add_entries(lettering, &legend, drawing, width, height);
    legend_free(&legend);
    return ok;
}
