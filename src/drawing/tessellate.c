#include "drawing/tessellate.h"

#include "drawing/color.h"
#include "drawing/seams.h"
#include "geometry/fill.h"

struct Tessellator {
    Mesh mesh;
    Cells cells;
    Fill fill;
    Descent descent;
    Indices points; /* for each vertex of the section */
    Bytes used[2];  /* the vertices that an edge holds, and the edges that a face holds */
};

typedef struct {
    Tessellator *tessellator;
    const MeshRecipe *recipe;
    const CrossSection *section;
    const Lattice *lattice;
    uint32_t cell; /* the one being shrunk, or NO_INDEX */
    Vector center;
} Job;

Tessellator *tessellator_create(void) {
    return calloc(1, sizeof(Tessellator));
}

void tessellator_free(Tessellator *tessellator) {
    if (!tessellator)
        return;
    mesh_free(&tessellator->mesh);
    cells_free(&tessellator->cells);
    fill_free(&tessellator->fill);
    descent_free(&tessellator->descent);
    RELEASE(&tessellator->points);
    RELEASE(&tessellator->used[0]);
    RELEASE(&tessellator->used[1]);
    free(tessellator);
}

static uint32_t owner(const Job *job, int rank, uint32_t element) {
    const Cells *cells = &job->tessellator->cells;
    if (!job->recipe->uses_cells || rank > cells->rank)
        return NO_INDEX;
    const uint32_t own = cells->owners[rank].items[element];
    if (own == LOOSE)
        return NO_INDEX;
    return own == HIDDEN || job->cell == NO_INDEX ? own : job->cell;
}

/* `number` becomes the cell's index in the whole shape, which holds still during a sweep. */
static PackedColor element_color(const Job *job, int rank, uint32_t element, uint32_t *number) {
    const MeshRecipe *recipe = job->recipe;
    const Shape *shape = job->section->shape;
    const Cells *cells = &job->tessellator->cells;
    const uint32_t cell = owner(job, rank, element),
                   origin = cells_origin(cells, job->section, cell);
    *number = cell != NO_INDEX ? cell : 0;
    if (origin != NO_INDEX)
        *number = origin;
    if (recipe->color_by == BY_CELL)
        return palette_color(origin < shape->tints.count ? shape->tints.items[origin] : *number,
                             recipe->light_palette);
    if (recipe->color_by == BY_TYPE)
        return palette_color(origin == NO_INDEX ? 0 : shape->types.type_of.items[origin],
                             recipe->light_palette);
    if (recipe->color_by != BY_FILE)
        return recipe->color;
    const PackedColor own = lattice_color(job->lattice, rank, element);
    const PackedColor inherited =
        cell == NO_INDEX ? 0 : lattice_color(job->lattice, cells->rank, cell);
    if (own)
        return own;
    return inherited ? inherited : recipe->color;
}

static bool add_point(Mesh *mesh, const Lattice *lattice, uint32_t vertex) {
    double *point = mesh_add_point(mesh);
    TRY(point);
    vector_copy(point, lattice_vertex(lattice, vertex), mesh->dimension);
    if (mesh->stride > mesh->dimension)
        vector_copy(point + mesh->dimension, lattice->paint.items + (size_t)vertex * PAINT_SIZE,
                    PAINT_SIZE);
    return true;
}

static bool add_segment(const Job *job, SegmentKind kind, int rank, uint32_t element,
                        const uint32_t vertices[2]) {
    const uint32_t *points = job->tessellator->points.items;
    Segment segment = {.ends = {points[vertices[0]], points[vertices[1]]},
                       .source = {(uint16_t)rank, false, element}};
    segment.color = element_color(job, rank, element, &segment.cell);
    return PUSH(&job->tessellator->mesh.segments[kind], segment);
}

