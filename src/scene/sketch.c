#include "scene/sketch.h"

#include "scene/color.h"
#include "scene/seams.h"

typedef struct {
    Sketch *sketch;
    const SketchRequest *request;
    const Pose *pose;
    const Lattice *section;
    uint32_t cell; /* the one being shrunk, or NO_INDEX */
    Vector center;
} Job;

void sketch_free(Sketch *sketch) {
    figure_free(&sketch->figure);
    cells_free(&sketch->cells);
    fill_free(&sketch->fill);
    descent_free(&sketch->descent);
    RELEASE(&sketch->points);
    RELEASE(&sketch->used[0]);
    RELEASE(&sketch->used[1]);
}

static uint32_t owner(const Job *job, int rank, uint32_t element) {
    const Cells *cells = &job->sketch->cells;
    if (!job->request->look->uses_cells || rank > cells->rank)
        return NO_INDEX;
    const uint32_t own = cells->owners[rank].items[element];
    return own == LOOSE ? NO_INDEX : own == HIDDEN || job->cell == NO_INDEX ? own : job->cell;
}

/* `number` becomes the cell's index in the whole shape, which holds still during a sweep. */
static PackedColor element_color(const Job *job, int rank, uint32_t element, uint32_t *number) {
    const Look *look = job->request->look;
    const Shape *shape = job->request->shape;
    const Cells *cells = &job->sketch->cells;
    const uint32_t cell = owner(job, rank, element),
                   origin = cells_origin(cells, shape, job->pose, cell);
    *number = origin != NO_INDEX ? origin : cell != NO_INDEX ? cell : 0;
    if (look->color_by == BY_CELL)
        return palette_color(origin < shape->tints.count ? shape->tints.items[origin] : *number,
                             look->light_palette);
    if (look->color_by == BY_TYPE)
        return palette_color(origin == NO_INDEX ? 0 : shape->types.type_of.items[origin],
                             look->light_palette);
    if (look->color_by != BY_FILE)
        return look->color;
    const PackedColor own = lattice_color(job->section, rank, element);
    const PackedColor inherited =
        cell == NO_INDEX ? 0 : lattice_color(job->section, cells->rank, cell);
    return own ? own : inherited ? inherited : look->color;
}

static bool add_point(Figure *figure, const Lattice *lattice, uint32_t vertex) {
    double *point = figure_add_point(figure);
    TRY(point);
    vector_copy(point, lattice_vertex(lattice, vertex), figure->dimension);
    if (figure->stride > figure->dimension)
        vector_copy(point + figure->dimension, lattice->paint.items + (size_t)vertex * PAINT_SIZE,
                    PAINT_SIZE);
    return true;
}

static bool add_segment(const Job *job, SegmentKind kind, int rank, uint32_t element,
                        const uint32_t vertices[2]) {
    const uint32_t *points = job->sketch->points.items;
    Segment segment = {.ends = {points[vertices[0]], points[vertices[1]]}};
    segment.color = element_color(job, rank, element, &segment.cell);
    return PUSH(&job->sketch->figure.segments[kind], segment);
}

static bool add_vertex(const Job *job, uint32_t vertex) {
    Sketch *sketch = job->sketch;
    Figure *figure = &sketch->figure;
    sketch->points.items[vertex] = (uint32_t)figure->point_count;
    TRY(add_point(figure, job->section, vertex));
    if (job->cell != NO_INDEX) {
        double *point = figure->points.items + figure->points.count - figure->stride;
        vector_mix(point, job->center, point, job->request->view->numbers[OPT_SHRINK],
                   figure->dimension);
    }
    return add_segment(job, sketch->used[0].items[vertex] ? EDGE_VERTICES : LOOSE_VERTICES, 0,
                       vertex, (uint32_t[]){vertex, vertex});
}

static bool add_loop_centers(const Job *job) {
    Sketch *sketch = job->sketch;
    Figure *figure = &sketch->figure;
    for (size_t i = 0; i < sets_count(&sketch->fill.loops.loops); i++) {
        const Span loop = sets_get(&sketch->fill.loops.loops, i);
        double *center = figure_add_point(figure);
        TRY(center);
        vector_copy(center, figure_point(figure, sketch->points.items[loop.items[0]]),
                    figure->stride);
        for (size_t k = 1; k < loop.count; k++)
            vector_mix(center, center, figure_point(figure, sketch->points.items[loop.items[k]]),
                       1 / (double)(k + 1), figure->stride);
    }
    return true;
}

static bool add_face(const Job *job, uint32_t face) {
    Sketch *sketch = job->sketch;
    Figure *figure = &sketch->figure;
    const Fill *fill = &sketch->fill;
    const uint32_t first_center = (uint32_t)figure->point_count;
    TRY(fill_face(&sketch->fill, job->section, face) &&
        (!(fill->crosses && fill->watertight) || add_loop_centers(job)));
    Triangle triangle = {.face = face};
    triangle.color = element_color(job, 2, face, &triangle.cell);
    for (size_t i = 0; i < fill->corners.count; i++) {
        const FillCorner corner = fill->corners.items[i];
        uint32_t *point = &triangle.corners[i % 3];
        *point = corner.to == LOOP_CENTER ? first_center + corner.from
                                          : sketch->points.items[corner.from];
        TRY(corner.t == 0 ||
            figure_add_between(figure, *point, sketch->points.items[corner.to], corner.t, point));
        TRY(i % 3 < 2 || PUSH(&figure->triangles, triangle));
    }
    return true;
}

