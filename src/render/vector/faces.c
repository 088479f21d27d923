#include "render/vector/faces.h"

#include "drawing/shadows.h"

/* Beyond this many sides, finding those that two pieces share would take too long. */
enum { MOST_JOINED_SIDES = 400 };

/* A hairline of the same colour closes the seams that anti-aliasing leaves between faces. */
static const float HAIRLINE = 0.7F;

typedef struct {
    double from[2], to[2];
} FaceSide;

/* Pieces of one face and colour that follow one another make one polygon, which has no seams. */
typedef struct {
    Tracer *tracer;
    const Batch *batch;
    uint32_t face;
    PackedColor color;
    ARRAY(FaceSide) sides;
    Places places; /* these three are room for shading */
    float blurred[LIST_ROOM];
    Colors colors;
} Filler;

static bool are_same(const double a[2], const double b[2]) {
    return a[0] == b[0] && a[1] == b[1];
}

/* A side that another piece has the other way round is inside the polygon, and both go. */
static bool add_side(Filler *filler, const double from[2], const double to[2]) {
    FaceSide *sides = filler->sides.items;
    for (size_t i = 0; i < filler->sides.count; i++) {
        if (are_same(sides[i].from, to) && are_same(sides[i].to, from)) {
            sides[i] = sides[--filler->sides.count];
            return true;
        }
    }
    return PUSH(&filler->sides, (FaceSide){{from[0], from[1]}, {to[0], to[1]}});
}

static bool finish_polygon(Filler *filler) {
    Artwork *artwork = filler->tracer->artwork;
    FaceSide *sides = filler->sides.items;
    const size_t count = filler->sides.count;
    if (!count)
        return true;
    ArtItem item = tracer_item(filler->batch, (Source){2, false, filler->face});
    item.kind = ART_POLYGON;
    item.color = filler->color;
    item.size = filler->batch->blend == BLEND_OPAQUE ? HAIRLINE : 0;
    TRY(artwork_begin(artwork, item));
    bool starts_loop = true;
    for (size_t i = 0; i < count; i++) {
        TRY(artwork_add_point(artwork, sides[i].from, starts_loop));
        size_t next = i + 1;
        while (next < count && !are_same(sides[next].from, sides[i].to))
            next++;
        starts_loop = next == count;
        if (!starts_loop)
            SWAP(FaceSide, sides[i + 1], sides[next]);
    }
    filler->sides.count = 0;
    return true;
}

static bool fill(Filler *filler, const ScreenTriangle *triangle, const Polygon *polygon,
                 Float4 color) {
    color[3] = triangle->batch->blend == BLEND_OPAQUE ? 1 : color[3];
    if (filler->batch != triangle->batch || filler->face != triangle->source->face ||
        filler->color != float4_to_color(color) || filler->sides.count > MOST_JOINED_SIDES)
        TRY(finish_polygon(filler));
    filler->batch = triangle->batch;
    filler->face = triangle->source->face;
    filler->color = float4_to_color(color);
    for (int i = 0; i < polygon->count; i++)
        TRY(add_side(filler, polygon->corners[i], polygon->corners[(i + 1) % polygon->count]));
    return true;
}

static void add_place(Places *places, double x, double y) {
    places->x[places->count] = (float)x;
    places->y[places->count++] = (float)y;
}

/* Colours are taken at a polygon's centre, at four places around that, and at its corners. */
enum { FIRST_AROUND = 1, FIRST_CORNER = 5, PROBES = FIRST_CORNER + MAX_CORNERS };

static void probe_colors(Filler *filler, const ScreenTriangle *triangle, const Polygon *polygon,
                         const double center[2], double size, Float4 colors[PROBES]) {
    Places *places = &filler->places;
    places->count = 0;
    add_place(places, center[0], center[1]);
    add_place(places, center[0] + size / 4, center[1]);
    add_place(places, center[0] - size / 4, center[1]);
    add_place(places, center[0], center[1] + size / 4);
    add_place(places, center[0], center[1] - size / 4);
    for (int i = 0; i < polygon->count; i++)
        add_place(places, polygon->corners[i][0], polygon->corners[i][1]);
    for (int i = 0; i < places->count && triangle->batch->has_shadows; i++)
        filler->blurred[i] =
            shadows_depth_at(&triangle->drawing->shadows, places->x[i], places->y[i]);
    screen_triangle_shade(triangle, places, filler->blurred, &filler->colors);
    for (int i = 0; i < places->count; i++)
        for (int k = 0; k < 4; k++)
            colors[i][k] = filler->colors.channels[k][i];
}

