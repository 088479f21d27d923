#include "drawing/framing.h"

#include "drawing/projection.h"
#include "geometry/measure.h"
#include "view/lens.h"

#include <assert.h>

/* The eye's distance in radii of what it shows: far enough for a calm perspective. */
static const double DISTANCE = 5;

/* A stereographic view is whole unless it enlarges something by more than the first of these. Then
 * it is taken to run to infinity, and is cut off sooner, so that its middle stays large. */
static const double FAR_HORIZON = 45, NEAR_HORIZON = 7;

typedef struct {
    const FramingRequest *request;
    Framing *framing;
    Projector *projector;
    const View *view; /* of the sample last visited, as are the next two */
    CrossSections sections;
    const Projection *projection;
    int sample_count;
    double fullest;    /* the frame whose section has the most dimensions */
    double axes[3][3]; /* of the camera, at the sample last visited */
    bool has_origin;
    double origin[3]; /* the first point seen; offsets from it keep their digits */
    bool has_box_axes;
    double box_axes[3][3];
    Interval box[3];
    Interval screen[2];
} Fit;

/* Every frame of a short or light animation. Otherwise the two ends, and between them times that
 * keep step with no spin. */
static int count_samples(const FramingRequest *request) {
    const double weight = (double)request->weight + 1;
    const double affordable = (request->may_be_subdivided ? 1e5 : 5e5) / weight;
    return request->moves ? MIN(request->frames, (int)CLAMP(affordable, 40, 360)) : 1;
}

static bool cut_at(Fit *fit, double frame, bool needs_faces, Error *error) {
    return fit->request->sample(fit->request->context, frame, needs_faces, &fit->view,
                                &fit->sections, error);
}

static bool project(Fit *fit, Error *error) {
    fit->projection =
        projector_run(fit->projector, fit->view, &fit->sections, fit->framing, FOR_FRAMING, error);
    return fit->projection != NULL;
}

static double sample_frame(const Fit *fit, int sample) {
    if (fit->sample_count == fit->request->frames || sample == 0)
        return sample;
    if (sample == fit->sample_count - 1)
        return fit->request->frames - 1;
    return floor((sample - 1 + generic_fraction((size_t)sample)) / (fit->sample_count - 2) *
                 fit->request->frames);
}

static void extend_span(Basis *span, const Affine *placement, const double *direction) {
    Vector placed;
    affine_apply_linear(placement, direction, placed);
    basis_extend(span, placed, 1e-6);
}

/* Of all the sections together, in the space of the top camera. */
static void find_joint_span(const Fit *fit, Basis *span) {
    const int n = fit->view->dimension;
    Affine placement;
    cameras_find_placement(fit->view, fit->sections.items[0], &placement);
    *span = (Basis){.dimension = placement.outputs};
    const double *anchor = NULL;
    for (int i = 0; i < fit->sections.count; i++) {
        const CrossSection *section = fit->sections.items[i];
        const Lattice *lattice = fit->view->has_ghost ? &section->shape->lattice : section->lattice;
        Basis own;
        cloud_span(lattice_cloud(lattice), 4 * section->shape->tolerance, &own);
        for (int k = 0; k < own.count; k++)
            extend_span(span, &placement, own.rows[k]);
        if (!lattice->vertex_count)
            continue;
        anchor = anchor ? anchor : lattice_vertex(lattice, 0);
        Vector offset;
        vector_subtract(offset, lattice_vertex(lattice, 0), anchor, n);
        if (vector_normalize(offset, n) > 4 * section->shape->tolerance)
            extend_span(span, &placement, offset);
    }
}

/* The span of the fullest frame. */
static bool find_span(Fit *fit, Error *error) {
    Basis *best = &fit->framing->span;
    for (int sample = 0; sample < fit->sample_count; sample++) {
        TRY(cut_at(fit, sample_frame(fit, sample), false, error));
        Basis span;
        find_joint_span(fit, &span);
        if (span.count > best->count) {
            *best = span;
            fit->fullest = sample_frame(fit, sample);
        }
        if (span.count == span.dimension || !fit->view->cut_count)
            break;
    }
    return true;
}

/* Whether three of a solid's faces are well seen, or two of a tetrahedron's. */
static bool shows_depth(const Doubles *planes, const double *direction) {
    const bool tetrahedron = planes->count / 6 == 4;
    int seen = 0;
    for (size_t at = 0; at < planes->count; at += 6)
        seen += vector_dot(planes->items + at + 3, direction, 3) > (tetrahedron ? 0.38 : 0.2);
    return seen >= (tetrahedron ? 2 : 3);
}

