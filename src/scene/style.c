#include "scene/style.h"

#define KIND(kind) (1U << (kind))

typedef struct {
    Stylist *stylist;
    Drawing *drawing;
    const View *view;
    const Look *look;
    Pigment pigment;
    float width; /* of a line, in pixels */
    float pixel; /* of a picture 1024 across, in this picture's pixels */
} Job;

void stylist_free(Stylist *stylist) {
    surface_free(&stylist->surface);
    RELEASE(&stylist->gathered);
    RELEASE(&stylist->keys);
    RELEASE(&stylist->places);
    hash_table_free(&stylist->known);
    sets_free(&stylist->spots);
}

static bool gather(const Job *job, unsigned kinds) {
    Segments *gathered = &job->stylist->gathered;
    gathered->count = 0;
    for (int kind = 0; kind < SEGMENT_KINDS; kind++)
        if (kinds & KIND(kind))
            TRY(APPEND(gathered, job->drawing->figure->segments[kind].items,
                       job->drawing->figure->segments[kind].count));
    return true;
}

/* Keys the gathered segments by nearness to the eye, and in a flat picture by their shade. */
static bool key_by_depth(const Job *job) {
    Stylist *stylist = job->stylist;
    TRY(RESIZE(&stylist->keys, stylist->gathered.count));
    for (size_t i = 0; i < stylist->keys.count; i++) {
        const uint32_t *ends = stylist->gathered.items[i].ends;
        const Projected *a = &job->drawing->points.items[ends[0]],
                        *b = &job->drawing->points.items[ends[1]];
        stylist->keys.items[i] =
            job->view->top_camera < 3 ? a->shade + b->shade : a->eye[2] + b->eye[2];
    }
    return true;
}

/* Moves the gathered segments into the drawing by rising key. Blending needs no finer order than a
 * counting sort gives. */
static bool place_segments(const Job *job, Batch *batch) {
    enum { BUCKETS = 2048 };
    const Stylist *stylist = job->stylist;
    Segments *segments = &job->drawing->segments;
    batch->first = segments->count;
    batch->count = stylist->gathered.count;
    TRY(RESIZE(segments, batch->first + batch->count));
    Interval range = EMPTY_INTERVAL;
    for (size_t i = 0; i < batch->count; i++)
        interval_include(&range, stylist->keys.items[i]);
    const double scale = range.high > range.low ? (BUCKETS - 1) / (range.high - range.low) : 0;
    uint32_t starts[BUCKETS + 1] = {0};
    for (size_t i = 0; i < batch->count; i++)
        starts[1 + (size_t)((stylist->keys.items[i] - range.low) * scale)]++;
    for (size_t i = 1; i <= BUCKETS; i++)
        starts[i] += starts[i - 1];
    for (size_t i = 0; i < batch->count; i++)
        segments->items[batch->first +
                        starts[(size_t)((stylist->keys.items[i] - range.low) * scale)]++] =
            stylist->gathered.items[i];
    return true;
}

static void add_batch(const Job *job, Batch batch) {
    if (batch.count && batch.opacity > 0 && (batch.primitive == TRIANGLES || batch.size > 0))
        job->drawing->batches[job->drawing->batch_count++] = batch;
}

static Batch line_batch(const Job *job, const char *part, DepthTest test) {
    return (Batch){.part = part,
                   .finish = FINISH_FLAT,
                   .primitive = LINES,
                   .pigment = job->pigment,
                   .opacity = 1,
                   .haze = (float)job->look->haze,
                   .size = job->width,
                   .test = test,
                   .blend = BLEND_OVER};
}

/* An orthographic camera can lay segments exactly on one another. Only the one nearest to it stays,
 * or the others would fight with it and show at its rim. */
