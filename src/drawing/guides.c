#include "drawing/guides.h"

#include "geometry/net/tabs.h"

static bool add_point(Mesh *mesh, const double *place, uint32_t *index) {
    *index = (uint32_t)mesh->point_count;
    double *point = mesh_add_point(mesh);
    TRY(point);
    vector_copy(point, place, mesh->dimension);
    return true;
}

static bool add_dot(Mesh *mesh, const double *place, uint32_t owner, uint32_t number) {
    uint32_t index = 0;
    return add_point(mesh, place, &index) &&
           PUSH(&mesh->segments[LOOSE_VERTICES],
                (Segment){.ends = {index, index}, .owner = owner, .source = {.index = number}});
}

static void identify(Mesh *mesh) {
    const Segments *dots = &mesh->segments[LOOSE_VERTICES];
    const uint64_t hash =
        hash_bytes(mesh->point_count, mesh->points.items, mesh->points.count * sizeof(double));
    mesh->identity = hash_bytes(hash, dots->items, dots->count * sizeof(Segment)) | 1;
}

/* The cuts, solved for the axes that they take away. The later of two equal axes goes first. */
typedef struct {
    int count;
    int taken[MAX_DIMENSION];
    Form rows[MAX_DIMENSION]; /* each has a slope of 1 on its axis, and 0 on the other taken ones */
} SolvedCuts;

static void solve_cuts(SolvedCuts *flat, const Section *section, int n) {
    for (flat->count = 0; flat->count < section->cut_count; flat->count++) {
        Form row = section->planes[flat->count];
        for (int i = 0; i < flat->count; i++)
            form_add_scaled(&row, &flat->rows[i], -row.slope[flat->taken[i]], n);
        int axis = n - 1;
        for (int other = n - 2; other >= 0; other--)
            if (fabs(row.slope[other]) > 1.5 * fabs(row.slope[axis]))
                axis = other;
        form_scale(&row, 1 / row.slope[axis], n);
        for (int i = 0; i < flat->count; i++)
            form_add_scaled(&flat->rows[i], &row, -flat->rows[i].slope[axis], n);
        flat->taken[flat->count] = axis;
        flat->rows[flat->count] = row;
    }
}

static bool is_taken(const SolvedCuts *flat, int axis) {
    for (int i = 0; i < flat->count; i++)
        if (flat->taken[i] == axis)
            return true;
    return false;
}

static void move_into(const SolvedCuts *flat, double *point, int n) {
    for (int i = 0; i < flat->count; i++)
        point[flat->taken[i]] -= form_value(&flat->rows[i], point, n);
}

/* In the user's units. In an animation it is that of the uncut shapes, which holds still. */
static Interval find_extent(const View *view, const Sections *sections, int axis) {
    Form along = {0};
    along.slope[axis] = 1 / sections->items[0]->shape->stretch[axis];
    Interval extent = EMPTY_INTERVAL;
    for (int i = 0; i < sections->count; i++) {
        const Section *section = sections->items[i];
        const bool is_whole =
            view->is_one_of_many || view->has_ghost || !section->lattice->vertex_count;
        const Interval own = form_range(
            &along, lattice_cloud(is_whole ? &section->shape->lattice : section->lattice));
        extent = (Interval){fmin(extent.low, own.low), fmax(extent.high, own.high)};
    }
    for (int i = 0; i < view->mark_count && !view->is_one_of_many; i++)
        interval_include(&extent, view->marks[i].place[axis]);
    return extent.low <= extent.high ? extent : (Interval){0, 1};
}

/* An axis starts at 0 if the shape lies not far beyond that, and else at a tick below the shape. */
static Interval choose_range(Interval extent, double longest, Ticks *ticks) {
    if (extent.high - extent.low < 1e-9 * longest)
        extent.high += longest / 2;
    const double length = extent.high - extent.low;
    if (extent.low > -1e-9 * length && extent.low < 0.5 * length)
        extent.low = 0;
    const double wanted = CLAMP(5 * sqrt((extent.high - extent.low) / longest), 2, 5);
    const double step = ticks_within(extent, wanted).step;
    if (extent.low != 0)
        extent.low = floor(extent.low / step - 0.1) * step;
    const Interval range = {extent.low,
                            extent.high + 0.12 * (extent.high - extent.low) + 0.06 * longest};
    *ticks = (Ticks){step, round(range.low / step),
                     (int)floor((range.high - range.low - 0.07 * longest) / step) + 1};
    return range;
}

