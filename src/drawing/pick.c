#include "drawing/pick.h"

#include "geometry/measure.h"
#include "geometry/subset.h"

/* Past this many, looking up each segment's source would hold up the pointer. */
enum { MOST_OUTLINED_SEGMENTS = 400000 };

typedef struct {
    const DrawnLayer *layer; /* NULL while nothing has been found */
    Source source;
    double depth;
} Hit;

typedef struct {
    const Drawing *drawing;
    const double *place;
    double reach;
    double wall; /* the depth of the nearest face that hides */
} Probe;

static ElementId source_in_shape(const DrawnLayer *layer, Source source) {
    if (source.is_uncut)
        return (ElementId){source.rank, source.index};
    return section_source(layer->layer->section, source.rank, source.index);
}

static double cross(const ScreenPoint *a, const ScreenPoint *b, const double place[2]) {
    return (a->x - place[0]) * (b->y - place[1]) - (a->y - place[1]) * (b->x - place[0]);
}

static void probe_faces(Probe *probe, const DrawnLayer *layer, Hit *hit) {
    const ScreenPoint *points = probe->drawing->points.items + layer->first_point;
    const bool hides = layer->layer->kind == LAYER_BODY && !layer->layer->styling.is_veiled;
    for (size_t i = 0; i < layer->mesh->triangles.count; i++) {
        const Triangle *triangle = &layer->mesh->triangles.items[i];
        const ScreenPoint *a = &points[triangle->corners[0]], *b = &points[triangle->corners[1]],
                          *c = &points[triangle->corners[2]];
        const double shares[] = {cross(b, c, probe->place), cross(c, a, probe->place),
                                 cross(a, b, probe->place)},
                     area = shares[0] + shares[1] + shares[2];
        if (area == 0 || shares[0] * area < 0 || shares[1] * area < 0 || shares[2] * area < 0)
            continue;
        const double depth = vector_dot(shares, (double[]){a->depth, b->depth, c->depth}, 3) / area;
        if (hides)
            probe->wall = fmin(probe->wall, depth);
        if (depth < hit->depth)
            *hit = (Hit){layer, {2, false, triangle->face}, depth};
    }
}

/* Of those within reach the nearest to the eye wins, unless another is well nearer to the place. */
static void probe_segments(const Probe *probe, const DrawnLayer *layer, SegmentKind kind,
                           Hit *hit) {
    const ScreenPoint *points = probe->drawing->points.items + layer->first_point;
    const double radius = layer->layer->strut_radius * probe->drawing->lens.unit,
                 slack = 4 * probe->reach / probe->drawing->height;
    for (size_t i = 0; i < layer->mesh->segments[kind].count; i++) {
        const Segment *segment = &layer->mesh->segments[kind].items[i];
        const ScreenPoint *a = &points[segment->ends[0]], *b = &points[segment->ends[1]];
        const double along[] = {b->x - a->x, b->y - a->y};
        double away[] = {probe->place[0] - a->x, probe->place[1] - a->y};
        const double t =
            CLAMP(vector_dot(away, along, 2) / (vector_dot(along, along, 2) + 1e-9), 0, 1);
        vector_add_scaled(away, along, -t, 2);
        const double reach =
                         (a == b ? 1.4 : 1) *
                         fmax(probe->reach, 1.3 * drawing_tube_radius(probe->drawing, a, radius)),
                     distance = vector_length(away, 2) / reach,
                     depth = a->depth + t * (b->depth - a->depth);
        if (distance < 1 && depth < probe->wall + slack && depth + 0.3 * distance < hit->depth)
            *hit = (Hit){layer, segment->source, depth + 0.3 * distance};
    }
}

/* The edges of a fine mesh would leave no room to pick its faces. */
static bool shows_edges(const Styling *styling) {
    return !styling->has_faces || (styling->edges != EDGES_NONE && !styling->shape->curved);
}

static Hit find_hit(Probe *probe, int rank) {
    const DrawnLayer *first = probe->drawing->layers.items,
                     *end = first + probe->drawing->layers.count;
    Hit hits[3] = {{.depth = INFINITY}, {.depth = INFINITY}, {.depth = INFINITY}};
    for (const DrawnLayer *layer = first; layer < end; layer++)
        if (layer->layer->kind <= LAYER_HIGHLIGHTS)
            probe_faces(probe, layer, &hits[2]);
    for (const DrawnLayer *layer = first; layer < end; layer++) {
        for (int kind = 0; kind <= LOOSE_VERTICES && layer->layer->kind <= LAYER_HIGHLIGHTS; kind++)
            if (shows_edges(&layer->layer->styling) || kind == LOOSE_EDGES ||
                kind == LOOSE_VERTICES)
                probe_segments(probe, layer, (SegmentKind)kind, &hits[kind < EDGE_VERTICES]);
    }
    if (rank >= 2 && hits[2].layer)
        return hits[2];
    if (hits[0].layer && (rank <= 0 || !hits[1].layer))
        return hits[0];
    return hits[1].layer ? hits[1] : hits[2];
}