static bool add_vertex(const Job *job, uint32_t vertex) {
    Tessellator *tessellator = job->tessellator;
    Mesh *mesh = &tessellator->mesh;
    tessellator->points.items[vertex] = (uint32_t)mesh->point_count;
    TRY(add_point(mesh, job->lattice, vertex));
    if (job->cell != NO_INDEX) {
        double *point = mesh->points.items + mesh->points.count - mesh->stride;
        vector_mix(point, job->center, point, job->recipe->shrink, mesh->dimension);
    }
    return add_segment(job, tessellator->used[0].items[vertex] ? EDGE_VERTICES : LOOSE_VERTICES, 0,
                       vertex, (uint32_t[]){vertex, vertex});
}

static bool add_loop_centers(const Job *job) {
    Tessellator *tessellator = job->tessellator;
    Mesh *mesh = &tessellator->mesh;
    for (size_t i = 0; i < sets_count(&tessellator->fill.loops.loops); i++) {
        const Span loop = sets_get(&tessellator->fill.loops.loops, i);
        double *center = mesh_add_point(mesh);
        TRY(center);
        vector_copy(center, mesh_point(mesh, tessellator->points.items[loop.items[0]]),
                    mesh->stride);
        for (size_t k = 1; k < loop.count; k++)
            vector_mix(center, center, mesh_point(mesh, tessellator->points.items[loop.items[k]]),
                       1 / (double)(k + 1), mesh->stride);
    }
    return true;
}

/* For the face that has just been filled, whose triangles begin at `first`. */
static bool add_polygons(const Job *job, uint32_t first) {
    Tessellator *tessellator = job->tessellator;
    Mesh *mesh = &tessellator->mesh;
    const Sets *loops = &tessellator->fill.loops.loops;
    if (!tessellator->fill.is_fanned) {
        for (uint32_t i = first; i < mesh->triangles.count; i++)
            TRY(sets_add(&mesh->polygons, (Span){mesh->triangles.items[i].corners, 3}) &&
                PUSH(&mesh->polygon_triangles, i));
        return true;
    }
    for (size_t i = 0; i < sets_count(loops); i++) {
        const Span loop = sets_get(loops, i);
        if (loop.count < 3)
            continue;
        for (size_t k = 0; k < loop.count; k++)
            TRY(PUSH(&mesh->polygons.members, tessellator->points.items[loop.items[k]]));
        TRY(sets_close(&mesh->polygons) && PUSH(&mesh->polygon_triangles, first));
    }
    return true;
}

static bool add_face(const Job *job, uint32_t face) {
    Tessellator *tessellator = job->tessellator;
    Mesh *mesh = &tessellator->mesh;
    const Fill *fill = &tessellator->fill;
    const uint32_t first_center = (uint32_t)mesh->point_count,
                   first_triangle = (uint32_t)mesh->triangles.count;
    TRY(fill_face(&tessellator->fill, job->lattice, face));
    if (fill->crosses && fill->watertight)
        TRY(add_loop_centers(job));
    Triangle triangle = {.face = face};
    triangle.color = element_color(job, 2, face, &triangle.cell);
    for (size_t i = 0; i < fill->corners.count; i++) {
        const FillCorner corner = fill->corners.items[i];
        uint32_t *point = &triangle.corners[i % 3];
        *point = corner.to == LOOP_CENTER ? first_center + corner.from
                                          : tessellator->points.items[corner.from];
        if (corner.t != 0)
            TRY(mesh_add_between(mesh, *point, tessellator->points.items[corner.to], corner.t,
                                 point));
        if (i % 3 == 2)
            TRY(PUSH(&mesh->triangles, triangle));
    }
    if (job->recipe->has_polygons)
        TRY(add_polygons(job, first_triangle));
    return true;
}

static bool add_element(const Job *job, int rank, uint32_t element) {
    if (owner(job, rank, element) == HIDDEN)
        return true;
    if (rank == 1)
        return add_segment(job, job->tessellator->used[1].items[element] ? FACE_EDGES : LOOSE_EDGES,
                           1, element, lattice_facets(job->lattice, 1, element).items);
    return rank == 0 ? add_vertex(job, element) : add_face(job, element);
}

