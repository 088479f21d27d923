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
    bool is_bounded;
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

static void substituted_free(Substituted *cut) {
    equations_free(&cut->equations);
    grid_free(&cut->grid);
}

static bool cut_shape(const Definition *definition, Planes planes, CutResult *result,
                      Error *error) {
    Substituted cut = {0};
    const bool ok = substitute((const ImplicitShape *)definition, planes, &cut, error) &&
                    mesh_section(&cut, &result->lattice, error);
    substituted_free(&cut);
    return ok;
}

static bool find_range(const Definition *definition, Planes planes, const Form *form,
                       Interval *range, Error *error) {
    Substituted cut = {0};
    Lattice section = {0};
    bool ok = substitute((const ImplicitShape *)definition, planes, &cut, error);
    if (ok && !cut.is_outside && cut.grid.dimension > MOST_MESHED_FOR_RANGE) {
        Form own = affine_along(&cut.placement, form->slope);
        own.offset += form->offset;
        *range = zeros_find_range(&cut.equations, cut.grid.ranges, &own);
    } else {
        ok = ok && mesh_section(&cut, &section, error);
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

Definition *implicit_define(Equations *equations, const Grid *grid, const Zeros *zeros,
                            MeshOutline *outline) {
    const int n = grid->dimension;
    ImplicitShape *shape = calloc(1, sizeof *shape);
    if (!shape)
        return NULL;
    shape->definition = (Definition){cut_shape, find_range, free_shape};
    shape->is_bounded = zeros->points.count && !zeros->is_unbounded;
    shape->ball = find_ball(grid, zeros, shape->is_bounded);
    *outline = (MeshOutline){.rank = n - equations->count, .ball = shape->ball};
    SWAP(Equations, shape->equations, *equations);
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