static bool drop_coincident(const Job *job) {
    Stylist *stylist = job->stylist;
    const Projected *points = job->drawing->points.items;
    Segment *segments = stylist->gathered.items;
    hash_table_clear(&stylist->known);
    sets_clear(&stylist->spots);
    const double scale = 16 * job->drawing->lens.focal[1] * job->drawing->height;
    for (size_t i = 0; i < stylist->gathered.count; i++) {
        const Projected *a = &points[segments[i].ends[0]], *b = &points[segments[i].ends[1]];
        uint32_t spot[6], index = 0;
        for (int k = 0; k < 3; k++) {
            spot[k] = (uint32_t)llround((a->eye[k] + b->eye[k]) * scale);
            spot[3 + k] = (uint32_t)llround(
                fabsf(a->eye[k] - b->eye[k]) * scale +
                (a->eye[k] - b->eye[k]) * (a->eye[(k + 1) % 3] - b->eye[(k + 1) % 3]) * scale);
        }
        const size_t before = sets_count(&stylist->spots);
        TRY(intern(&stylist->known, &stylist->spots, (Span){spot, LENGTH(spot)}, &index));
        if (index == before || a->shade + b->shade > points[segments[index].ends[0]].shade +
                                                         points[segments[index].ends[1]].shade)
            segments[index] = segments[i];
    }
    stylist->gathered.count = sets_count(&stylist->spots);
    return true;
}

static bool add_segments(const Job *job, unsigned kinds, Batch batch) {
    const bool may_coincide = job->view->cameras[4].projection == ORTHO || job->view->basis_rows;
    TRY(gather(job, kinds) && (!may_coincide || drop_coincident(job)) && key_by_depth(job) &&
        place_segments(job, &batch));
    add_batch(job, batch);
    return true;
}

static bool add_lone_points(const Job *job, DepthTest test) {
    Batch dots = line_batch(job, "vertices", test);
    dots.size = MAX(2.5F * job->width, 5 * job->pixel);
    return add_segments(job, KIND(LOOSE_VERTICES), dots);
}

static bool add_ghost(const Job *job, DepthTest test) {
    const double count = (double)job->drawing->figure->segments[GHOST_EDGES].count;
    Batch ghost = line_batch(job, "guides", test);
    ghost.pigment = PIGMENT_INK;
    ghost.ink = color_is_dark(job->look->background) ? RGB(0xC8D0E0) : RGB(0x405070);
    ghost.opacity = (float)CLAMP(3.5 / cbrt(count + 1), 0.05, 0.6);
    ghost.size = job->pixel * (float)CLAMP(11 / cbrt(count + 1), 0.8, 2.2);
    TRY(add_segments(job, KIND(GHOST_EDGES), ghost));
    /* What the section covers of it shows through, fainter still. */
    if (count > 0 && test == TEST_NEARER) {
        Batch behind = job->drawing->batches[job->drawing->batch_count - 1];
        behind.test = TEST_FARTHER;
        behind.opacity *= count < 200 ? 0.3F : 0;
        add_batch(job, behind);
    }
    return true;
}

static double distance_from_middle(const Drawing *drawing, const Projected *point) {
    return hypot(point->x - drawing->width / 2.0, point->y - drawing->height / 2.0);
}

/* Colours the gathered vertices by how many land on one spot, and keys the commoner on top. */
static bool color_by_multiplicity(const Job *job) {
    Stylist *stylist = job->stylist;
    const size_t count = stylist->gathered.count;
    const Projected *points = job->drawing->points.items;
    Segment *vertices = stylist->gathered.items;
    TRY(RESIZE(&stylist->places, count) && FILL(&stylist->keys, count, 0));
    for (uint32_t i = 0; i < count; i++)
        stylist->places.items[i] =
            (Keyed){0.8 * points[vertices[i].ends[0]].x + 0.6 * points[vertices[i].ends[0]].y, i};
    keyed_sort(&stylist->places);
    const Keyed *order = stylist->places.items;
    const float close = 0.004F * job->pixel;
    float *keys = stylist->keys.items;
    Indices sizes = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        if (keys[order[i].index] != 0)
            continue;
        const Projected *first = &points[vertices[order[i].index].ends[0]];
        for (size_t j = i; j < count && order[j].key - order[i].key <= close; j++) {
            const Projected *other = &points[vertices[order[j].index].ends[0]];
            if (keys[order[j].index] >= 0 &&
                hypotf(other->x - first->x, other->y - first->y) <= close) {
                keys[order[i].index]++;
                keys[order[j].index] = j == i ? 1 : -1;
            }
        }
        ok = PUSH(&sizes, (uint32_t)keys[order[i].index]);
    }
    indices_drop_repeats(&sizes);
    size_t kept = 0;
    for (size_t i = 0; ok && i < count; i++) {
        size_t place = 0;
        while (keys[i] > 0 && (float)sizes.items[place] < keys[i])
            place++;
        vertices[kept] = vertices[i];
        vertices[kept].color = palette_color(place + 1, job->look->light_palette);
        keys[kept] = keys[i];
        kept += keys[i] > 0;
    }
    stylist->gathered.count = kept;
    RELEASE(&sizes);
    return ok;
}

