#include "render/svg/svg.h"

#include "render/svg/tubes.h"

#include <stdio.h>

/* What stands just before the command in the file. */
#define SVG_COMMAND_START "\"ndview-command\">"

/* Colours closer than this are drawn as one. */
static const float SAME_COLOR = 5 / 255.0F;

/* Polygons of one face and colour that follow one another make one path, which has no seams. */
typedef struct {
    Pen *pen;
    bool open;
    PackedColor color;
    uint32_t face;
} Filler;

static void close_path(Filler *filler) {
    text_add(filler->pen->text, filler->open ? "\"/>\n" : "");
    filler->open = false;
}

static void fill(Filler *filler, const ScreenTriangle *triangle, const Polygon *polygon,
                 Float4 color) {
    Pen *pen = filler->pen;
    const bool opaque = triangle->batch->blend == BLEND_OPAQUE;
    color[3] = opaque ? 1 : color[3];
    if (!filler->open || filler->color != float4_to_color(color) ||
        filler->face != triangle->source->face) {
        close_path(filler);
        *filler = (Filler){pen, true, float4_to_color(color), triangle->source->face};
        text_add(pen->text, "<path");
        pen_add_color(pen, "fill", "fill-opacity", color);
        /* A hairline of the same colour closes the seams that anti-aliasing leaves between faces.
         */
        if (opaque)
            pen_add_color(pen, "stroke", "stroke-opacity", color);
        text_add(pen->text, " d=\"");
    }
    for (int i = 0; i < polygon->count; i++)
        text_format(pen->text, "%c%.2f %.2f", i ? 'L' : 'M', polygon->corners[i][0],
                    polygon->corners[i][1]);
    text_add(pen->text, "Z");
}

/* Halves a polygon across its change of colour until each strip is of one colour. */
static void fill_shaded(Filler *filler, const ScreenTriangle *triangle, const Polygon *polygon,
                        int halvings) {
    double center[2] = {0}, slope[2];
    for (int i = 0; i < polygon->count; i++)
        vector_add_scaled(center, polygon->corners[i], 1.0 / polygon->count, 2);
    const Float4 color = screen_triangle_color(triangle, (float)center[0], (float)center[1]);
    Float4 change = {0};
    double size = 0;
    for (int i = 0; i < polygon->count; i++) {
        const Float4 corner = screen_triangle_color(triangle, (float)polygon->corners[i][0],
                                                    (float)polygon->corners[i][1]);
        change = color_spread(corner, color) > color_spread(change, (Float4){0}) ? corner - color
                                                                                 : change;
        size = fmax(size, vector_distance(polygon->corners[i], center, 2));
    }
    for (int k = 0; k < 2; k++) {
        const float dx = k ? 0 : (float)size / 4, dy = k ? (float)size / 4 : 0;
        slope[k] =
            dot3(change,
                 screen_triangle_color(triangle, (float)center[0] + dx, (float)center[1] + dy) -
                     screen_triangle_color(triangle, (float)center[0] - dx, (float)center[1] - dy));
    }
    if (halvings == 0 || size < 2 || color_spread(change, (Float4){0}) < SAME_COLOR ||
        vector_normalize(slope, 2) == 0) {
        fill(filler, triangle, polygon, color);
        return;
    }
    for (int side = -1; side <= 1; side += 2) {
        Polygon half = *polygon;
        polygon_clip(
            &half, (Ramp){side * slope[0], side * slope[1], -side * vector_dot(slope, center, 2)});
        if (half.count > 2)
            fill_shaded(filler, triangle, &half, halvings - 1);
    }
}

/* Paints from far to near. A face that cannot be seen is left out, and one that would wrongly cover
 * an earlier face has that part cut away, which also serves faces that pass through each other. */
static bool draw_faces(Pen *pen, const Batch *batch, Occluders *occluders) {
    TRY(occluders_build(occluders, pen->drawing, batch));
    if (batch->blend == BLEND_DEPTH)
        return true;
    text_add(pen->text, batch->blend == BLEND_VEIL
                            ? "<g class=\"faces\" shape-rendering=\"crispEdges\">\n"
                            : "<g class=\"faces\" stroke-width=\"0.7\">\n");
    Filler filler = {.pen = pen};
    Polygons pieces = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < occluders->triangles.count; i++) {
        ok = occluders_trim_triangle(occluders, i, SIZE_MAX, &pieces) &&
             (!pieces.count || occluders_trim_triangle(occluders, i, i, &pieces));
        for (size_t k = 0; ok && k < pieces.count; k++)
            fill_shaded(&filler, &occluders->triangles.items[i], &pieces.items[k],
                        batch->pigment == PIGMENT_PAINT ? 10 : 6);
    }
    close_path(&filler);
    text_add(pen->text, "</g>\n");
    RELEASE(&pieces);
    return ok;
}

