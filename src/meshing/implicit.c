/* Chooses the box to mesh, and checks that the mesh stays within it. */
#include "meshing/implicit.h"

#include "meshing/mesher.h"
#include "meshing/pieces.h"
#include "meshing/riemann.h"
#include "meshing/sections.h"
#include "meshing/zeros.h"
#include "values/moving.h"

#include <assert.h>

/* Half the side of the box that suits the many surfaces of about unit size. */
static const double USUAL_REACH = 1.1, COMPLEX_REACH = 2;

enum { MOST_ENLARGEMENTS = 4, MOST_CHOSEN_POINTS = 1000000, COMPLEX_CELLS = 31 };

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

typedef struct {
    const Implicit *implicit;
    Equations equations;
    Zeros zeros; /* surveyed only if no box is given */
    Box box;
    Grid grid;
    bool is_too_thin, is_cut_first;
    uint64_t walls_met;
    const Observer *observer;
    Error *error;
} ImplicitMaker;

static bool add_equation(ImplicitMaker *job, const char *written) {
    const bool is_complex = job->implicit->is_complex;
    Text text = {0};
    const bool ok = numbers_fix(&text, slice_of(written), job->implicit->clock, (Axes){0}) &&
                    (is_complex ? equations_set_complex
                                : equations_add)(&job->equations, text_string(&text), job->error);
    text_free(&text);
    return ok || FAIL_WITHIN(job->error, is_complex ? "--complex" : "--implicit");
}

static bool read_equations(ImplicitMaker *job) {
    for (const char *const *text = job->implicit->equations; *text; text++)
        TRY(add_equation(job, *text));
    const int n = job->equations.dimension, count = job->equations.count;
    if (count > n)
        return FAIL_USAGE(job->error,
                          "--implicit: %d equations need at least as many unknowns out of x, y, z, "
                          "w, v, u or x1, x2..., and name %d",
                          count, n);
    if (job->implicit->grid_count != 1 && job->implicit->grid_count != n)
        return FAIL_USAGE(job->error,
                          "--grid needs one number, or one for each of the %d axes, and has %d", n,
                          job->implicit->grid_count);
    return true;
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

static bool lay_grid(ImplicitMaker *job) {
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

static bool mesh_box(ImplicitMaker *job, Lattice *mesh) {
    return lay_grid(job) && grid_prepare(&job->grid, job->error) &&
           mesh_grid(mesh, &job->grid, job->observer, job->error) &&
           find_walls_met(mesh, &job->grid, &job->walls_met);
}

static bool report(const ImplicitMaker *job, const Lattice *mesh) {
    Text box = {0};
    box_describe(&job->box, &box);
    if (box.failed) {
        text_free(&box);
        return false;
    }
    const bool is_refused =
        !mesh->vertex_count && !job->implicit->may_be_empty && !job->is_cut_first;
    if (is_refused && !job->implicit->box.count && !job->zeros.points.count)
        error_set(job->error, false,
                  "no zero was found at which the sign changes; if you know of one, give a --box "
                  "around it");
    else if (is_refused)
        error_set(job->error, false,
                  "no zero was found in --box %s: %s; try another --box or a finer --grid",
                  text_string(&box),
                  job->equations.count > 1 ? "the formulas never pass through zero together"
                                           : "the formula never passes through zero on the grid");
    if (!is_refused && job->is_too_thin)
        observer_warn(job->observer, "the surface is thinner than the grid, so parts of it may be "
                                     "missing; give a finer --grid");
    /* A complex curve always does. */
    if (!is_refused && !job->implicit->is_complex && (job->walls_met || job->zeros.is_unbounded))
        observer_warn(job->observer, "the solutions run out of --box %s, and are cut off there",
                      text_string(&box));
    text_free(&box);
    return !is_refused;
}

static bool build_complex(ImplicitMaker *job, Lattice *mesh) {
    const bool is_box_given = job->box.count;
    job->zeros.is_unbounded = true;
    for (int i = 0; !mesh->vertex_count && i < (is_box_given ? 1 : MOST_ENLARGEMENTS); i++) {
        const double reach = ldexp(COMPLEX_REACH, 2 * i);
        if (!is_box_given)
            job->box = (Box){1, {{-reach, reach}}};
        TRY(mesh_box(job, mesh));
    }
    double cell = 0;
    for (int axis = 0; axis < job->grid.dimension; axis++)
        cell = hypot(cell, (job->grid.ranges[axis].high - job->grid.ranges[axis].low) /
                               job->grid.cells[axis]);
    return riemann_finish(mesh, &job->equations, cell) && report(job, mesh);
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

static bool build_real(ImplicitMaker *job, Lattice *mesh) {
    const bool is_bounded = job->zeros.points.count && !job->zeros.is_unbounded;
    TRY(mesh_box(job, mesh));
    /* The survey may have missed the tip of a long arm. */
    for (int i = 0; is_bounded && job->walls_met && i < MOST_ENLARGEMENTS; i++) {
        move_walls(&job->box, &job->grid, job->walls_met);
        TRY(mesh_box(job, mesh));
    }
    return !is_bounded || mend_pieces(job, mesh);
}

/* In five dimensions even the usual grid takes far longer than many of its sections. */
static bool choose_order(ImplicitMaker *job) {
    static const double MANY_ELEMENTS = 1e7;
    const int n = job->equations.dimension, cuts = job->implicit->cut_count;
    double elements = 0;
    if (!cuts || n - cuts < job->equations.count)
        return true;
    if (n <= 4)
        TRY(lay_grid(job) && mesh_estimate(&job->grid, MANY_ELEMENTS, &elements, job->error));
    job->is_cut_first = n > 4 || elements > MANY_ELEMENTS;
    return true;
}

static bool make(ImplicitMaker *job, Lattice *mesh, Definition **definition, MeshOutline *outline) {
    TRY(read_equations(job));
    if (job->implicit->is_complex)
        return build_complex(job, mesh);
    if (!job->box.count) {
        TRY(zeros_survey(&job->zeros, &job->equations));
        choose_box(&job->zeros, job->equations.dimension, &job->box);
    }
    TRY(choose_order(job));
    if (!job->is_cut_first)
        return build_real(job, mesh) && report(job, mesh);
    mesh->dimension = job->equations.dimension;
    TRY(observer_begin(job->observer, "substituting the cuts", job->error) && lay_grid(job) &&
        report(job, mesh));
    *definition = implicit_define(&job->equations, &job->grid, &job->zeros, outline);
    return *definition != NULL;
}

bool implicit_open(Lattice *mesh, Definition **definition, MeshOutline *outline,
                   const Implicit *implicit, const Observer *observer, Error *error) {
    assert(implicit->equations[0]);
    ImplicitMaker job = {
        .implicit = implicit, .box = implicit->box, .observer = observer, .error = error};
    const bool ok = make(&job, mesh, definition, outline);
    zeros_free(&job.zeros);
    equations_free(&job.equations);
    grid_free(&job.grid);
    return ok;
}
