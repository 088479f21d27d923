#include "scene/rig.h"

#include "geometry/measure.h"

void rig_free(Rig *rig) {
    RELEASE(&rig->facets);
    RELEASE(&rig->planes);
}

void rig_placement(const View *view, const Pose *pose, Affine *placement) {
    const bool whole =
        (view->basis_rows ? view->basis_length : view->top_camera) == view->dimension;
    const Affine *space = whole ? &pose->turn : &pose->placement;
    *placement = *space;
    for (int i = 0; i < view->basis_rows; i++)
        placement->rows[i] = affine_along(space, view->basis[i]);
    placement->outputs = view->basis_rows ? view->basis_rows : space->outputs;
}

static void usual_direction(int dimension, double *direction) {
    memset(direction, 0, (size_t)dimension * sizeof(double));
    double tilt = 0;
    if (dimension == 3) {
        /* Here no edge of the tesseract's inner cube hides behind one of the outer. */
        direction[0] = 0.476;
        direction[1] = 0.3;
        tilt = 34 * M_PI / 180;
    } else if (dimension > 4) {
        /* These constants came from a search for the views of 6 to 8 dimensions whose shortest axis
         * is longest and whose closest two axes are farthest apart. */
        for (int k = 0; k < dimension - 1; k++)
            direction[k] =
                sin(6.15 * dimension + 1.11 * k + 4.62 * dimension * k) * (k < 4 ? 1 : 0.35);
        tilt = 60 * M_PI / 180;
    }
    vector_normalize(direction, dimension);
    vector_scale(direction, sin(tilt), dimension);
    direction[dimension - 1] = cos(tilt);
}

/* Keeps the usual direction unless that would show the span nearly edge-on. */
static bool choose_direction(const Basis *span, int dimension, double *direction) {
    usual_direction(dimension, direction);
    if (span->count == 0 || span->count >= dimension)
        return false;
    Vector normal;
    vector_copy(normal, direction, dimension);
    basis_reject(span, normal);
    const double across = vector_normalize(normal, dimension);
    if (across > 0.65)
        return false;
    if (across < 1e-6)
        basis_normal(span, normal);
    vector_copy(direction, normal, dimension);
    return true;
}

/* Follows the span through a camera, near enough by taking the camera as orthographic. */
static void project_span(Basis *span, const Camera *camera, int dimension) {
    Affine map;
    Vector direction, image;
    affine_identity(&map, dimension);
    vector_subtract(direction, camera->eye, camera->target, dimension);
    vector_normalize(direction, dimension);
    affine_turn_onto_last(&map, direction);
    const Basis before = *span;
    span->dimension = dimension - 1;
    span->count = 0;
    for (int i = 0; i < before.count; i++) {
        affine_apply_linear(&map, before.rows[i], image);
        basis_extend(span, image, 1e-6);
    }
}

bool camera_finish(Camera *camera, const CameraChoice *choice, int dimension, double size,
                   Error *error) {
    const double distance = vector_distance(camera->eye, camera->target, dimension);
    if (distance <= 1e-12 * size)
        return FAIL_USAGE(
            error,
            "the %d-D camera's eye is at its target, so it looks nowhere; move --eye or --target",
            dimension);
    camera->fov = choice->fov;
    camera->orthographic = choice->projection == ORTHO;
    camera->near = 0.01 * fmin(distance, size);
    return true;
}

/* The eye stands over the facet that faces most along `direction`, low enough to be behind the
 * planes of all the others. */
static bool place_schlegel(Rig *rig, Pose *pose, const double *direction, Camera *camera,
                           Error *error) {
    const Lattice *placed = pose_placed(pose);
    TRY(placed);
    const int n = placed->dimension;
    rig->facets.count = rig->planes.count = 0;
    for (uint32_t i = 0; i < lattice_count(placed, n - 1); i++)
        TRY(PUSH(&rig->facets, i));
    /* A section that has shrunk to nothing is seen from the usual place. */
    if (rig->facets.count <= (size_t)n)
        return pose->cut_count ||
               FAIL_USAGE(error, "--project schlegel needs a polytope that fills its space");
    TRY(lattice_facet_planes(placed, SPAN(rig->facets), &rig->planes));
    const double *best = rig->planes.items, *end = best + rig->planes.count;
    for (const double *plane = best; plane < end; plane += (ptrdiff_t)2 * n)
        best = vector_dot(plane + n, direction, n) > vector_dot(best + n, direction, n) + 1e-6
                   ? plane
                   : best;
    double height = 0.8 * rig->ball.radius;
    for (const double *plane = rig->planes.items; plane < end; plane += (ptrdiff_t)2 * n) {
        Vector offset;
        vector_subtract(offset, plane, best, n);
        const double room = vector_dot(offset, plane + n, n),
                     approach = vector_dot(best + n, plane + n, n);
        if (plane != best && room <= 1e-9 * rig->ball.radius)
            return FAIL_USAGE(error,
                              "--project schlegel needs a convex polytope; try --project stereo");
        if (plane != best && approach > 0)
            height = fmin(height, 0.65 * room / approach);
    }
    vector_copy(camera->target, best, n);
    vector_copy(camera->eye, best, n);
    vector_add_scaled(camera->eye, best + n, height, n);
    return true;
}

