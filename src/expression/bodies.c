#include "expression/bodies.h"

#include "convex/extent.h"
#include "expression/constructions.h"
#include "wythoff/wythoff_body.h"

static bool body_of_system(Body *body, const System *system) {
    const int n = body->region.dimension = system->width - 1;
    Bytes is_equation = {0};
    bool ok = FILL(&is_equation, system_count(system), false);
    for (size_t i = 0; ok && i < system->equations.count; i++)
        is_equation.items[system->equations.items[i]] = true;
    for (size_t i = 0; ok && i < system_count(system); i++) {
        const double *row = cloud_point(system_table(system), i);
        Vector normal = {0};
        vector_add_scaled(normal, row + 1, -1, n);
        if (is_equation.items[i])
            ok = region_add_equation(&body->region, normal, row[0]);
        else if (vector_length(normal, n) > 0 || row[0] < 0)
            ok = region_add_inequality(&body->region, normal, row[0]);
    }
    RELEASE(&is_equation);
    return ok;
}

bool body_take_box(Body *body, const Box *box, Error *error) {
    const int n = body->region.dimension;
    if (!box->count || !body->is_unbounded)
        return true;
    for (int axis = 0; axis < n; axis++)
        TRY(box_range(box, axis, n, &body->box[axis], error));
    body->ball = box_ball(body->box, n);
    body->is_box_given = true;
    return true;
}

bool make_product_body(Body *result, const Operands *operands, Error *error) {
    (void)error;
    return body_multiply(result, operands->shapes[0].body, operands->shapes[1].body);
}

bool make_prism_body(Body *result, const Operands *operands, Error *error) {
    const Body *base = operands->shapes->body;
    if (base->mean_edge == 0)
        return true;
    const Diagram diagram = {.count = 1, .ringed = 1, .lengths = {base->mean_edge}};
    Body segment = {0};
    const bool ok =
        wythoff_body(&segment, &diagram, true, error) && body_multiply(result, base, &segment);
    body_free(&segment);
    return ok;
}

static void describe_cone(Body *cone, const Body *base, int apexes, ConeHeights heights) {
    const int n = base->region.dimension;
    cone->ball.radius = fmax(hypot(base->ball.radius, heights.floor), heights.floor + heights.apex);
    body_settle_in_ball(cone);
    cone->rank = base->rank + 1;
    vector_copy(cone->rounding, base->rounding, n);
    cone->numbers_facets = base->numbers_facets && !base->region.equations.count;
    cone->knows_center = true;
    cone->vertex_count = base->vertex_count + apexes;
    const double rising = apexes * base->vertex_count;
    cone->edge_count = base->edge_count + rising;
    if (base->is_uniform)
        cone->mean_edge =
            (base->edge_count * base->mean_edge + rising * hypot(base->ball.radius, heights.apex)) /
            cone->edge_count;
}

static bool make_cone_body(Body *result, const Body *base, int apexes) {
    const int n = base->region.dimension;
    if (!base->knows_center || base->mean_edge == 0 || base->rank < 2)
        return true;
    const ConeHeights heights =
        cone_heights(base->ball.radius, base->mean_edge, base->vertex_count, apexes);
    Affine centring = affine_embedding(n, n), lowering = affine_embedding(n + 1, n + 1);
    for (int axis = 0; axis < n; axis++)
        centring.rows[axis].offset = -base->ball.center[axis];
    lowering.rows[n].offset = heights.floor;
    Region centred = {0}, raised = {0};
    const bool ok = region_map(&centred, &base->region, &centring) &&
                    region_raise_cone(&raised, &centred, apexes, heights.apex) &&
                    region_map(&result->region, &raised, &lowering);
    region_free(&centred);
    region_free(&raised);
    describe_cone(result, base, apexes, heights);
    return ok;
}

bool make_pyramid_body(Body *result, const Operands *operands, Error *error) {
    (void)error;
    return make_cone_body(result, operands->shapes->body, 1);
}

bool make_bipyramid_body(Body *result, const Operands *operands, Error *error) {
    (void)error;
    return make_cone_body(result, operands->shapes->body, 2);
}

/* Only for a diagram is the mean edge of the reciprocal known, which sets its scale. */
bool make_dual_body(Body *result, const Operands *operands, Error *error) {
    const Diagram *diagram = operands->shapes->diagram;
    return !diagram || wythoff_reciprocal_body(result, diagram, true, error);
}

static bool check_holds_origin(const Body *body, Error *error) {
    const int n = body->region.dimension;
    const Affine axes = affine_embedding(n, n);
    Simplex *simplex = region_search(&body->region, (Planes){axes.rows, n}, NULL, error);
    TRY(simplex);
    const bool is_outside = simplex_is_empty(simplex);
    simplex_free(simplex);
    return !is_outside || FAIL(error, POLAR_NEEDS_ORIGIN);
}

bool make_polar_body(Body *result, const Operands *operands, Error *error) {
    const Operand *operand = operands->shapes;
    if (operand->diagram)
        TRY(wythoff_reciprocal_body(result, operand->diagram, false, error));
    if (result->region.dimension)
        return true;
    return check_holds_origin(operand->body, error) &&
           region_polar(&result->region, &operand->body->region);
}

typedef bool RegionCombiner(Region *result, const Region *a, const Region *b);

static bool combine(Body *result, const Operands *operands, RegionCombiner *combine_two) {
    const int n = operands->shapes->body->region.dimension;
    bool ok = region_copy(&result->region, &operands->shapes->body->region);
    for (int i = 0; ok && i < operands->shape_count; i++) {
        const Body *next = operands->shapes[i].body;
        vector_add_scaled(result->rounding, next->rounding, 1, n);
        if (i == 0)
            continue;
        Region so_far = {0};
        SWAP(Region, so_far, result->region);
        ok = combine_two(&result->region, &so_far, &next->region);
        region_free(&so_far);
    }
    return ok;
}

bool make_hull_body(Body *result, const Operands *operands, Error *error) {
    (void)error;
    return combine(result, operands, region_join);
}

bool make_sum_body(Body *result, const Operands *operands, Error *error) {
    (void)error;
    return combine(result, operands, region_add);
}

bool make_intersection_body(Body *result, const Operands *operands, Error *error) {
    (void)error;
    return combine(result, operands, region_intersect);
}

/* Only so fine a rounding can be allowed for without joining vertices that are apart. */
bool make_body_from_system(const System *system, Body *body, Error *error) {
    static const double COARSEST = 1e-7;
    double share = 0;
    for (size_t i = 0; i < system->doubts.count; i++) {
        const size_t column = i % (size_t)system->width;
        const double length =
            vector_length(system->numbers.items + i - column + 1, system->width - 1);
        if (column > 0 && length > 0)
            share = fmax(share, system->doubts.items[i] / length);
    }
    TRY(body_of_system(body, system));
    if (share == 0 || share >= COARSEST)
        return true;
    TRY(body_survey(body, error));
    for (int axis = 0; axis < body->region.dimension; axis++)
        body->rounding[axis] = share * (body->box[axis].high - body->box[axis].low);
    return true;
}
