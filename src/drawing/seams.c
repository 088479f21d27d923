#include "drawing/seams.h"

typedef struct {
    uint32_t points[3];
    uint32_t face;
    double corners[3][3], normal[3];
    Interval box[3];
} PlacedTriangle;

/* A place on a side of a triangle, and how far that is along the line that two planes share. */
typedef struct {
    uint32_t from, to;
    double t, along;
} Stop;

static PlacedTriangle place_sheet(const Mesh *mesh, const Triangle *triangle,
                                  const Affine *placement) {
    PlacedTriangle sheet = {.face = triangle->face,
                            .box = {EMPTY_INTERVAL, EMPTY_INTERVAL, EMPTY_INTERVAL}};
    double sides[2][3];
    for (int i = 0; i < 3; i++) {
        sheet.points[i] = triangle->corners[i];
        affine_apply(placement, mesh_point(mesh, triangle->corners[i]), sheet.corners[i]);
        for (int k = 0; k < 3; k++)
            interval_include(&sheet.box[k], sheet.corners[i][k]);
    }
    vector_subtract(sides[0], sheet.corners[1], sheet.corners[0], 3);
    vector_subtract(sides[1], sheet.corners[2], sheet.corners[0], 3);
    vector_cross(sheet.normal, sides[0], sides[1]);
    vector_normalize(sheet.normal, 3);
    return sheet;
}

/* The two ends of the stretch in which `sheet` meets the plane of `other`; reversed if none. */
static void find_stretch(const PlacedTriangle *sheet, const PlacedTriangle *other,
                         const double *line, double tolerance, Stop ends[2]) {
    double heights[3], places[3];
    for (int i = 0; i < 3; i++) {
        double offset[3];
        vector_subtract(offset, sheet->corners[i], other->corners[0], 3);
        heights[i] = fabs(vector_dot(offset, other->normal, 3)) > tolerance
                         ? vector_dot(offset, other->normal, 3)
                         : 0;
        places[i] = vector_dot(sheet->corners[i], line, 3);
    }
    ends[0] = (Stop){.along = INFINITY};
    ends[1] = (Stop){.along = -INFINITY};
    for (int i = 0; i < 3; i++) {
        const int next = (i + 1) % 3;
        if (heights[i] != 0 && heights[i] * heights[next] >= 0)
            continue;
        const double t = heights[i] == 0 ? 0 : heights[i] / (heights[i] - heights[next]);
        const Stop stop = {sheet->points[i], sheet->points[next], t,
                           places[i] + t * (places[next] - places[i])};
        ends[0] = stop.along < ends[0].along ? stop : ends[0];
        ends[1] = stop.along > ends[1].along ? stop : ends[1];
    }
}

static bool are_apart(const PlacedTriangle *a, const PlacedTriangle *b) {

    for (int k = 1; k < 3; k++)
        if (a->box[k].low > b->box[k].high || b->box[k].low > a->box[k].high)
            return true;
    return a->face == b->face;
}

/* Faces that meet along an edge of their own need no seam there. */
static bool is_edge(const Mesh *mesh, const Stop ends[2]) {
    const Segments *edges = &mesh->segments[FACE_EDGES];
    for (size_t i = 0; i < edges->count && ends[0].t == 0 && ends[1].t == 0; i++) {
        const uint32_t *own = edges->items[i].ends;
        if (MIN(own[0], own[1]) == MIN(ends[0].from, ends[1].from) &&
            MAX(own[0], own[1]) == MAX(ends[0].from, ends[1].from))
            return true;
    }
    return false;
}

static bool add_seam(Mesh *mesh, const PlacedTriangle *a, const PlacedTriangle *b,
                     const Triangle *like, double tolerance) {
    double line[3];
    vector_cross(line, a->normal, b->normal);
    if (vector_normalize(line, 3) < 1e-3)
        return true;
    Stop on_a[2], on_b[2];
    find_stretch(a, b, line, tolerance, on_a);
    find_stretch(b, a, line, tolerance, on_b);
    const Stop ends[] = {on_a[0].along > on_b[0].along ? on_a[0] : on_b[0],
                         on_a[1].along < on_b[1].along ? on_a[1] : on_b[1]};
    if (!(ends[1].along - ends[0].along > 100 * tolerance) || is_edge(mesh, ends))
        return true;
    Segment seam = segment_on(like, 0, 0);
    for (int i = 0; i < 2; i++)
        TRY(mesh_add_between(mesh, ends[i].from, ends[i].to, ends[i].t, &seam.ends[i]));
    return PUSH(&mesh->segments[SEAMS], seam);
}

bool seams_add(Mesh *mesh, const Affine *placement, double tolerance) {
    const size_t count = mesh->triangles.count;
    ARRAY(PlacedTriangle) sheets = {0};
    KeyedList order = {0};
    bool ok = RESIZE(&sheets, count) && RESIZE(&order, count);
    for (uint32_t i = 0; ok && i < count; i++) {
        sheets.items[i] = place_sheet(mesh, &mesh->triangles.items[i], placement);
        order.items[i] = (Keyed){sheets.items[i].box[0].low, i};
    }
    if (ok)
        keyed_sort(&order);
    for (size_t i = 0; ok && i < count; i++) {
        const PlacedTriangle *a = &sheets.items[order.items[i].index];
        for (size_t k = i + 1; ok && k < count && order.items[k].key <= a->box[0].high; k++) {
            const PlacedTriangle *b = &sheets.items[order.items[k].index];
            ok = are_apart(a, b) ||
                 add_seam(mesh, a, b, &mesh->triangles.items[order.items[i].index], tolerance);
        }
    }
    RELEASE(&sheets);
    RELEASE(&order);
    return ok;
}