/* Halves a polygon across its change of colour until each strip is of one colour. */
static bool fill_shaded(Filler *filler, const ScreenTriangle *triangle, const Polygon *polygon,
                        int halvings) {
    double center[2] = {0}, size = 0;
    for (int i = 0; i < polygon->count; i++)
        vector_add_scaled(center, polygon->corners[i], 1.0 / polygon->count, 2);
    for (int i = 0; i < polygon->count; i++)
        size = fmax(size, vector_distance(polygon->corners[i], center, 2));
    Float4 colors[PROBES] = {0}, change = {0};
    probe_colors(filler, triangle, polygon, center, size, colors);
    const Float4 color = colors[0], *around = colors + FIRST_AROUND;
    for (int i = FIRST_CORNER; i < FIRST_CORNER + polygon->count; i++)
        if (color_spread(colors[i], color) > color_spread(change, (Float4){0}))
            change = colors[i] - color;
    double slope[2] = {dot3(change, around[0] - around[1]), dot3(change, around[2] - around[3])};
    if (halvings == 0 || size < 2 || color_spread(change, (Float4){0}) < SAME_COLOR ||
        vector_normalize(slope, 2) == 0)
        return fill(filler, triangle, polygon, color);
    for (int side = -1; side <= 1; side += 2) {
        Polygon half = *polygon;
        polygon_clip(
            &half, (Ramp){side * slope[0], side * slope[1], -side * vector_dot(slope, center, 2)});
        if (half.count > 2)
            TRY(fill_shaded(filler, triangle, &half, halvings - 1));
    }
    return true;
}

static bool is_whole(const Polygons *pieces, const ScreenTriangle *triangle) {
    const Polygon whole = polygon_of(triangle);
    bool is_same = pieces->count == 1 && pieces->items[0].count == whole.count;
    for (int i = 0; i < whole.count && is_same; i++)
        is_same = are_same(pieces->items[0].corners[i], whole.corners[i]);
    return is_same;
}

/* A face that cannot be seen is left out, and one that would wrongly cover an earlier face has that
 * part cut away, which also serves faces that pass through each other. */
static bool find_pieces(Tracer *tracer, const ScreenTriangle *triangle, size_t place,
                        Polygons *pieces) {
    if (triangle->batch->test == TEST_ALWAYS)
        return occluders_trim_triangle(&(Occluders){0}, triangle, SIZE_MAX, pieces);
    TRY(occluders_trim_triangle(&tracer->solids, triangle, SIZE_MAX, pieces));
    if (pieces->count && !is_whole(pieces, triangle) && triangle->batch->blend == BLEND_OPAQUE)
        TRY(occluders_trim_triangle(&tracer->solids, triangle, place, pieces));
    return true;
}

static bool trace_faces(Tracer *tracer, const Occluders *faces) {
    Filler filler = {.tracer = tracer};
    Polygons pieces = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < faces->triangles.count; i++) {
        const ScreenTriangle *triangle = &faces->triangles.items[i];
        if (triangle->batch->blend == BLEND_DEPTH)
            continue;
        ok = find_pieces(tracer, triangle, i, &pieces);
        for (size_t k = 0; ok && k < pieces.count; k++)
            ok = fill_shaded(&filler, triangle, &pieces.items[k],
                             triangle->batch->pigment == PIGMENT_PAINT ? 10 : 6);
    }
    ok = ok && finish_polygon(&filler);
    RELEASE(&pieces);
    RELEASE(&filler.sides);
    return ok;
}

bool trace_solid_faces(Tracer *tracer) {
    return trace_faces(tracer, &tracer->solids);
}

bool trace_clear_faces(Tracer *tracer) {
    return trace_faces(tracer, &tracer->veils);
}
