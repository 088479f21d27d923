#include "geometry/crossing.h"

#include "geometry/cutter.h"
#include "geometry/fill.h"
#include "geometry/precision.h"

static bool look_at_faces(const Lattice *lattice, Fill *fill, bool *crosses) {
    for (uint32_t face = 0; face < lattice_count(lattice, 2) && !*crosses; face++)
        TRY(fill_test_crossing(fill, lattice, face, crosses));
    return true;
}

static Cut generic_cut(const Lattice *lattice, int rank) {
    const int n = lattice->dimension;
    Cut cut = {.top_rank = rank, .keep_pieces_together = true};
    Interval bounds[MAX_DIMENSION];
    cloud_bounds(lattice_cloud(lattice), bounds);
    double widest = 0;
    for (int axis = 0; axis < n; axis++)
        widest = fmax(widest, bounds[axis].high - bounds[axis].low);
    for (int axis = 0; axis < n; axis++)
        cut.plane.slope[axis] =
            (generic_fraction((size_t)rank * MAX_DIMENSION + (size_t)axis) - 0.5) /
            fmax((bounds[axis].high - bounds[axis].low) / widest, 1e-6);
    vector_normalize(cut.plane.slope, n);
    const Interval range = form_range(&cut.plane, lattice_cloud(lattice));
    cut.plane.offset = -(0.495 * range.low + 0.505 * range.high);
    return cut;
}

bool lattice_crosses_itself(const Lattice *lattice, bool *crosses) {
    *crosses = lattice->traits.is_from_star;
    if (*crosses || lattice->convex)
        return true;
    Cutter *cutter = cutter_create();
    CutIndex index = {0};
    CutResult sections[2] = {0};
    Fill fill = {0};
    const Lattice *slice = lattice;
    bool ok = cutter && look_at_faces(slice, &fill, crosses);
    for (int rank = lattice_rank(lattice); ok && rank > 2 && !*crosses; rank--) {
        const Cut cut = generic_cut(slice, rank);
        ok = cut_index_build(&index, slice, rank) &&
             cutter_cut(cutter, slice, &index, &cut, &sections[rank % 2]);
        slice = &sections[rank % 2].lattice;
        ok = ok && look_at_faces(slice, &fill, crosses);
    }
    fill_free(&fill);
    cut_result_free(&sections[0]);
    cut_result_free(&sections[1]);
    cut_index_free(&index);
    cutter_free(cutter);
    return ok;
}