static bool add_axis(Mesh *mesh, const DrawnAxis *drawn, uint32_t place, const SolvedCuts *flat,
                     const double *corner, double tip, double stretch) {
    const int n = mesh->dimension;
    Vector point;
    vector_copy(point, corner, n);
    const uint32_t start = (uint32_t)mesh->point_count;
    TRY(add_dot(mesh, point, place, AXIS_START));
    for (int i = -1; i < drawn->ticks.count; i++) {
        point[drawn->axis] = (i < 0 ? tip : ticks_value(&drawn->ticks, i)) * stretch;
        move_into(flat, point, n);
        TRY(add_dot(mesh, point, place, i < 0 ? AXIS_TIP : (uint32_t)i));
    }
    return PUSH(&mesh->segments[LOOSE_EDGES], (Segment){.ends = {start, start + 1}});
}

bool guides_make_axes(Mesh *mesh, DrawnAxes *axes, const View *view, const Sections *sections) {
    const int n = view->dimension;
    const double *stretch = sections->items[0]->shape->stretch;
    SolvedCuts flat = {0};
    if (!view->has_ghost)
        solve_cuts(&flat, sections->items[0], n);
    Interval ranges[MAX_DIMENSION];
    double longest = 0;
    axes->count = 0;
    for (int axis = 0; axis < n; axis++) {
        if (is_taken(&flat, axis))
            continue;
        ranges[axes->count] = find_extent(view, sections, axis);
        longest =
            fmax(longest, (ranges[axes->count].high - ranges[axes->count].low) * stretch[axis]);
        axes->items[axes->count++].axis = axis;
    }
    Vector corner = {0};
    for (int i = 0; i < axes->count; i++) {
        const int axis = axes->items[i].axis;
        ranges[i] = choose_range(ranges[i], (longest > 0 ? longest : 1) / stretch[axis],
                                 &axes->items[i].ticks);
        corner[axis] = ranges[i].low * stretch[axis];
    }
    move_into(&flat, corner, n);
    mesh_reset(mesh, n, n);
    for (int i = 0; i < axes->count; i++)
        TRY(add_axis(mesh, &axes->items[i], (uint32_t)i, &flat, corner, ranges[i].high,
                     stretch[axes->items[i].axis]));
    identify(mesh);
    return true;
}

bool guides_make_marks(Mesh *mesh, const View *view, const Section *section) {
    mesh_reset(mesh, view->dimension, view->dimension);
    for (int i = 0; i < view->mark_count; i++) {
        Vector point;
        for (int axis = 0; axis < view->dimension; axis++)
            point[axis] = view->marks[i].place[axis] * section->shape->stretch[axis];
        if (view->has_ghost || section_holds_point(section, point))
            TRY(add_dot(mesh, point, (uint32_t)i, 0));
    }
    identify(mesh);
    return true;
}

bool guides_make_plane(Mesh *mesh, const Section *section) {
    const Shape *shape = section->shape;
    const Form *plane = &section->planes[0];
    Interval sides[2];
    for (int k = 0; k < 2; k++) {
        Form along = section->placement.rows[k];
        along.offset = 0;
        sides[k] = form_range(&along, lattice_cloud(&shape->lattice));
    }
    const double margin = 0.12 * shape->ball.radius;
    mesh_reset(mesh, 3, 3);
    for (uint32_t corner = 0, index = 0; corner < 4 && shape->lattice.vertex_count; corner++) {
        double point[3] = {0};
        vector_add_scaled(point, plane->slope, -plane->offset, 3);
        for (uint32_t k = 0; k < 2; k++)
            vector_add_scaled(point, section->placement.rows[k].slope,
                              (corner + 1 - k) & 2 ? sides[k].high + margin : sides[k].low - margin,
                              3);
        TRY(add_point(mesh, point, &index) &&
            PUSH(&mesh->segments[LOOSE_EDGES], (Segment){.ends = {corner, (corner + 1) % 4}}));
        if (corner >= 2)
            TRY(PUSH(&mesh->triangles,
                     (Triangle){{0, corner - 1, corner}, .face = FACE_LAYERS - 1}));
    }
    identify(mesh);
    return true;
}

bool guides_make_tabs(Mesh *mesh, const Shape *shape) {
    mesh_reset(mesh, 2, 2);
    for (uint32_t i = 0, index = 0; i < shape->lattice.traits.tabs.count / 2; i++) {
        const uint32_t corner = i % (TAB_SIZE / 2);
        TRY(add_point(mesh, shape->lattice.traits.tabs.items + 2 * (size_t)i, &index));
        if (corner >= 1)
            TRY(PUSH(&mesh->segments[LOOSE_EDGES], (Segment){.ends = {i - 1, i}}));
        if (corner >= 2)
            TRY(PUSH(&mesh->triangles, (Triangle){{i - corner, i - 1, i}, .face = 0}));
    }
    identify(mesh);
    return true;
}
