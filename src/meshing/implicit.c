#include "meshing/implicit.h"

#include "meshing/fitting.h"
#include "meshing/mesher.h"
#include "meshing/riemann.h"
#include "meshing/sections.h"
#include "values/moving.h"

#include <assert.h>

/* Half the side of the usual box of a complex curve. */
static const double COMPLEX_REACH = 2;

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
        observer_warn(job->observer, "the solutions run out of --box %s, and %s cut off there",
                      text_string(&box), job->is_cut_first ? "an unbounded section is" : "are");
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
        TRY(fitting_mesh_box(job, mesh));
    }
    double cell = 0;
    for (int axis = 0; axis < job->grid.dimension; axis++)
        cell = hypot(cell, (job->grid.ranges[axis].high - job->grid.ranges[axis].low) /
                               job->grid.cells[axis]);
    return riemann_finish(mesh, &job->equations, cell) && report(job, mesh);
}

/* In five dimensions even the usual grid takes far longer than many of its sections. */
static bool choose_order(ImplicitMaker *job) {
    static const double MANY_ELEMENTS = 1e7;
    const int n = job->equations.dimension, cuts = job->implicit->cut_count;
    double elements = 0;
    if (!cuts || n - cuts < job->equations.count)
        return true;
    if (n <= 4)
        TRY(fitting_lay_grid(job) &&
            mesh_estimate(&job->grid, MANY_ELEMENTS, &elements, job->error));
    /* A crease stays sharp only in the mesh that it is found in. */
    job->is_cut_first = n > 4 || elements > MANY_ELEMENTS || (n == 4 && job->equations.may_crease);
    return true;
}

static bool make(ImplicitMaker *job, Lattice *mesh, Definition **definition, MeshOutline *outline) {
    TRY(read_equations(job));
    if (job->implicit->is_complex)
        return build_complex(job, mesh);
    if (!job->box.count)
        TRY(fitting_survey(job));
    TRY(choose_order(job));
    if (!job->is_cut_first)
        return fitting_mesh(job, mesh) && report(job, mesh);
    mesh->dimension = job->equations.dimension;
    TRY(observer_begin(job->observer, "substituting the cuts", job->error) &&
        fitting_lay_grid(job) && report(job, mesh));
    *definition = implicit_define(job, outline);
    return *definition != NULL;
}

bool implicit_open(Lattice *mesh, Definition **definition, MeshOutline *outline,
                   const Implicit *implicit, const Observer *observer, Error *error) {
    assert(implicit->equations[0]);
    ImplicitMaker job = {
        .implicit = implicit, .box = implicit->box, .observer = observer, .error = error};
    const bool ok = make(&job, mesh, definition, outline);
    fitting_free(&job);
    return ok;
}