static void draw_stretch(Pen *pen, const Batch *batch, const Segment *segment, Interval stretch) {
    const ScreenPoint *a = &pen->drawing->points.items[segment->ends[0]],
                      *b = &pen->drawing->points.items[segment->ends[1]];
    const double ends[2][2] = {{a->x, a->y}, {b->x, b->y}},
                 length = vector_distance(ends[0], ends[1], 2);
    const bool whole = stretch.low == 0 && stretch.high == 1;
    /* A hidden edge is seen for a moment where it leaves a corner that is in sight. */
    if (!whole && (stretch.high - stretch.low) * length < fmin(1, length / 2))
        return;
    double from[2], to[2];
    vector_mix(from, ends[0], ends[1], stretch.low, 2);
    vector_mix(to, ends[0], ends[1], stretch.high, 2);
    Float4 colors[5];
    for (int i = 0; i < 5; i++) {
        const float t = (float)(stretch.low + (stretch.high - stretch.low) * i / 4);
        colors[i] = haze_apply(
            pen->drawing, batch,
            segment_pigment(pen->drawing, batch, segment, t, a->perspective, b->perspective),
            a->depth + t * (b->depth - a->depth));
    }
    if (segment->ends[0] == segment->ends[1]) {
        text_format(pen->text, "<circle cx=\"%.2f\" cy=\"%.2f\" r=\"%.2f\"", from[0], from[1],
                    batch->size / 2);
        pen_add_color(pen, "fill", "fill-opacity", colors[0]);
        text_add(pen->text, "/>\n");
        return;
    }
    const bool shaded =
        color_spread(colors[0], colors[4]) > 2 * SAME_COLOR && vector_distance(from, to, 2) > 2;
    const unsigned gradient = shaded ? pen_add_gradient(pen, from, to, colors, 5) : 0;
    text_format(pen->text, "<line x1=\"%.2f\" y1=\"%.2f\" x2=\"%.2f\" y2=\"%.2f\"", from[0],
                from[1], to[0], to[1]);
    if (shaded)
        text_format(pen->text, " stroke=\"url(#%s%u)\"", pen->prefix, gradient);
    else
        pen_add_color(pen, "stroke", "stroke-opacity", colors[2]);
    if (batch->dash > 0 && stretch.low > 0)
        text_format(pen->text, " stroke-dashoffset=\"%.2f\"", stretch.low * length);
    text_add(pen->text, "/>\n");
}

static bool draw_lines(Pen *pen, const Batch *batch, Occluders *occluders) {
    text_format(pen->text, "<g class=\"%s\" stroke-width=\"%.3g\"", PART_WORDS[batch->part],
                batch->size);
    if (batch->dash > 0)
        text_format(pen->text, " stroke-linecap=\"butt\" stroke-dasharray=\"%.3f %.3f\"",
                    0.6 * batch->dash, 0.4 * batch->dash);
    text_add(pen->text, ">\n");
    Intervals hidden = {0};
    bool ok = true;
    for (size_t i = batch->first; ok && i < batch->first + batch->count; i++) {
        const Segment *segment = &pen->drawing->segments.items[i];
        const ScreenPoint *points = pen->drawing->points.items;
        ok = batch->test == TEST_ALWAYS ||
             occluders_hide_segment(occluders, &points[segment->ends[0]], &points[segment->ends[1]],
                                    &hidden);
        for (size_t k = 0; ok && k <= hidden.count; k++) {
            const Interval seen = {k ? hidden.items[k - 1].high : 0,
                                   k < hidden.count ? hidden.items[k].low : 1};
            if (batch->test == TEST_FARTHER ? k < hidden.count : seen.low < seen.high)
                draw_stretch(pen, batch, segment,
                             batch->test == TEST_FARTHER ? hidden.items[k] : seen);
        }
    }
    text_add(pen->text, "</g>\n");
    RELEASE(&hidden);
    return ok;
}

/* Figures in one web page share their ids, so these follow from all that makes the figure. */
static void choose_prefix(Pen *pen, const char *command) {
    uint64_t hash = 0;
    for (const char *c = command; *c; c++)
        hash = hash_mix(hash, (uint8_t)*c);
    const uint8_t *bytes = (const uint8_t *)pen->drawing->points.items;
    for (size_t i = 0; i < pen->drawing->points.count * sizeof(ScreenPoint); i++)
        hash = hash_mix(hash, bytes[i]);
    snprintf(pen->prefix, sizeof pen->prefix, "g%08x-", (uint32_t)hash);
}

bool svg_write(Text *text, const Drawing *drawing, const char *command, Error *error) {
    if (drawing->texture)
        return FAIL_USAGE(error, "an SVG cannot show a texture; write a PNG");
    Pen pen = {.text = text, .drawing = drawing};
    choose_prefix(&pen, command);
    text_format(
        text,
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<svg "
        "xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" viewBox=\"0 0 %d "
        "%d\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\n<desc class=" SVG_COMMAND_START,
        drawing->width, drawing->height, drawing->width, drawing->height);
    text_add_xml(text, command);
    text_add(text, "</desc>\n");
    if (drawing->background >> 24) {
        text_format(text, "<rect width=\"%d\" height=\"%d\"", drawing->width, drawing->height);
        pen_add_color(&pen, "fill", "fill-opacity", float4_from_color(drawing->background));
        text_add(text, "/>\n");
    }
    Occluders occluders = {0};
    bool ok = pen_draw_tubes(&pen);
    for (const Batch *batch = drawing->batches.items;
         ok && batch < drawing->batches.items + drawing->batches.count; batch++)
        ok = batch->primitive == TUBES ||
             (batch->primitive == LINES ? draw_lines : draw_faces)(&pen, batch, &occluders);
    occluders_free(&occluders);
    text_add(text, "</svg>\n");
    return ok && !text->failed;
}

void svg_read_command(Text *command, const Text *file) {
    static const char *const entities[][2] = {
        {"&amp;", "&"}, {"&lt;", "<"}, {"&gt;", ">"}, {"&quot;", "\""}, {"&apos;", "'"}};
    const char *c = strstr(text_string(file), SVG_COMMAND_START);
    for (c = c ? c + strlen(SVG_COMMAND_START) : ""; *c && *c != '<';) {
        size_t i = 0;
        while (i < LENGTH(entities) && strncmp(c, entities[i][0], strlen(entities[i][0])) != 0)
            i++;
        text_append(command, i < LENGTH(entities) ? entities[i][1] : c, 1);
        c += i < LENGTH(entities) ? strlen(entities[i][0]) : 1;
    }
}
