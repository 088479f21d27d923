#include "render/vector/trace.h"

#include "render/vector/faces.h"
#include "render/vector/tubes.h"

/* Among tubes, a line is painted in pieces of about this many pixels. */
static const double PIECE_LENGTH = 40;

static ScreenPoint point_along(const ScreenPoint *a, const ScreenPoint *b, double t) {
    const float share = (float)t;
    ScreenPoint point = {.x = a->x + share * (b->x - a->x),
                         .y = a->y + share * (b->y - a->y),
                         .depth = a->depth + share * (b->depth - a->depth)};
    for (int k = 0; k < 3; k++)
        point.eye[k] = a->eye[k] + share * (b->eye[k] - a->eye[k]);
    return point;
}

static Float4 color_along(const Drawing *drawing, const Batch *batch, const Segment *segment,
                          double t) {
    const ScreenPoint *a = &drawing->points.items[segment->ends[0]],
                      *b = &drawing->points.items[segment->ends[1]];
    return haze_apply(
        drawing, batch,
        segment_pigment(drawing, batch, segment, (float)t, a->perspective, b->perspective),
        point_along(a, b, t).depth);
}

static bool is_among_tubes(const Tracer *tracer, const Batch *batch) {
    return tracer->has_tubes && batch->test == TEST_NEARER && !batch->is_late;
}

/* A line whose colour changes is drawn in pieces, each of one colour. */
static bool trace_stretch(Tracer *tracer, const Batch *batch, const Segment *segment,
                          Interval stretch) {
    const Drawing *drawing = tracer->drawing;
    const ScreenPoint *a = &drawing->points.items[segment->ends[0]],
                      *b = &drawing->points.items[segment->ends[1]];
    const double ends[2][2] = {{a->x, a->y}, {b->x, b->y}},
                 whole = vector_distance(ends[0], ends[1], 2), share = stretch.high - stretch.low,
                 length = share * whole;
    /* A hidden edge is seen for a moment where it leaves a corner that is in sight. */
    if (share < 1 && length < fmin(1, whole / 2))
        return true;
    const bool is_ordered = is_among_tubes(tracer, batch);
    const float spread = color_spread(color_along(drawing, batch, segment, stretch.low),
                                      color_along(drawing, batch, segment, stretch.high));
    const int count = 1 + (int)fmax(fmin(spread / (3 * SAME_COLOR), length / 6),
                                    is_ordered ? fmin(length / PIECE_LENGTH, 50) : 0);
    ArtItem item = tracer_item(batch, segment->source);
    item.size = batch->size;
    item.dash = batch->dash;
    for (int i = 0; i < count; i++) {
        const double start = stretch.low + share * i / count, middle = start + share / count / 2;
        double from[2], to[2];
        vector_mix(from, ends[0], ends[1], start, 2);
        vector_mix(to, ends[0], ends[1], start + share / count, 2);
        if (i + 1 == count && stretch.high == 1)
            vector_copy(to, ends[1], 2);
        item.color = float4_to_color(color_along(drawing, batch, segment, middle));
        item.dash_offset = batch->dash > 0 ? (float)fmod(start * whole, batch->dash) : 0;
        /* The caps of translucent pieces would darken where they overlap. */
        item.is_square = batch->dash > 0 || (count > 1 && item.color >> 24 < 0xFF);
        const size_t first = tracer->artwork->items.count;
        if (segment->ends[0] == segment->ends[1])
            TRY(artwork_add_disc(tracer->artwork, item, from));
        else
            TRY(artwork_add_line(tracer->artwork, item, from, to));
        const ScreenPoint place = point_along(a, b, middle);
        if (is_ordered)
            TRY(tracer_order_items(tracer, first, &place));
    }
    return true;
}

static bool trace_lines(Tracer *tracer, const Batch *batch) {
    const ScreenPoint *points = tracer->drawing->points.items;
    Intervals *hidden = &tracer->hidden;
    for (size_t i = batch->first; i < batch->first + batch->count; i++) {
        const Segment *segment = &tracer->drawing->segments.items[i];
        hidden->count = 0;
        if (batch->test != TEST_ALWAYS)
            TRY(occluders_hide_segment(&tracer->solids, &points[segment->ends[0]],
                                       &points[segment->ends[1]], hidden));
        for (size_t k = 0; k < hidden->count && batch->test == TEST_FARTHER; k++)
            TRY(trace_stretch(tracer, batch, segment, hidden->items[k]));
        for (size_t k = 0; k <= hidden->count && batch->test != TEST_FARTHER; k++)
            if (seen_stretch(hidden, k).low < seen_stretch(hidden, k).high)
                TRY(trace_stretch(tracer, batch, segment, seen_stretch(hidden, k)));
    }
    return true;
}

