#include "view/cuts.h"

#include <assert.h>

Form form_in_frame(const Affine *turn, const Form *form, const Shape *shape) {
    Form result = affine_along(turn, form->slope);
    result.offset += form->offset;
    for (int axis = 0; axis < turn->inputs; axis++)
        result.slope[axis] /= shape->stretch[axis];
    return result;
}

Form section_cut_form(const Section *section, const CutPlane *cut) {
    return form_in_frame(&section->turn, &cut->left, section->shape);
}

bool view_find_turn(const View *view, int turn_count, const Shape *shape, Affine *map,
                    Error *error) {
    affine_identity(map, view->dimension);
    for (int i = 0; i < view->dimension; i++)
        map->rows[i].offset -= view->center[i];
    for (const Turn *turn = view->turns; turn < view->turns + turn_count; turn++) {
        if (turn->front < 0) {
            affine_turn(map, turn->from, turn->to, turn->degrees);
            continue;
        }
        Vector direction;
        affine_apply(map, view->fronts[turn->front], direction);
        /* The length is in the user's units, however the shape is stretched. */
        double least = shape->tolerance;
        for (int i = 0; i < view->dimension; i++)
            least = fmin(least, shape->tolerance / shape->stretch[i]);
        if (vector_normalize(direction, map->outputs) <= least)
            return FAIL_VIEW(
                error, FAULT_FIRST,
                "that is centred on the origin, so it points nowhere; choose a lower rank");
        affine_turn_onto_last(map, direction);
    }
    return true;
}

/* Finds the next cut's hyperplane, and narrows the placement to the flat that it leaves. */
static bool find_plane(CutPlan *plan, const Shape *shape, const View *view, Error *error) {
    const int n = view->dimension, index = plan->count;
    Form *plane = &plan->planes[index];
    Form slope = view->cuts[index].left;
    slope.offset = 0;
    const Form left = form_in_frame(&plan->turn, &slope, shape);
    Vector normal;
    affine_apply_linear(&plan->placement, left.slope, normal);
    double steepness = vector_normalize(normal, plan->placement.outputs);
    if (steepness <= 1e-9 * vector_length(left.slope, n))
        return FAIL_VIEW(error, FAULT_CUT, "cut %d is parallel to the cuts before it", index + 1);
    /* An equation and its negation are one plane, so one of the two normals is always taken. */
    int last = plan->placement.outputs - 1;
    while (fabs(normal[last]) < 1e-9)
        last--;
    if (normal[last] < 0) {
        vector_scale(normal, -1, plan->placement.outputs);
        steepness = -steepness;
    }
    *plane = left;
    plane->offset -= view->cuts[index].level;
    const double length = copysign(vector_length(left.slope, n), steepness);
    for (int axis = 0; axis < n; axis++)
        plane->slope[axis] /= length;
    plane->offset /= length;
    affine_flatten(&plan->placement, normal);
    return true;
}

static double find_tolerance(const Shape *shape, const View *view, const Form *plane) {
    const double tolerance =
        allowance_across(&shape->allowance, plane->slope, view->dimension, view->turn_count > 0);
    /* The direction of a front was found from rounded vertices too. */
    for (int i = 0; i < view->turn_count; i++)
        if (view->turns[i].front >= 0)
            return CLAMP(shape->tolerance, tolerance, 5 * tolerance);
    return tolerance;
}

static bool plan_cuts(CutPlan *plan, const Shape *shape, const View *view, int count,
                      Error *error) {
    assert(view->dimension == shape->lattice.dimension && count <= view->cut_count);
    TRY(view_find_turn(view, view->turn_count, shape, &plan->turn, error));
    plan->placement = plan->turn;
    plan->later = view->cut_count - count;
    for (plan->count = 0; plan->count < count; plan->count++) {
        TRY(find_plane(plan, shape, view, error));
        plan->tolerances[plan->count] = find_tolerance(shape, view, &plan->planes[plan->count]);
    }
    return true;
}

const Section *slicer_cut(Slicer *slicer, const Shape *shape, const View *view,
                          SectionRequest request, Error *error) {
    CutPlan plan;
    if (!plan_cuts(&plan, shape, view, view->cut_count, error))
        return NULL;
    return slicer_run(slicer, shape, &plan, request, error);
}

bool slicer_find_extent(Slicer *slicer, const Shape *shape, const View *view,
                        SectionRequest request, int cut, Extent *extent, Error *error) {
    CutPlan plan;
    TRY(plan_cuts(&plan, shape, view, cut, error));
    const Form left = form_in_frame(&plan.turn, &view->cuts[cut].left, shape);
    return slicer_measure(slicer, shape, &plan, request, &left, extent, error);
}
