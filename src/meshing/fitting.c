#include "meshing/fitting.h"

#include "meshing/mesher.h"
#include "meshing/pieces.h"

/* Half the side of the box that suits the many surfaces of about unit size. */
static const double USUAL_REACH = 1.1;

enum { MOST_CHOSEN_POINTS = 1000000, COMPLEX_CELLS = 31 };

/* Two digits of the side are enough, and read well in a message. */
static Interval widen(Interval range, double margin) {
    const double unit = pow(10, floor(log10(range.high - range.low + 2 * margin)) - 2);
    return (Interval){floor((range.low - margin) / unit) * unit,
                      ceil((range.high + margin) / unit) * unit};
}

static void choose_box(const Zeros *zeros, int dimension, Box *box) {
    *box = (Box){1, {{-USUAL_REACH, USUAL_REACH}}};
    if (zeros->is_unbounded && zeros->nearest > 0.95 * USUAL_REACH)
        box->ranges[0] = widen((Interval){0}, 2 * zeros->nearest);
    if (zeros->is_unbounded || !zeros->points.count)
        return;
    double longest = 0, farthest = 0;
    for (int axis = 0; axis < dimension; axis++) {
        longest = fmax(longest, zeros->bounds[axis].high - zeros->bounds[axis].low);
        farthest = fmax(farthest, fmax(-zeros->bounds[axis].low, zeros->bounds[axis].high));
    }
    const bool is_point = longest <= 1e-9 * (farthest + 1e-3);
    if (farthest < USUAL_REACH && (is_point || longest > USUAL_REACH / 2))
        return;
    longest = is_point ? 1 : longest;
    box->count = dimension;
    for (int axis = 0; axis < dimension; axis++) {
        const double side = zeros->bounds[axis].high - zeros->bounds[axis].low;
        box->ranges[axis] =
            widen(zeros->bounds[axis], side > 1e-7 * longest ? side / 16 : longest / 2);
    }
}

/* Marks the walls of the box, two for each axis, on which the border of the mesh lies. */
static bool find_walls_met(const Lattice *mesh, const Grid *grid, uint64_t *walls) {
    const int rank = lattice_rank(mesh);
    *walls = 0;
    if (rank < 1)
        return true;
    Bytes is_border = {0};
    Descent descent = {0};
    bool ok = FILL(&is_border, lattice_count(mesh, rank - 1), 0);
    for (size_t i = 0; ok && i < mesh->ranks[rank].members.count; i++)
        is_border.items[mesh->ranks[rank].members.items[i]] ^= true;
    for (uint32_t element = 0; ok && element < is_border.count; element++) {
        Vector center;
        if (!is_border.items[element] ||
            !(ok = lattice_center(mesh, rank - 1, element, &descent, center)))
            continue;
        for (int axis = 0; axis < grid->dimension; axis++) {
            const Interval range = grid->ranges[axis];
            const double slack = 1e-9 * (range.high - range.low);
            *walls |= (uint64_t)(center[axis] < range.low + slack) << 2 * axis;
            *walls |= (uint64_t)(center[axis] > range.high - slack) << (2 * axis + 1);
        }
    }
    RELEASE(&is_border);
    descent_free(&descent);
    return ok;
}

static void move_walls(Box *box, const Grid *grid, uint64_t walls) {
    box->count = grid->dimension;
    for (int axis = 0; axis < grid->dimension; axis++) {
        Interval range = grid->ranges[axis];
        const double step = (range.high - range.low) / 4;
        range.low -= walls >> 2 * axis & 1 ? step : 0;
        range.high += walls >> (2 * axis + 1) & 1 ? step : 0;
        box->ranges[axis] = widen(range, 0);
    }
}

/* Unless the grid is given, adds cells along the axes that need them, as far as time allows. */
static void refine_grid(ImplicitMaker *job) {
    Grid *grid = &job->grid;
    for (;;) {
        Vector cell;
        double points = 1;
        for (int axis = 0; axis < grid->dimension; axis++) {
            cell[axis] = (grid->ranges[axis].high - grid->ranges[axis].low) / grid->cells[axis];
            points *= grid->cells[axis] + 1;
        }
        if (job->is_cut_first)
            points = pow(points, 1 - (double)job->implicit->cut_count / grid->dimension);
        int axis = 0;
        double missed = zeros_share_missed(&job->zeros, &job->equations, cell, &axis);
        job->is_too_thin = missed > 0.5;
        /* A surface that needed a box of its own gets cells to spare. */
        vector_scale(cell, 2, grid->dimension);
        if (job->box.count > 1)
            missed = zeros_share_missed(&job->zeros, &job->equations, cell, &axis);
        if (missed < 0.2 || job->implicit->is_grid_given || points > MOST_CHOSEN_POINTS)
            return;
        grid->cells[axis] += 2 * (grid->cells[axis] / 8);
    }
}

bool fitting_lay_grid(ImplicitMaker *job) {
    const int n = job->equations.dimension;
    grid_free(&job->grid);
    job->grid = (Grid){.equations = &job->equations, .dimension = n};
    for (int axis = 0; axis < n; axis++) {
        TRY(box_range(&job->box, axis, n, &job->grid.ranges[axis], job->error));
        job->grid.cells[axis] = job->implicit->grid[job->implicit->grid_count == 1 ? 0 : axis];
        if (job->implicit->is_complex && !job->implicit->is_grid_given)
            job->grid.cells[axis] = COMPLEX_CELLS;
    }
    if (!job->zeros.is_unbounded)
        refine_grid(job);
    return true;
}

bool fitting_mesh_box(ImplicitMaker *job, Lattice *mesh) {
    return fitting_lay_grid(job) && grid_prepare(&job->grid, job->error) &&
           mesh_grid(mesh, &job->grid, job->observer, job->error) &&
           find_walls_met(mesh, &job->grid, &job->walls_met);
}

static bool mend_pieces(ImplicitMaker *job, Lattice *mesh) {
    const int n = job->equations.dimension;
    Doubles seeds = {0};
    bool is_mended = false;
    const bool ok =
        zeros_search_widely(&job->equations, &seeds) &&
        APPEND(&seeds, job->zeros.points.items, job->zeros.points.count) &&
        mesh_mend_pieces(mesh, &job->grid, (Cloud){seeds.items, seeds.count / (size_t)n, n, n},
                         job->implicit->grid[0], &is_mended, job->error);
    job->is_too_thin &= !is_mended;
    RELEASE(&seeds);
    return ok;
}

bool fitting_mesh(ImplicitMaker *job, Lattice *mesh) {
    const bool is_bounded = job->zeros.points.count && !job->zeros.is_unbounded;
    TRY(fitting_mesh_box(job, mesh));
    /* The survey may have missed the tip of a long arm. */
    for (int i = 0; is_bounded && job->walls_met && i < MOST_ENLARGEMENTS; i++) {
        move_walls(&job->box, &job->grid, job->walls_met);
        TRY(fitting_mesh_box(job, mesh));
    }
    return !is_bounded || mend_pieces(job, mesh);
}

bool fitting_survey(ImplicitMaker *job) {
    TRY(zeros_survey(&job->zeros, &job->equations));
    choose_box(&job->zeros, job->equations.dimension, &job->box);
    return true;
}

void fitting_free(ImplicitMaker *job) {
    zeros_free(&job->zeros);
    equations_free(&job->equations);
    grid_free(&job->grid);
}
