/* Struts are cut into short pieces between the surfaces of their balls, so that painting pieces and
 * balls from far to near hides the right things. */
#include "render/svg/tubes.h"

typedef struct {
    const Batch *batch;
    const Segment *segment;
    float from, to;
} Piece;

typedef ARRAY(Piece) Pieces;

/* A place on a tube's axis. */
typedef struct {
    Float4 eye, color;
    float depth;
    double center[2], radius; /* in pixels */
} Station;

static Station station_at(const Drawing *drawing, const Piece *piece, float t) {
    const ScreenPoint *a = &drawing->points.items[piece->segment->ends[0]],
                      *b = &drawing->points.items[piece->segment->ends[1]];
    Station station = {.color = segment_pigment(drawing, piece->batch, piece->segment, t,
                                                a->enlargement, b->enlargement)};
    for (int k = 0; k < 3; k++)
        station.eye[k] = a->eye[k] + t * (b->eye[k] - a->eye[k]);
    const double scale = drawing->lens.focal[1] * drawing->height / 2 /
                         (drawing->lens.orthographic ? 1 : -station.eye[2]);
    station.center[0] = drawing->width / 2.0 + station.eye[0] * scale;
    station.center[1] = drawing->height / 2.0 - station.eye[1] * scale;
    station.radius =
        piece->batch->size * (a->enlargement + t * (b->enlargement - a->enlargement)) * scale;
    const DepthMap map = drawing_depth_map(drawing);
    station.depth =
        (float)(map.slope * (drawing->lens.orthographic ? -station.eye[2] : -1 / station.eye[2]) +
                map.offset);
    station.color[3] = piece->batch->blend == BLEND_OPAQUE ? 1 : station.color[3];
    return station;
}

static Float4 toward_eye(const Drawing *drawing, Float4 eye) {
    return drawing->lens.orthographic ? (Float4){0, 0, 1} : -eye / sqrtf(dot3(eye, eye));
}

static Float4 light(const Pen *pen, const Piece *piece, const Station *station, Float4 normal) {
    return haze_apply(pen->drawing, piece->batch,
                      light_apply(piece->batch->finish, station->color, normal), station->depth);
}

static void draw_ball(Pen *pen, const Piece *piece) {
    const Station ball = station_at(pen->drawing, piece, 0);
    /* The rings run from the highlight to the rim opposite it. */
    static const float offsets[] = {0, 0.12F, 0.3F, 0.6F, 0.85F, 1};
    text_format(
        pen->text,
        "<radialGradient id=\"%s%u\" cx=\"0.44\" cy=\"0.42\" r=\"0.6\" fx=\"0.376\" fy=\"0.335\">",
        pen->prefix, pen->gradient_count);
    for (size_t i = 0; i < LENGTH(offsets); i++) {
        const float x = -0.247F + offsets[i] * (0.6F + 0.247F),
                    y = 0.329F + offsets[i] * (-0.8F - 0.329F);
        text_format(pen->text, "<stop offset=\"%g\"", offsets[i]);
        pen_add_color(pen, "stop-color", "stop-opacity",
                      light(pen, piece, &ball, (Float4){x, y, sqrtf(MAX(1 - x * x - y * y, 0))}));
        text_add(pen->text, "/>");
    }
    text_format(
        pen->text,
        "</radialGradient>\n<circle cx=\"%.2f\" cy=\"%.2f\" r=\"%.2f\" fill=\"url(#%s%u)\"/>\n",
        ball.center[0], ball.center[1], ball.radius, pen->prefix, pen->gradient_count++);
}