static bool add_shrunk_cell(Job *job, int top) {
    Descent *descent = &job->tessellator->descent;
    const int cell_rank = job->tessellator->cells.rank;
    TRY(lattice_center(job->lattice, cell_rank, job->cell, descent, job->center));
    for (int rank = 0; rank <= MIN(top, cell_rank); rank++) {
        TRY(lattice_descend(job->lattice, cell_rank, job->cell, rank, descent));
        for (size_t i = 0; i < descent->found.count; i++)
            TRY(add_element(job, rank, descent->found.items[i]));
    }
    return true;
}

static bool add_section(Job *job) {
    Tessellator *tessellator = job->tessellator;
    const int top = job->recipe->has_faces ? 2 : 1;
    TRY(RESIZE(&tessellator->points, job->lattice->vertex_count));
    for (int rank = 0; rank < 2; rank++) {
        const Indices *held = &job->lattice->ranks[rank + 1].members;
        TRY(FILL(&tessellator->used[rank], lattice_count(job->lattice, rank), 0));
        for (size_t i = 0; i < held->count && rank < top; i++)
            tessellator->used[rank].items[held->items[i]] = true;
    }
    const Indices *cells = &tessellator->cells.owners[tessellator->cells.rank];
    if (job->recipe->uses_cells && job->recipe->shrink < 1 && cells->count) {
        for (job->cell = 0; job->cell < cells->count; job->cell++)
            if (cells->items[job->cell] != HIDDEN)
                TRY(add_shrunk_cell(job, top));
        return true;
    }
    for (int rank = 0; rank <= top; rank++)
        for (uint32_t element = 0; element < lattice_count(job->lattice, rank); element++)
            TRY(add_element(job, rank, element));
    return true;
}

static bool add_ghost(Mesh *mesh, const Lattice *whole) {
    const uint32_t first = (uint32_t)mesh->point_count;
    for (uint32_t vertex = 0; vertex < whole->vertex_count; vertex++)
        TRY(add_point(mesh, whole, vertex));
    for (uint32_t edge = 0; edge < lattice_count(whole, 1); edge++) {
        const uint32_t *ends = lattice_facets(whole, 1, edge).items;
        TRY(PUSH(&mesh->segments[GHOST_EDGES],
                 (Segment){.ends = {first + ends[0], first + ends[1]}, .source = {1, true, edge}}));
    }
    return true;
}

static bool make_mesh(Tessellator *tessellator, const CrossSection *section,
                      const MeshRecipe *recipe) {
    const Lattice *whole = &section->shape->lattice;
    Mesh *mesh = &tessellator->mesh;
    mesh_reset(mesh, whole->dimension, whole->dimension + (whole->paint.count ? PAINT_SIZE : 0));
    tessellator->fill.watertight = recipe->is_watertight;
    if (recipe->uses_cells)
        TRY(cells_sort_out(&tessellator->cells, section, &recipe->filter));
    TRY(add_section(&(Job){tessellator, recipe, section, section->lattice, .cell = NO_INDEX}));
    if (recipe->has_ghost)
        TRY(add_ghost(mesh, whole));
    if (recipe->has_seams)
        TRY(seams_add(mesh, &section->placement, section->shape->tolerance));
    return true;
}

const Mesh *tessellate(Tessellator *tessellator, const CrossSection *section,
                       const MeshRecipe *recipe) {
    uint64_t identity = hash_bytes(section->identity, recipe, sizeof *recipe) | 1;
    /* The points stay in the shape's frame, so otherwise a turn changes nothing. */
    if (recipe->has_seams || recipe->filter.has_eye)
        identity = hash_bytes(identity, &section->placement, sizeof section->placement) | 1;
    if (identity != tessellator->mesh.identity && !make_mesh(tessellator, section, recipe))
        return NULL;
    tessellator->mesh.identity = identity;
    return &tessellator->mesh;
}