/* Nothing in a Coxeter plane is nearer than anything else, so edges take their colour from how far
 * out they reach, and the inner ones go on top. */
static bool dress_coxeter(const Job *job, Batch lines) {
    Stylist *stylist = job->stylist;
    const Drawing *drawing = job->drawing;
    TRY(gather(job, KIND(LOOSE_EDGES)) && RESIZE(&stylist->keys, stylist->gathered.count));
    double radius = 1e-6;
    for (size_t i = 0; i < drawing->points.count; i++)
        radius = fmax(radius, distance_from_middle(drawing, &drawing->points.items[i]));
    for (size_t i = 0; i < stylist->gathered.count; i++) {
        Segment *edge = &stylist->gathered.items[i];
        const double reach =
            fmax(distance_from_middle(drawing, &drawing->points.items[edge->ends[0]]),
                 distance_from_middle(drawing, &drawing->points.items[edge->ends[1]]));
        stylist->keys.items[i] = (float)-reach;
        if (job->look->color_by == BY_DEPTH)
            edge->color = drawing->colormap[lround((1 - reach / radius) * (COLORMAP_SIZE - 1))];
    }
    lines.pigment = job->look->color_by == BY_DEPTH ? PIGMENT_OWN : lines.pigment;
    lines.opacity *= isnan(job->view->numbers[OPT_OPACITY])
                         ? (float)CLAMP(45 / sqrt(job->look->crowding + 1), 0.3, 1)
                         : 1;
    TRY(place_segments(job, &lines));
    add_batch(job, lines);

    Batch dots = line_batch(job, "vertices", TEST_ALWAYS);
    TRY(gather(job, KIND(EDGE_VERTICES) | KIND(LOOSE_VERTICES)) && color_by_multiplicity(job) &&
        place_segments(job, &dots));
    dots.size = job->pixel * (float)CLAMP(150 / sqrt((double)dots.count + 1), 3, 18);
    dots.pigment = PIGMENT_OWN;
    Batch rims = dots;
    rims.part = "guides";
    rims.pigment = PIGMENT_INK;
    rims.ink = RGB(0x1E2430);
    rims.size = dots.size * 1.25F;
    add_batch(job, rims);
    add_batch(job, dots);
    return true;
}

static bool dress_wire(const Job *job) {
    Batch lines = line_batch(job, "edges", TEST_ALWAYS);
    lines.opacity = (float)job->look->opacity;
    TRY(add_ghost(job, TEST_ALWAYS));
    if (job->view->coxeter)
        return dress_coxeter(job, lines);
    return add_segments(job, KIND(LOOSE_EDGES), lines) && add_lone_points(job, TEST_ALWAYS);
}

static bool dress_tubes(const Job *job, double strut) {
    const bool opaque = job->look->opacity == 1;
    Batch struts = {.part = "edges",
                    .finish = FINISH_GLOSSY,
                    .primitive = TUBES,
                    .pigment = job->pigment,
                    .opacity = (float)job->look->opacity,
                    .haze = (float)job->look->haze,
                    .size = (float)strut,
                    .test = TEST_NEARER,
                    .blend = opaque ? BLEND_OPAQUE : BLEND_OVER};
    Batch balls = struts;
    balls.part = "vertices";
    balls.size = (float)(BALL_RATIO * strut);
    TRY(add_segments(job, KIND(LOOSE_EDGES), struts) &&
        add_segments(job, KIND(EDGE_VERTICES) | KIND(LOOSE_VERTICES), balls));
    for (int i = 0, count = job->drawing->batch_count; i < count && opaque; i++) {
        Batch rim = job->drawing->batches[i];
        rim.blend = BLEND_RIM;
        add_batch(job, rim);
    }
    return add_ghost(job, TEST_NEARER);
}

