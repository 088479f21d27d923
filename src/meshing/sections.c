#include "meshing/sections.h"

#include "convex/extent.h"
#include "meshing/mesher.h"

/* In more dimensions than this, the extent of a section is climbed to, and not read off its mesh.
 */
enum { MOST_MESHED_FOR_RANGE = 3 };

typedef struct {
    Definition definition;
    Equations equations;
    Region box;
    Ball ball; /* about the middle of the box; it holds a bounded surface */
    bool is_bounded, is_box_given;
    Implicit fineness; /* of a section's own grid */
    Vector cell;
} ImplicitShape;

/* The equations on the flat of some cuts, and a grid there that covers the box. */
typedef struct {
    Affine placement;
    Equations equations;
    Grid grid;
    bool is_outside;
} Substituted;

static bool lay_grid(const ImplicitShape *shape, Planes planes, const Flat *flat, Substituted *cut,
                     Error *error) {
    const int n = shape->equations.dimension;
    Simplex *simplex = region_search(&shape->box, planes, NULL, error);
    bool ok = simplex != NULL;
    cut->grid = (Grid){.equations = &cut->equations, .dimension = flat->axes.count};
    for (int i = 0; ok && i < flat->axes.count; i++) {
        Form along = {.offset = -vector_dot(flat->axes.rows[i], flat->origin, n)};
        vector_copy(along.slope, flat->axes.rows[i], n);
        Interval *range = &cut->grid.ranges[i];
        ok = simplex_find_range(simplex, &along, n, range, NULL, error);
        double cell = 0;
        for (int axis = 0; axis < n; axis++)
            cell = hypot(cell, along.slope[axis] * shape->cell[axis]);
        const double reach = shape->is_bounded ? 1.1 * shape->ball.radius + cell : INFINITY;
        *range = (Interval){fmax(range->low, -reach), fmin(range->high, reach)};
        cut->is_outside |= !(range->high - range->low > 1e-6 * cell);
        cut->grid.cells[i] =
            cut->is_outside ? 1 : (uint32_t)ceil((range->high - range->low) / cell - 1e-6);
    }
    simplex_free(simplex);
    return ok;
}

/* Where the grid is oblique it reaches out of the box, and the equations are left undefined there.
 */
static bool keep_to_box(const ImplicitShape *shape, Substituted *cut) {
    const int n = shape->equations.dimension;
    for (size_t side = 0; side < 2 * (size_t)n; side++) {
        const double *row = region_row(&shape->box, &shape->box.inequalities, side);
        Form excess = affine_along(&cut->placement, row);
        excess.offset -= row[n] + 1e-9 * shape->cell[side / 2];
        if (form_range_over_box(&excess, cut->grid.ranges, cut->grid.dimension).high > 0)
            TRY(PUSH(&cut->equations.limits, excess));
    }
    return true;
}

static bool substitute(const ImplicitShape *shape, Planes planes, Substituted *cut, Error *error) {
    Flat flat;
    flat_begin(&flat, shape->ball.center, shape->equations.dimension);
    for (int i = 0; i < planes.count; i++)
        flat_narrow(&flat, planes.items[i].slope, -planes.items[i].offset);
    flat_finish(&flat);
    cut->placement = flat_placement(&flat);
    cut->is_outside = flat.axes.count < shape->equations.count;
    return equations_substitute(&cut->equations, &shape->equations, &cut->placement) &&
           lay_grid(shape, planes, &flat, cut, error) &&
           (cut->is_outside || shape->is_bounded || keep_to_box(shape, cut));
}

static bool mesh_section(Substituted *cut, Lattice *section, Error *error) {
    Lattice mesh = {.dimension = cut->grid.dimension};
    const bool ok = (cut->is_outside || (grid_prepare(&cut->grid, error) &&
                                         mesh_grid(&mesh, &cut->grid, NULL, error))) &&
                    lattice_transform(section, &mesh, &cut->placement);
    lattice_free(&mesh);
    return ok;
}

/* `is_bounded` becomes whether it was found and is bounded. Otherwise it is left alone. */
static bool mesh_in_own_box(const ImplicitShape *shape, const Affine *placement, Lattice *section,
                            bool *is_bounded, Error *error) {
    const int k = placement->inputs;
    *is_bounded = false;
    if (shape->is_box_given || k < shape->equations.count)
        return true;
    ImplicitMaker job = {.implicit = &shape->fineness, .error = error};
    Lattice mesh = {.dimension = k};
    bool ok =
        equations_substitute(&job.equations, &shape->equations, placement) && fitting_survey(&job);
    *is_bounded = ok && job.zeros.points.count && !job.zeros.is_unbounded;
    if (*is_bounded) {
        /* A cut at an extreme leaves a speck, whose size is only the error of that extreme. */
        const Ball ball = box_ball(job.zeros.bounds, k);
        const bool is_speck = k > shape->equations.count && ball.radius < 1e-4 * shape->ball.radius;
        ok = (is_speck ? lattice_add_vertex(&mesh, ball.center) : fitting_mesh(&job, &mesh)) &&
             lattice_transform(section, &mesh, placement);
    }
    lattice_free(&mesh);
    fitting_free(&job);
    return ok;
}