/* From the usual side, a tetrahedron is one flat triangle. */
static bool choose_orbit(Fit *fit, Error *error) {
    static const double orbits[][2] = {{0, 0}, {-12, 28}, {10, 8}, {22, 8}, {-75, 8}};
    const Shape *shape = fit->request->shape;
    if (!styling_choose(fit->view, 0, shape, FOR_PICTURE).has_faces || fit->view->top_camera != 3 ||
        fit->sections.items[0]->placement.outputs != 3 || shape->curved)
        return true;
    TRY(cut_at(fit, fit->fullest, true, error) && project(fit, error));
    static const uint32_t faces[] = {0, 1, 2, 3, 4, 5, 6, 7};
    const size_t count = lattice_count(fit->sections.items[0]->lattice, 2);
    if (count < 4 || count > LENGTH(faces))
        return true;
    Doubles planes = {0};
    Lattice placed = {0};
    const bool ok = lattice_transform(&placed, fit->sections.items[0]->lattice,
                                      &fit->sections.items[0]->placement) &&
                    lattice_facet_planes(&placed, (Span){faces, count}, &planes);
    for (size_t i = 0; ok && i < LENGTH(orbits); i++) {
        double direction[3];
        vector_copy(direction, fit->projection->cameras.usual_direction, 3);
        lens_swing(direction, fit->view->up, orbits[i]);
        if (shows_depth(&planes, direction)) {
            vector_copy(fit->framing->orbit, orbits[i], 2);
            break;
        }
    }
    lattice_free(&placed);
    RELEASE(&planes);
    return ok;
}

/* Frames the ball that holds the shape, which no turn, cut or orbit can leave. */
static bool fit_whole(Fit *fit, Error *error) {
    Framing *framing = fit->framing;
    TRY(cut_at(fit, 0, false, error) && project(fit, error));
    const Cameras *cameras = &fit->projection->cameras;
    const Styling *styling = &fit->projection->layers.items[0].styling;
    const double gain = cameras->cascade.gain,
                 strut = styling->style->has_struts ? styling->strut_radius : 0;
    vector_copy(framing->target, cameras->ball.center, 3);
    vector_scale(framing->target, 1 / gain, 3);
    framing->distance = 0.85 * DISTANCE * cameras->ball.radius / gain;
    const double radius = cameras->ball.radius / gain + 1.5 * BALL_RATIO * strut;
    const double reach = radius / sqrt(fmax(framing->distance * framing->distance - radius * radius,
                                            radius * radius));
    framing->magnification = 0.97 * tan(DEFAULT_FOV * M_PI / 360) / reach *
                             fmin((double)fit->view->width / fit->view->height, 1);
    return true;
}

typedef void PointVisitor(Fit *fit, const double *offset, double radius);

/* Visits each point, as an offset from the origin, at the default fields of view. */
static void survey_layer(Fit *fit, const Layer *layer, PointVisitor *visit, bool *clipped) {
    const Cameras *cameras = &fit->projection->cameras;
    const Cascade *cascade = &cameras->cascade;
    const Sphere *sphere = &cameras->sphere;
    for (size_t i = 0; i < layer->mesh->point_count; i++) {
        const double *source = mesh_point(layer->mesh, i);
        Vector point;
        point[0] = point[1] = point[2] = 0;
        const double weight = cascade_apply(cascade, source, point);
        if (sphere->dimension && clipped)
            *clipped |= form_value(&cascade->clips[sphere->before.clip_count], source,
                                   layer->mesh->dimension) < 1e-6;
        vector_scale(point, 1 / cascade->gain, 3);
        if (!fit->has_origin)
            vector_copy(fit->origin, point, 3);
        fit->has_origin = true;
        vector_subtract(point, point, fit->origin, 3);
        visit(fit, point, BALL_RATIO * layer->strut_radius / weight);
    }
}

static bool survey(Fit *fit, PointVisitor *visit, bool *clipped, Error *error) {
    for (int sample = 0; sample < fit->sample_count; sample++) {
        TRY(cut_at(fit, sample_frame(fit, sample), false, error) && project(fit, error));
        const Projection *projection = fit->projection;
        lens_axes(projection->cameras.direction, projection->cameras.up, fit->axes);
        for (size_t i = 0; i < projection->layers.count; i++)
            survey_layer(fit, &projection->layers.items[i], visit, clipped);
    }
    return true;
}

/* The box lies along the camera's first axes, even if it goes on to orbit. */
static void widen_box(Fit *fit, const double *offset, double radius) {
    (void)radius;
    if (!fit->has_box_axes)
        memcpy(fit->box_axes, fit->axes, sizeof fit->axes);
    fit->has_box_axes = true;
    for (int k = 0; k < 3; k++)
        interval_include(&fit->box[k], vector_dot(offset, fit->box_axes[k], 3));
}

