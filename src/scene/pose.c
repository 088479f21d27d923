#include "scene/pose.h"

void pose_free(Pose *pose) {
    for (int i = 0; i < MAX_DIMENSION; i++)
        section_free(&pose->steps[i]);
    cutter_free(pose->cutter);
    cut_index_free(&pose->index);
    descent_free(&pose->descent);
    lattice_free(&pose->placed);
}

static bool turn_first(Pose *pose, const Shape *shape, int rank, Error *error) {
    Vector center, direction;
    TRY(lattice_center(&shape->lattice, rank, 0, &pose->descent, center));
    affine_apply(&pose->turn, center, direction);
    if (vector_normalize(direction, pose->turn.outputs) <= shape->tolerance)
        return FAIL_USAGE(error,
                          "--first: the first element of rank %d is centred on the origin, so it "
                          "points nowhere; choose a lower rank",
                          rank);
    affine_turn_onto_last(&pose->turn, direction);
    return true;
}

static bool apply_turns(Pose *pose, const Shape *shape, const View *view, Error *error) {
    affine_identity(&pose->turn, view->dimension);
    for (int i = 0; i < view->dimension && settings_flag(view->settings, OPT_CENTER); i++)
        pose->turn.rows[i].offset = -shape->ball.center[i];
    for (const Turn *turn = view->turns; turn < view->turns + view->turn_count; turn++) {
        if (turn->first >= 0)
            TRY(turn_first(pose, shape, turn->first, error));
        else
            affine_turn(&pose->turn, turn->from, turn->to, turn->degrees);
    }
    return true;
}

const Lattice *pose_before_cut(const Pose *pose, const Shape *shape, int cut) {
    return cut ? &pose->steps[cut - 1].lattice : &shape->lattice;
}

Form pose_cut_form(const Pose *pose, const View *view, int cut) {
    Form form = affine_along(&pose->turn, view->cuts[cut].left.slope);
    form.offset += view->cuts[cut].left.offset;
    return form;
}

/* Finds the next cut's hyperplane, and narrows the placement to the flat that it leaves. */
static bool find_plane(Pose *pose, const View *view, Form *plane, Error *error) {
    const int n = view->dimension, index = pose->cut_count;
    const Form left = affine_along(&pose->turn, view->cuts[index].left.slope);
    const Cloud vertices = lattice_cloud(pose->section);
    double level = view->cuts[index].level;
    if (vertices.count && cut_equation_uses_extent(&view->cuts[index])) {
        const Form whole = pose_cut_form(pose, view, index);
        const Interval extent = form_range(&whole, vertices);
        if (!clock_evaluate(view->clock, view->cuts[index].right, &extent, &level, error))
            return FAIL_WITHIN(error, "--cut");
        level -= view->cuts[index].left.offset;
    }

    Vector normal;
    affine_apply_linear(&pose->placement, left.slope, normal);
    double steepness = vector_normalize(normal, pose->placement.outputs);
    if (steepness <= 1e-9 * vector_length(left.slope, n))
        return FAIL_USAGE(error, "cut %d is parallel to the cuts before it", index + 1);
    /* An equation and its negation are one plane, so one of the two normals is always taken. */
    int last = pose->placement.outputs - 1;
    while (fabs(normal[last]) < 1e-9)
        last--;
    if (normal[last] < 0) {
        vector_scale(normal, -1, pose->placement.outputs);
        steepness = -steepness;
    }
    *plane = left;
    plane->offset -= level;
    const double length = copysign(vector_length(left.slope, n), steepness);
    for (int axis = 0; axis < n; axis++)
        plane->slope[axis] /= length;
    plane->offset /= length;
    affine_flatten(&pose->placement, normal);
    return true;
}

static double find_tolerance(const Shape *shape, const View *view, const Form *plane) {
    double tolerance =
        allowance_across(&shape->allowance, plane->slope, view->dimension, view->turn_count > 0);
    /* The direction that --first turns by was found from rounded vertices too. */
    for (int i = 0; i < view->turn_count; i++)
        if (view->turns[i].first >= 0)
            tolerance = fmax(tolerance, shape->tolerance);
    return tolerance;
}

bool pose_update(Pose *pose, const Shape *shape, const View *view, PoseRequest request,
                 Error *error) {
    pose->section = &shape->lattice;
    pose->is_placed = false;
    pose->cut_count = 0;
    TRY(apply_turns(pose, shape, view, error));
    pose->placement = pose->turn;
    if (view->cut_count && !pose->cutter)
        TRY(pose->cutter = cutter_create());
    for (; pose->cut_count < view->cut_count; pose->cut_count++) {
        const int later = view->cut_count - pose->cut_count - 1;
        Cut cut = {
            .top_rank = MIN(request.top_rank + later, MAX_DIMENSION),
            .keep_pieces_together = !request.split_pieces,
        };
        TRY(find_plane(pose, view, &cut.plane, error));
        cut.tolerance = find_tolerance(shape, view, &cut.plane);
        TRY(!pose->cut_count || cut_index_build(&pose->index, pose->section, cut.top_rank));
        Section *step = &pose->steps[pose->cut_count];
        TRY(cutter_cut(pose->cutter, pose->section, pose->cut_count ? &pose->index : &shape->index,
                       &cut, step));
        pose->section = &step->lattice;
    }
    return true;
}

const Lattice *pose_placed(Pose *pose) {
    pose->is_placed =
        pose->is_placed || lattice_transform(&pose->placed, pose->section, &pose->placement);
    return pose->is_placed ? &pose->placed : NULL;
}

uint32_t pose_origin(const Pose *pose, int rank, uint32_t element) {
    for (int step = pose->cut_count - 1; step >= 0 && element != NO_INDEX; step--)
        element = pose->steps[step].parents[rank++].items[element];
    return element;
}