static bool add_element(const Job *job, int rank, uint32_t element) {
    if (owner(job, rank, element) == HIDDEN)
        return true;
    if (rank == 1)
        return add_segment(job, job->sketch->used[1].items[element] ? FACE_EDGES : LOOSE_EDGES, 1,
                           element, lattice_facets(job->section, 1, element).items);
    return rank == 0 ? add_vertex(job, element) : add_face(job, element);
}

static bool add_shrunk_cell(Job *job, int top) {
    Descent *descent = &job->sketch->descent;
    const int cell_rank = job->sketch->cells.rank;
    TRY(lattice_center(job->section, cell_rank, job->cell, descent, job->center));
    for (int rank = 0; rank <= MIN(top, cell_rank); rank++) {
        TRY(lattice_descend(job->section, cell_rank, job->cell, rank, descent));
        for (size_t i = 0; i < descent->found.count; i++)
            TRY(add_element(job, rank, descent->found.items[i]));
    }
    return true;
}

static bool add_section(Job *job) {
    Sketch *sketch = job->sketch;
    const int top = job->request->faces ? 2 : 1;
    TRY(RESIZE(&sketch->points, job->section->vertex_count));
    for (int rank = 0; rank < 2; rank++) {
        const Indices *held = &job->section->ranks[rank + 1].members;
        TRY(FILL(&sketch->used[rank], lattice_count(job->section, rank), 0));
        for (size_t i = 0; i < held->count && rank < top; i++)
            sketch->used[rank].items[held->items[i]] = true;
    }
    const Indices *cells = &sketch->cells.owners[sketch->cells.rank];
    if (job->request->look->uses_cells && job->request->view->numbers[OPT_SHRINK] < 1 &&
        cells->count) {
        for (job->cell = 0; job->cell < cells->count; job->cell++)
            TRY(cells->items[job->cell] == HIDDEN || add_shrunk_cell(job, top));
        return true;
    }
    for (int rank = 0; rank <= top; rank++)
        for (uint32_t element = 0; element < lattice_count(job->section, rank); element++)
            TRY(add_element(job, rank, element));
    return true;
}

static bool add_ghost(Figure *figure, const Lattice *whole) {
    const uint32_t first = (uint32_t)figure->point_count;
    for (uint32_t vertex = 0; vertex < whole->vertex_count; vertex++)
        TRY(add_point(figure, whole, vertex));
    for (size_t edge = 0; edge < lattice_count(whole, 1); edge++) {
        const uint32_t *ends = lattice_facets(whole, 1, edge).items;
        TRY(PUSH(&figure->segments[GHOST_EDGES],
                 (Segment){.ends = {first + ends[0], first + ends[1]}}));
    }
    return true;
}

/* 0 if the figure changes with the turns or the cameras. */
static uint64_t recipe_of(const SketchRequest *request) {
    const View *view = request->view;
    const Look *look = request->look;
    if (view->cut_count || view->cull || view->cameras[3].projection == SCHLEGEL)
        return 0;
    const uint64_t parts[] = {
        request->shape->serial,
        request->faces,
        request->watertight,
        look->seams,
        look->uses_cells,
        look->color_by,
        look->color,
        look->light_palette,
        view->hidden_types,
        (uint64_t)(view->numbers[OPT_SHRINK] * 1e18),
    };
    uint64_t hash = 0;
    for (size_t i = 0; i < LENGTH(parts); i++)
        hash = hash_mix(hash + i, parts[i]);
    return hash | 1;
}

bool sketch_update(Sketch *sketch, Pose *pose, const SketchRequest *request, Error *error) {
    const uint64_t recipe = recipe_of(request);
    if (recipe && recipe == sketch->recipe)
        return true;
    sketch->recipe = 0;
    const Lattice *whole = &request->shape->lattice;
    figure_reset(&sketch->figure, whole->dimension,
                 whole->dimension + (whole->paint.count ? PAINT_SIZE : 0));
    sketch->fill.watertight = request->watertight;
    TRY(!request->look->uses_cells ||
        cells_sort_out(&sketch->cells, request->shape, request->view, pose, request->eye, error));
    Job job = {.sketch = sketch,
               .request = request,
               .pose = pose,
               .section = pose->section,
               .cell = NO_INDEX};
    TRY(add_section(&job) && (!request->look->ghost || add_ghost(&sketch->figure, whole)));
    TRY(!(request->faces && request->look->seams) ||
        seams_add(&sketch->figure, &pose->placement, request->shape->tolerance));
    sketch->recipe = recipe;
    return true;
}
