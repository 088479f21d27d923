#include "meshing/riemann.h"

#include "drawing/color.h"

/* Round a pole both parts change sign just as they do round a zero. But Newton's method settles on
 * a zero, and runs away from a pole. */
static bool is_near_zero(const Equations *equations, const double *start, double cell) {
    enum { MOST_STEPS = 60 };
    const double nudge = 1e-7 * cell;
    double point[4];
    vector_copy(point, start, 4);
    for (int step = 0; step < MOST_STEPS; step++) {
        Vector slopes[2], products[2], values;
        for (int which = 0; which < 2; which++) {
            values[which] = equations_value(equations, which, point);
            for (int axis = 0; axis < 4; axis++) {
                double beside[4];
                vector_copy(beside, point, 4);
                beside[axis] += nudge;
                slopes[which][axis] =
                    (equations_value(equations, which, beside) - values[which]) / nudge;
            }
        }
        for (int i = 0; i < 4; i++)
            products[i / 2][i % 2] = vector_dot(slopes[i / 2], slopes[i % 2], 4);
        const double size = hypot(values[0], values[1]);
        if (size == 0 || !linear_solve(products, values, 2))
            return size < 1e-9;
        vector_add_scaled(point, slopes[0], -values[0], 4);
        vector_add_scaled(point, slopes[1], -values[1], 4);
        TRY(vector_distance(point, start, 4) <= cell);
        if (hypot(equations_value(equations, 0, point), equations_value(equations, 1, point)) <
            1e-3 * size)
            return true;
    }
    return true;
}

static bool drop_poles(Lattice *mesh, const Equations *equations, double cell) {
    Bytes is_sound = {0};
    Sets faces = {0};
    bool ok = RESIZE(&is_sound, mesh->vertex_count);
    for (size_t i = 0; ok && i < mesh->vertex_count; i++)
        is_sound.items[i] = is_near_zero(equations, lattice_vertex(mesh, i), cell);
    for (size_t face = 0; ok && face < lattice_count(mesh, 2); face++) {
        const Span edges = lattice_facets(mesh, 2, face);
        bool stays = true;
        for (size_t i = 0; i < 2 * edges.count; i++)
            stays &= is_sound.items[lattice_facets(mesh, 1, edges.items[i / 2]).items[i % 2]];
        ok = !stays || sets_add(&faces, edges);
    }
    SWAP(Sets, faces, mesh->ranks[2]);
    RELEASE(&is_sound);
    sets_free(&faces);
    return ok && lattice_make_pure(mesh, 2);
}

/* Sheets that cross in a picture differ in w, and the angle of w shows that best. */
static bool paint_by_angle(Lattice *mesh) {
    static const char *const names[] = {"Re z", "Im z", "Re w", "Im w"};
    for (size_t i = 0; i < LENGTH(names); i++)
        TRY(strings_add(&mesh->traits.axis_names, slice_of(names[i])));
    TRY(FILL(&mesh->paint, mesh->vertex_count * PAINT_SIZE, 0));
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        const double *w = lattice_vertex(mesh, i) + 2;
        color_unpack(color_of_angle(atan2(w[1], w[0])), mesh->paint.items + i * PAINT_SIZE);
    }
    mesh->has_vertex_colors = true;
    return true;
}

bool riemann_finish(Lattice *mesh, const Equations *equations, double cell) {
    return drop_poles(mesh, equations, cell) && paint_by_angle(mesh);
}