static void widen_screen(Fit *fit, const double *offset, double radius) {
    const double distance = fit->framing->distance;
    const bool flat =
        !cameras_end_in_3d(&fit->projection->cameras) || fit->view->cameras[3].projection == ORTHO;
    const double shrinking =
        1 /
        (flat ? distance : fmax(distance - vector_dot(offset, fit->axes[2], 3), 0.1 * distance));
    for (int k = 0; k < 2; k++) {
        interval_include(&fit->screen[k],
                         (vector_dot(offset, fit->axes[k], 3) - radius) * shrinking);
        interval_include(&fit->screen[k],
                         (vector_dot(offset, fit->axes[k], 3) + radius) * shrinking);
    }
}

static bool measure_box(Fit *fit, bool *clipped, Error *error) {
    fit->box[0] = fit->box[1] = fit->box[2] = EMPTY_INTERVAL;
    return survey(fit, widen_box, clipped, error);
}

static bool measure_screen(Fit *fit, Error *error) {
    fit->screen[0] = fit->screen[1] = EMPTY_INTERVAL;
    return survey(fit, widen_screen, NULL, error);
}

static bool aim(Fit *fit, double *size, Error *error) {
    Framing *framing = fit->framing;
    const Cameras *cameras = &fit->projection->cameras;
    const CameraChoice *choice = &fit->view->cameras[3];
    const bool aimed = choice->has_target && cameras_end_in_3d(cameras);
    *size = 0;
    for (int k = 0; k < 3 && fit->has_origin; k++) {
        *size = fmax(*size, (fit->box[k].high - fit->box[k].low) / 2);
        vector_add_scaled(fit->origin, fit->box_axes[k], (fit->box[k].low + fit->box[k].high) / 2,
                          3);
    }
    Vector center;
    vector_copy(center, aimed ? choice->target : cameras->ball.center, 3);
    vector_scale(center, 1 / cameras->cascade.gain, 3);
    if (aimed && fit->has_origin)
        *size += vector_distance(fit->origin, center, 3);
    if (aimed || !fit->has_origin)
        vector_copy(fit->origin, center, 3);
    *size = *size > fit->request->shape->tolerance / 4 ? *size : 0;
    framing->distance =
        DISTANCE * (*size > 0 ? *size : cameras->ball.radius / cameras->cascade.gain);
    if (*size == 0)
        return true;
    TRY(measure_screen(fit, error));
    /* Perspective shifts the middle of the picture. A still is worth a second look to mend that. */
    if (fit->sample_count > 1 || aimed)
        return true;
    for (int k = 0; k < 2; k++)
        vector_add_scaled(fit->origin, fit->axes[k],
                          framing->distance * (fit->screen[k].low + fit->screen[k].high) / 2, 3);
    return measure_screen(fit, error);
}

/* The share of the picture that is left when labels have their room round the shape. */
static double room_for_labels(const View *view) {
    if (!view_has_labels(view))
        return 1;
    return fmax(1 - (view->has_axes ? 4.5 : 2.2) * view->font_size / MIN(view->width, view->height),
                0.5);
}

static bool fit_frames(Fit *fit, Error *error) {
    Framing *framing = fit->framing;
    TRY(find_span(fit, error));
    assert(fit->view);
    const CameraChoice *choice = &fit->view->cameras[3];
    const bool stereo = view_is_stereographic(fit->view);
    if (choice->has_eye && !stereo && choice->projection != SCHLEGEL &&
        !fit->request->has_keyframes)
        return true;
    if (fit->view->fit == FIT_WHOLE && !stereo)
        return fit_whole(fit, error);
    TRY(choose_orbit(fit, error));
    bool clipped = false;
    TRY(measure_box(fit, &clipped, error));
    if (clipped) {
        framing->horizon = NEAR_HORIZON;
        TRY(measure_box(fit, NULL, error));
    }
    double size = 0;
    TRY(aim(fit, &size, error));
    vector_copy(framing->target, fit->origin, 3);
    /* A point, or nothing at all, is shown at the scale of the whole shape. */
    double reach = size > 0 ? 0 : 1 / DISTANCE;
    for (int k = 0; k < 2 && size > 0; k++)
        reach = fmax(reach, fmax(-fit->screen[k].low, fit->screen[k].high) *
                                (k ? 1 : (double)fit->view->height / fit->view->width));
    const double share =
        fit->sample_count == 1 || fit->sample_count == fit->request->frames ? 0.9 : 0.84;
    framing->magnification =
        share * room_for_labels(fit->view) * tan(DEFAULT_FOV * M_PI / 360) / fmax(reach, 1e-3);
    return true;
}

bool framing_fit(Framing *framing, const FramingRequest *request, Error *error) {
    *framing = (Framing){.horizon = FAR_HORIZON, .distance = 1, .magnification = 1};
    Fit fit = {request, framing, projector_create(), .sample_count = count_samples(request)};
    const bool ok = fit.projector && fit_frames(&fit, error);
    projector_free(fit.projector);
    return ok;
}