static bool add_face_edges(const Job *job, DepthTest test) {
    const Look *look = job->look;
    const bool outline = look->style == STYLE_OUTLINE, mesh = look->smooth && look->curved;
    Batch edges = line_batch(job, "edges", test);
    if (look->style == STYLE_SOLID) {
        edges.pigment = PIGMENT_INK;
        edges.ink = RGB(0x1E2430);
    }
    if (mesh && !outline)
        edges.opacity = (float)CLAMP(14 / sqrt(look->crowding), 0.1, 0.6);
    const bool contours_only = outline && (mesh || (look->smooth && !look->stereo));
    TRY(gather(job, look->edges == EDGES_NONE || contours_only ? 0 : KIND(FACE_EDGES)));
    TRY(!(outline && look->smooth) ||
        surface_contours(&job->stylist->surface, job->drawing, &job->stylist->gathered));
    TRY(key_by_depth(job) && place_segments(job, &edges));
    if (look->edges == EDGES_ALL && test == TEST_NEARER) {
        Batch hidden = edges;
        hidden.test = TEST_FARTHER;
        hidden.size *= 0.55F;
        hidden.opacity *= 0.7F;
        hidden.dash = look->smooth ? 0 : MAX(14 * job->pixel, 4 * job->width);
        add_batch(job, hidden);
    }
    add_batch(job, edges);
    edges.size *= 0.6F;
    return add_segments(job, KIND(SEAMS), edges);
}

static bool dress_faces(const Job *job) {
    const Look *look = job->look;
    Drawing *drawing = job->drawing;
    const bool veiled =
        look->style == STYLE_GLASS || (look->style == STYLE_SOLID && look->opacity < 1);
    const DepthTest test = veiled ? TEST_ALWAYS : TEST_NEARER;
    /* A silhouette zigzags a little behind the surface, and must not break up where it does. */
    drawing->face_offset =
        (job->width / 2 + 1) * (look->style == STYLE_OUTLINE && look->smooth ? 2.0F : 1.0F);
    TRY(surface_shade(&job->stylist->surface, drawing, look->smooth));
    add_batch(job, (Batch){.part = "faces",
                           .finish = look->style == STYLE_GLASS ? FINISH_GLASS : FINISH_MATTE,
                           .primitive = TRIANGLES,
                           .count = drawing->figure->triangles.count,
                           .pigment = job->pigment,
                           .opacity = (float)look->opacity,
                           .test = test,
                           .blend = look->style == STYLE_OUTLINE ? BLEND_DEPTH
                                    : veiled                     ? BLEND_VEIL
                                                                 : BLEND_OPAQUE});
    Batch loose = line_batch(job, "edges", test);
    loose.size = look->style == STYLE_OUTLINE || !isnan(job->view->numbers[OPT_LINE_WIDTH])
                     ? loose.size
                     : 2 * loose.size;
    return add_ghost(job, test) && add_face_edges(job, test) &&
           add_segments(job, KIND(LOOSE_EDGES), loose) && add_lone_points(job, test);
}

bool stylist_dress(Stylist *stylist, Drawing *drawing, const View *view, const Look *look,
                   double strut) {
    Job job = {
        .stylist = stylist, .drawing = drawing, .view = view, .look = look, .pigment = PIGMENT_OWN};
    if (look->color_by == BY_DEPTH || look->color_by == BY_AXIS)
        job.pigment = PIGMENT_MAP;
    else if (look->painted)
        job.pigment = PIGMENT_PAINT;
    job.pixel = (float)MIN(drawing->width, drawing->height) / 1024;
    /* Lines thin more slowly than a small picture shrinks, or they would fade away. */
    job.pixel = job.pixel < 1 ? powf(job.pixel, 0.6F) : job.pixel;
    job.width = (float)(isnan(view->numbers[OPT_LINE_WIDTH]) ? look->line_width * job.pixel
                                                             : view->numbers[OPT_LINE_WIDTH]);
    drawing->batch_count = 0;
    drawing->segments.count = drawing->normals.count = 0;
    return look->has_faces              ? dress_faces(&job)
           : look->style == STYLE_TUBES ? dress_tubes(&job, strut)
                                        : dress_wire(&job);
}