/* The eye stands on the sphere about the shape's centre through its farthest vertex. */
static void place_stereo(Rig *rig, Cloud vertices, const double *direction, int dimension,
                         Camera *camera) {
    Sphere *sphere = &rig->sphere;
    *sphere = (Sphere){dimension, rig->cascade, rig->ball};
    double radius = 0;
    for (size_t i = 0; i < vertices.count; i++) {
        Vector point;
        if (cascade_apply(&rig->cascade, cloud_point(vertices, i), point) > 0)
            radius = fmax(radius, vector_distance(point, sphere->ball.center, dimension));
    }
    sphere->ball.radius = radius > 1e-9 * rig->ball.radius ? radius : rig->ball.radius;
    vector_copy(camera->target, sphere->ball.center, dimension);
    vector_copy(camera->eye, sphere->ball.center, dimension);
    vector_add_scaled(camera->eye, direction, sphere->ball.radius, dimension);
}

/* About where a camera takes the ball; without bound if the eye is inside, so then it is capped. */
static void project_ball(Ball *ball, const Camera *camera, int dimension) {
    Affine identity;
    Cascade step;
    affine_identity(&identity, dimension);
    cascade_begin(&step, &identity);
    cascade_add(&step, camera);
    const double reach = camera->orthographic
                             ? 0
                             : ball->radius / vector_distance(camera->eye, ball->center, dimension);
    Ball image = {0};
    double weight = cascade_apply(&step, ball->center, image.center);
    if (!(weight > 1e-3)) {
        image = (Ball){0};
        weight = 1;
    }
    image.radius = ball->radius * step.gain / weight / sqrt(fmax(1 - reach * reach, 0.1));
    *ball = image;
}

static bool add_camera(Rig *rig, const View *view, const Shape *shape, Pose *pose,
                       const RigChoices *choices, Basis *span, Error *error) {
    const int dimension = rig->cascade.numerator.outputs;
    const CameraChoice *choice = &view->cameras[dimension];
    Camera *camera = &rig->cameras[dimension];
    Vector direction = {0};
    direction[dimension - 1] = 1;
    if (choice->projection < STEREO)
        rig->turned_to_span[dimension] =
            choose_direction(span, dimension, direction) && !choice->has_eye;
    vector_copy(camera->target, choice->has_target ? choice->target : rig->ball.center, dimension);
    vector_copy(camera->eye, choice->has_eye ? choice->eye : camera->target, dimension);
    if (!choice->has_eye)
        vector_add_scaled(camera->eye, direction, rig->ball.radius * (dimension == 4 ? 1.8 : 4),
                          dimension);
    TRY(camera_finish(camera, choice, dimension, rig->ball.radius, error));
    vector_subtract(direction, camera->eye, camera->target, dimension);
    vector_normalize(direction, dimension);
    const bool ghost = view->top_camera > view->dimension - view->cut_count;
    if (choice->projection == SCHLEGEL) {
        if (ghost || view->basis_rows)
            return FAIL_USAGE(error, "--project schlegel goes with neither --ghost nor --basis");
        TRY(place_schlegel(rig, pose, direction, camera, error) &&
            camera_finish(camera, choice, dimension, rig->ball.radius, error));
    } else if (choice->projection == STEREO) {
        if (rig->sphere.dimension)
            return FAIL_USAGE(error, "--project: only one camera can be stereographic");
        place_stereo(rig, lattice_cloud(ghost ? &shape->lattice : pose->section), direction,
                     dimension, camera);
        camera->near = rig->sphere.ball.radius / choices->horizon;
    }
    cascade_add(&rig->cascade, camera);
    project_ball(&rig->ball, camera, dimension);
    project_span(span, camera, dimension);
    return true;
}

/* Depth for a basis: along the direction that it shows least. */
static void find_basis_depth(Rig *rig) {
    Cascade *cascade = &rig->cascade;
    Basis shown = {.dimension = cascade->numerator.inputs};
    for (int i = 0; i < cascade->numerator.outputs; i++)
        basis_extend(&shown, cascade->numerator.rows[i].slope, 1e-12);
    if (shown.count < shown.dimension)
        basis_normal(&shown, cascade->depth.slope);
}

bool rig_build(Rig *rig, const View *view, const Shape *shape, Pose *pose,
               const RigChoices *choices, Error *error) {
    Affine placement;
    rig_placement(view, pose, &placement);
    cascade_begin(&rig->cascade, &placement);
    rig->sphere.dimension = 0;
    memset(rig->turned_to_span, 0, sizeof rig->turned_to_span);
    rig->ball = (Ball){.radius = shape->ball.radius > 0 ? shape->ball.radius : 1};
    affine_apply(&placement, shape->ball.center, rig->ball.center);
    if (view->basis_rows)
        find_basis_depth(rig);
    Basis span = choices->span;
    if (span.dimension != placement.outputs)
        span = (Basis){.dimension = placement.outputs};
    const int lowest = view->cameras[3].projection >= STEREO ? 3 : 4;
    while (rig->cascade.numerator.outputs >= lowest)
        TRY(add_camera(rig, view, shape, pose, choices, &span, error));
    Vector direction = {0, 0, 1};
    if (rig_has_3d_camera(rig))
        choose_direction(&span, 3, direction);
    vector_copy(rig->direction, direction, 3);
    return true;
}