static bool find_distance(const Probe *probe, const Lattice *lattice, ElementId id,
                          Descent *descent, double *distance) {
    const Drawing *drawing = probe->drawing;
    const Lens *lens = &drawing->lens;
    Vector center;
    TRY(lattice_center(lattice, id.rank, id.index, descent, center));
    const double weight = lens->orthographic ? form_value(&lens->weight, center, lens->inputs)
                                             : -form_value(&lens->rows[2], center, lens->inputs);
    const double x = form_value(&lens->rows[0], center, lens->inputs) / weight * lens->focal[0],
                 y = form_value(&lens->rows[1], center, lens->inputs) / weight * lens->focal[1];
    *distance = hypot((1 + x) * drawing->width / 2 - probe->place[0],
                      (1 - y) * drawing->height / 2 - probe->place[1]);
    return true;
}

static bool list_neighbours(const Lattice *lattice, ElementId id, int rank, Indices *neighbours) {
    const Span own = rank < id.rank ? lattice_facets(lattice, id.rank, id.index) : (Span){0};
    TRY(COPY(neighbours, &own));
    for (uint32_t holder = 0; rank > id.rank && holder < lattice_count(lattice, rank); holder++) {
        const Span facets = lattice_facets(lattice, rank, holder);
        for (size_t i = 0; i < facets.count; i++)
            if (facets.items[i] == id.index)
                TRY(PUSH(neighbours, holder));
    }
    return true;
}

/* Goes up or down the lattice, as far toward `rank` as it can. */
static bool change_rank(const Probe *probe, const Lattice *lattice, ElementId *id, int rank) {
    Descent descent = {0};
    Indices neighbours = {0};
    bool ok = true;
    for (bool has_moved = true; ok && has_moved && id->rank != rank;) {
        const int next = id->rank + (rank > id->rank ? 1 : -1);
        ok = list_neighbours(lattice, *id, next, &neighbours);
        has_moved = false;
        double least = INFINITY;
        for (size_t i = 0; ok && i < neighbours.count; i++) {
            const ElementId other = {next, neighbours.items[i]};
            double distance = 0;
            ok = find_distance(probe, lattice, other, &descent, &distance);
            if (distance < least || !has_moved)
                *id = other;
            least = fmin(least, distance);
            has_moved = true;
        }
    }
    descent_free(&descent);
    RELEASE(&neighbours);
    return ok;
}

bool pick_find(Pick *pick, const Drawing *drawing, const double place[2], double reach, int rank) {
    Probe probe = {drawing, place, reach, INFINITY};
    const Section *section = drawing->layers.items[0].layer->section;
    /* Where the vertices have no numbers, only the cells may have. */
    const Hit hit =
        find_hit(&probe, shape_numbers(section->shape, 0) ? rank - section->cut_count : 2);
    *pick = (Pick){0};
    if (!hit.layer)
        return true;
    const Shape *shape = hit.layer->layer->section->shape;
    *pick = (Pick){true, hit.layer->layer->shape_index, source_in_shape(hit.layer, hit.source)};
    pick->exists = pick->id.index != NO_INDEX;
    return rank == ANY_RANK || !pick->exists || !shape_numbers(shape, 0) ||
           change_rank(&probe, &shape->lattice, &pick->id, rank);
}

static bool belongs_to(const Pick *pick, const Selection *closure, const DrawnLayer *layer,
                       Source source) {
    const Section *section = layer->layer->section;
    const Span cells =
        source.is_uncut ? (Span){0} : section_cells_around(section, source.rank, source.index);
    if (pick->id.rank == section->shape->cell_rank &&
        span_find(cells, pick->id.index) < cells.count)
        return true;
    const ElementId id = source_in_shape(layer, source);
    const Bytes *marks = &closure->marks[id.rank];
    return id.index < marks->count && marks->items[id.index];
}

static bool outline_layer(const Pick *pick, const Selection *closure, const Drawing *drawing,
                          const DrawnLayer *layer, SegmentKind kind, Floats *lines) {
    const Segments *segments = &layer->mesh->segments[kind];
    const ScreenPoint *points = drawing->points.items + layer->first_point;
    for (size_t i = 0; i < segments->count && segments->count <= MOST_OUTLINED_SEGMENTS; i++) {
        const Segment *segment = &segments->items[i];
        const ScreenPoint *a = &points[segment->ends[0]], *b = &points[segment->ends[1]];
        if (belongs_to(pick, closure, layer, segment->source))
            TRY(APPEND(lines, ((float[]){a->x, a->y, b->x, b->y}), 4));
    }
    return true;
}

bool pick_outline(const Pick *pick, const Drawing *drawing, Floats *lines) {
    const Shape *shape = drawing_body(drawing, pick->shape_index)->layer->section->shape;
    Selection closure = {0};
    bool ok =
        !shape_numbers(shape, 0) ||
        selection_of_closure(&closure, &shape->lattice, pick->id.rank, (Span){&pick->id.index, 1});
    const size_t before = lines->count;
    /* Vertices are marked only if the element shows no edge. */
    for (int kind = 0; kind <= LOOSE_VERTICES && (kind != EDGE_VERTICES || lines->count == before);
         kind++) {
        for (size_t i = 0; ok && i < drawing->layers.count; i++) {
            const DrawnLayer *layer = &drawing->layers.items[i];
            if (layer->layer->kind <= LAYER_HIGHLIGHTS &&
                layer->layer->shape_index == pick->shape_index)
                ok = outline_layer(pick, &closure, drawing, layer, (SegmentKind)kind, lines);
        }
    }
    selection_free(&closure);
    return ok;
}