static void draw_strut(Pen *pen, const Piece *piece) {
    const Station a = station_at(pen->drawing, piece, piece->from),
                  b = station_at(pen->drawing, piece, piece->to);
    const Station middle = station_at(pen->drawing, piece, (piece->from + piece->to) / 2);
    double along[2];
    vector_subtract(along, b.center, a.center, 2);
    if (vector_normalize(along, 2) < 1e-3)
        return;
    const Float4 axis = (b.eye - a.eye) / sqrtf(dot3(b.eye - a.eye, b.eye - a.eye)),
                 sight = toward_eye(pen->drawing, middle.eye);
    const float slope = dot3(axis, sight);
    const Float4 front = (sight - slope * axis) / sqrtf(MAX(1 - slope * slope, 1e-8F));
    const double across[] = {-along[1], along[0]};
    Float4 colors[9];
    const int count = middle.radius < 2 ? 3 : middle.radius < 5 ? 5 : 9;
    for (int i = 0; i < count; i++) {
        const float side = 0.97F * (2 * (float)i / (float)(count - 1) - 1);
        colors[i] = light(pen, piece, &middle,
                          side * (Float4){(float)across[0], (float)-across[1]} +
                              sqrtf(1 - side * side) * front);
    }
    const unsigned gradient =
        pen_add_gradient(pen,
                         (double[]){middle.center[0] - across[0] * middle.radius,
                                    middle.center[1] - across[1] * middle.radius},
                         (double[]){middle.center[0] + across[0] * middle.radius,
                                    middle.center[1] + across[1] * middle.radius},
                         colors, count);
    /* Each end is half of its circle, seen at a slant, and bulges enough to close the joint. */
    text_add(pen->text, "<path d=\"");
    for (int end = 0; end < 2; end++) {
        const Station *station = end ? &b : &a;
        const double radius = end ? -station->radius : station->radius,
                     bulge = fmax(station->radius * fabsf(slope), 0.7);
        text_format(pen->text, "%c%.2f %.2fA%.2f %.2f %.1f 0 1 %.2f %.2f", end ? 'L' : 'M',
                    station->center[0] + across[0] * radius,
                    station->center[1] + across[1] * radius, bulge, station->radius,
                    atan2(along[1], along[0]) * 180 / M_PI, station->center[0] - across[0] * radius,
                    station->center[1] - across[1] * radius);
    }
    text_format(pen->text, "Z\" fill=\"url(#%s%u)\"/>\n", pen->prefix, gradient);
}

static bool cut_up(const Drawing *drawing, Piece whole, const Bytes *has_ball, Pieces *pieces) {
    const Station a = station_at(drawing, &whole, 0), b = station_at(drawing, &whole, 1);
    const float length = sqrtf(dot3(b.eye - a.eye, b.eye - a.eye));
    if (whole.segment->ends[0] == whole.segment->ends[1])
        return PUSH(pieces, whole);
    float trims[2];
    for (int end = 0; end < 2; end++) {
        const uint32_t point = whole.segment->ends[end];
        trims[end] = has_ball->items[point]
                         ? whole.batch->size * drawing->points.items[point].enlargement *
                               (float)sqrt(BALL_RATIO * BALL_RATIO - 1) / MAX(length, 1e-20F)
                         : 0;
    }
    const double wanted = fmax(vector_distance(a.center, b.center, 2) / (8 * a.radius + 30),
                               color_spread(a.color, b.color) * 20);
    const int count = 1 + (int)fmin(wanted, 24);
    const float step = (1 - trims[0] - trims[1]) / (float)count;
    for (int i = 0; i < count && step > 0; i++)
        TRY(PUSH(pieces, (Piece){whole.batch, whole.segment, trims[0] + step * (float)i,
                                 trims[0] + step * (float)(i + 1)}));
    return true;
}

bool pen_draw_tubes(Pen *pen) {
    const Drawing *drawing = pen->drawing;
    const Segments *balls = &drawing->mesh->segments[EDGE_VERTICES];
    Bytes has_ball = {0};
    Pieces pieces = {0};
    KeyedList order = {0};
    bool ok = FILL(&has_ball, drawing->points.count, 0);
    for (size_t i = 0; ok && i < balls->count; i++)
        has_ball.items[balls->items[i].ends[0]] = true;
    for (const Batch *batch = drawing->batches.items;
         batch < drawing->batches.items + drawing->batches.count; batch++)
        for (size_t i = 0;
             ok && i < batch->count && batch->primitive == TUBES && batch->blend != BLEND_RIM; i++)
            ok = cut_up(drawing, (Piece){batch, &drawing->segments.items[batch->first + i], 0, 0},
                        &has_ball, &pieces);
    for (uint32_t i = 0; ok && i < pieces.count; i++) {
        const Float4 eye =
            station_at(drawing, &pieces.items[i], (pieces.items[i].from + pieces.items[i].to) / 2)
                .eye;
        ok = PUSH(&order, (Keyed){dot3(eye, toward_eye(drawing, eye)), i});
    }
    keyed_sort(&order);
    for (size_t i = 0; ok && i < pieces.count; i++) {
        const Piece *piece = &pieces.items[order.items[i].index];
        (piece->segment->ends[0] == piece->segment->ends[1] ? draw_ball : draw_strut)(pen, piece);
    }
    RELEASE(&has_ball);
    RELEASE(&pieces);
    RELEASE(&order);
    return ok;
}
