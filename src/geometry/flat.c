#include "geometry/flat.h"

bool step_into_plane(Basis *earlier, const double *normal, double excess, double least,
                     double *point) {
    if (!basis_extend(earlier, normal, least))
        return false;
    const double *way = earlier->rows[earlier->count - 1];
    vector_add_scaled(point, way, -excess / vector_dot(normal, way, earlier->dimension),
                      earlier->dimension);
    return true;
}

void flat_begin(Flat *flat, const double *near, int dimension) {
    vector_copy(flat->origin, near, dimension);
    flat->normals.dimension = flat->axes.dimension = dimension;
    flat->normals.count = flat->axes.count = 0;
}

double flat_narrow(Flat *flat, const double *normal, double level) {
    const int n = flat->normals.dimension;
    const double excess = vector_dot(normal, flat->origin, n) - level;
    if (step_into_plane(&flat->normals, normal, excess, 1e-12 * vector_length(normal, n),
                        flat->origin))
        return 0;
    return fabs(excess);
}

void flat_finish(Flat *flat) {
    Basis known = flat->normals;
    const int n = known.dimension;
    flat->axes.count = n - known.count;
    for (int i = flat->axes.count - 1; i >= 0; i--) {
        basis_normal(&known, flat->axes.rows[i]);
        basis_extend(&known, flat->axes.rows[i], 0);
        vector_copy(flat->axes.rows[i], known.rows[known.count - 1], n);
    }
}

Affine flat_placement(const Flat *flat) {
    Affine map = {.inputs = flat->axes.count, .outputs = flat->axes.dimension};
    for (int axis = 0; axis < map.outputs; axis++) {
        map.rows[axis].offset = flat->origin[axis];
        for (int i = 0; i < map.inputs; i++)
            map.rows[axis].slope[i] = flat->axes.rows[i][axis];
    }
    return map;
}