/* The tubes, the translucent faces and the lines between them are painted from far to near. */
static bool trace_by_depth(Tracer *tracer) {
    const Drawing *drawing = tracer->drawing;
    Artwork *artwork = tracer->artwork;
    const size_t first = artwork->items.count;
    TRY(trace_clear_faces(tracer));
    for (size_t i = first; i < artwork->items.count; i++)
        TRY(PUSH(&tracer->order, (Keyed){0, (uint32_t)i}));
    TRY(trace_tubes(tracer));
    for (size_t i = 0; i < drawing->batches.count; i++)
        if (drawing->batches.items[i].primitive == LINES &&
            is_among_tubes(tracer, &drawing->batches.items[i]))
            TRY(trace_lines(tracer, &drawing->batches.items[i]));
    keyed_sort(&tracer->order);
    const size_t end = artwork->items.count;
    TRY(RESERVE(&artwork->items, end + tracer->order.count));
    ArtItem *items = artwork->items.items;
    for (size_t i = 0; i < tracer->order.count; i++)
        items[end + i] = items[tracer->order.items[i].index];
    memcpy(items + first, items + end, tracer->order.count * sizeof *items);
    return true;
}

static bool note_vertices(Artwork *artwork, const Drawing *drawing, const DrawnLayer *drawn,
                          int panel) {
    const Layer *layer = drawn->layer;
    for (int kind = EDGE_VERTICES; kind <= LOOSE_VERTICES && layer->kind <= LAYER_HIGHLIGHTS;
         kind++) {
        for (size_t i = 0; i < drawn->mesh->segments[kind].count; i++) {
            const Segment *vertex = &drawn->mesh->segments[kind].items[i];
            const ScreenPoint *point = &drawing->points.items[drawn->first_point + vertex->ends[0]];
            TRY(PUSH(&artwork->vertices,
                     (ArtVertex){(float)(point->x + artwork->origin[0]),
                                 (float)(point->y + artwork->origin[1]), layer->shape_index, panel,
                                 layer->section->cut_count > 0, vertex->source.index}));
        }
    }
    return true;
}

static bool trace(Tracer *tracer) {
    const Drawing *drawing = tracer->drawing;
    TRY(occluders_build(&tracer->solids, drawing, OPAQUE_FACES | UNPAINTED_FACES) &&
        occluders_build(&tracer->veils, drawing, CLEAR_FACES));
    TRY(trace_solid_faces(tracer) && trace_by_depth(tracer));
    for (size_t i = 0; i < drawing->batches.count; i++) {
        const Batch *batch = &drawing->batches.items[i];
        const bool is_front = batch->is_late && batch->blend == BLEND_VEIL;
        if (is_front && batch[-1].blend != BLEND_VEIL)
            TRY(occluders_build(&tracer->veils, drawing,
                                batch->test == TEST_ALWAYS ? LATE_TINTS : FRONT_FACES) &&
                trace_clear_faces(tracer));
        if (batch->is_late && batch->blend == BLEND_DEPTH)
            TRY(occluders_build(&tracer->solids, drawing,
                                OPAQUE_FACES | UNPAINTED_FACES | LATE_FACES));
        if (batch->primitive == LINES && !is_among_tubes(tracer, batch))
            TRY(trace_lines(tracer, batch));
    }
    return true;
}

static bool spills_over(const Drawing *drawing) {
    for (size_t i = 0; i < drawing->points.count; i++) {
        const ScreenPoint *point = &drawing->points.items[i];
        if (point->x < 0 || point->y < 0 || point->x > (float)drawing->width ||
            point->y > (float)drawing->height)
            return true;
    }
    return false;
}

bool trace_drawing(Artwork *artwork, const Drawing *drawing, int panel, Error *error) {
    Tracer tracer = {.artwork = artwork, .drawing = drawing};
    for (size_t i = 0; i < drawing->batches.count; i++) {
        if (drawing->batches.items[i].texture)
            return FAIL_USAGE(error, "vectors cannot show a texture; write a PNG");
        tracer.has_tubes |= drawing->batches.items[i].primitive == TUBES;
    }
    for (size_t i = 0; i < drawing->layers.count; i++)
        TRY(note_vertices(artwork, drawing, &drawing->layers.items[i], panel));
    const bool is_clipped = spills_over(drawing);
    if (is_clipped)
        TRY(artwork_begin(artwork, (ArtItem){.kind = ART_CLIP}) &&
            artwork_add_point(artwork, (double[]){0, 0}, true) &&
            artwork_add_point(artwork, (double[]){drawing->width, drawing->height}, false));
    const bool ok = trace(&tracer);
    occluders_free(&tracer.solids);
    occluders_free(&tracer.veils);
    RELEASE(&tracer.order);
    RELEASE(&tracer.hidden);
    if (ok && is_clipped)
        return artwork_begin(artwork, (ArtItem){.kind = ART_UNCLIP});
    return ok;
}