static bool mesh_either_way(const ImplicitShape *shape, Substituted *cut, Lattice *section,
                            Error *error) {
    bool is_bounded = false;
    return mesh_in_own_box(shape, &cut->placement, section, &is_bounded, error) &&
           (is_bounded || mesh_section(cut, section, error));
}

static void substituted_free(Substituted *cut) {
    equations_free(&cut->equations);
    grid_free(&cut->grid);
}

static bool cut_shape(const Definition *definition, Planes planes, CutResult *result,
                      Error *error) {
    const ImplicitShape *shape = (const ImplicitShape *)definition;
    Substituted cut = {0};
    const bool ok = substitute(shape, planes, &cut, error) &&
                    mesh_either_way(shape, &cut, &result->lattice, error);
    substituted_free(&cut);
    return ok;
}

static bool find_range(const Definition *definition, Planes planes, const Form *form,
                       Interval *range, Error *error) {
    Substituted cut = {0};
    const ImplicitShape *shape = (const ImplicitShape *)definition;
    Lattice section = {0};
    bool ok = substitute(shape, planes, &cut, error);
    if (ok && !cut.is_outside && cut.grid.dimension > MOST_MESHED_FOR_RANGE) {
        Form own = affine_along(&cut.placement, form->slope);
        own.offset += form->offset;
        /* In many dimensions the survey falls short of the extremes. */
        for (int i = 0; i < cut.grid.dimension && shape->is_bounded; i++) {
            Interval *side = &cut.grid.ranges[i];
            *side =
                (Interval){1.5 * side->low - 0.5 * side->high, 1.5 * side->high - 0.5 * side->low};
        }
        *range = zeros_find_range(&cut.equations, cut.grid.ranges, &own);
    } else {
        ok = ok && mesh_either_way(shape, &cut, &section, error);
        *range = form_range(form, lattice_cloud(&section));
    }
    substituted_free(&cut);
    lattice_free(&section);
    return ok;
}

static void free_shape(Definition *definition) {
    ImplicitShape *shape = (ImplicitShape *)definition;
    equations_free(&shape->equations);
    region_free(&shape->box);
    free(shape);
}

static Ball find_ball(const Grid *grid, const Zeros *zeros, bool is_bounded) {
    const int n = grid->dimension;
    Ball ball = box_ball(grid->ranges, n);
    /* That through the corners of the box would be far larger than any of its sections. */
    ball.radius *= is_bounded ? 0 : sqrt(fmin(3.0 / n, 1));
    for (size_t at = 0; is_bounded && at < zeros->points.count; at += (size_t)n)
        ball.radius = fmax(ball.radius, vector_distance(zeros->points.items + at, ball.center, n));
    return ball;
}

Definition *implicit_define(ImplicitMaker *job, MeshOutline *outline) {
    const Grid *grid = &job->grid;
    const Zeros *zeros = &job->zeros;
    const int n = grid->dimension;
    ImplicitShape *shape = calloc(1, sizeof *shape);
    if (!shape)
        return NULL;
    shape->definition = (Definition){cut_shape, find_range, free_shape};
    shape->is_bounded = zeros->points.count && !zeros->is_unbounded;
    shape->is_box_given = job->implicit->box.count;
    shape->fineness = (Implicit){.is_grid_given = job->implicit->is_grid_given,
                                 .grid_count = 1,
                                 .grid = {job->implicit->grid[0]}};
    shape->ball = find_ball(grid, zeros, shape->is_bounded);
    *outline = (MeshOutline){.rank = n - job->equations.count, .ball = shape->ball};
    SWAP(Equations, shape->equations, job->equations);
    Walls walls = {.sides = UINT64_MAX};
    for (int axis = 0; axis < n; axis++) {
        outline->box[axis] = walls.box[axis] = grid->ranges[axis];
        shape->cell[axis] = (grid->ranges[axis].high - grid->ranges[axis].low) / grid->cells[axis];
        outline->cell += shape->cell[axis] / n;
    }
    shape->box.dimension = n;
    if (region_narrow(&shape->box, (Planes){0}, &walls))
        return &shape->definition;
    free_shape(&shape->definition);
    return NULL;
}
