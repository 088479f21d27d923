#include "scene/framing.h"

/* The eye's distance in radii of what it shows: far enough for a calm perspective. */
static const double DISTANCE = 5;

/* A stereographic view is whole unless it enlarges something by more than the first of these. Then
 * it is taken to run to infinity, and is cut off sooner, so that its middle stays large. */
static const double FAR_HORIZON = 45, NEAR_HORIZON = 7;

typedef struct {
    Shot *shot;
    Stage *stage;
    int sample_count;
    double axes[3][3];
    bool has_origin;
    double origin[3]; /* the first point seen; offsets from it keep their digits */
    Interval box[3];  /* along the axes */
    Interval screen[2];
} Fit;

/* Every frame of a short or light animation. Otherwise the two ends, and between them times that
 * keep step with no spin. */
static int count_samples(const Shot *shot) {
    const bool moves = settings_animate(&shot->settings) || shot->keyframes->count;
    const double weight =
        (double)(shot->shape->lattice.vertex_count + lattice_count(&shot->shape->lattice, 1) + 1);
    const double affordable =
        settings_given(&shot->settings, OPT_PROJECT) ? 1e5 / weight : 5e5 / weight;
    return moves ? MIN(shot->frames, (int)CLAMP(affordable, 40, 360)) : 1;
}

static double sample_frame(const Fit *fit, int sample) {
    if (fit->sample_count == fit->shot->frames || sample == 0)
        return sample;
    if (sample == fit->sample_count - 1)
        return fit->shot->frames - 1;
    return floor((sample - 1 + generic_fraction((size_t)sample)) / (fit->sample_count - 2) *
                 fit->shot->frames);
}

/* The span of the fullest section, in the space of the top camera. */
static bool find_span(Fit *fit, Error *error) {
    Stage *stage = fit->stage;
    const Shape *shape = fit->shot->shape;
    Basis *best = &fit->shot->framing.choices.span, own;
    for (int sample = 0; sample < fit->sample_count; sample++) {
        TRY(stage_pose(stage, fit->shot, sample_frame(fit, sample), (PoseRequest){0}, error));
        Affine placement;
        rig_placement(&stage->view, &stage->pose, &placement);
        cloud_span(lattice_cloud(stage->look.ghost ? &shape->lattice : stage->pose.section),
                   4 * shape->tolerance, &own);
        Basis span = {.dimension = placement.outputs};
        for (int i = 0; i < own.count; i++) {
            Vector direction;
            affine_apply_linear(&placement, own.rows[i], direction);
            basis_extend(&span, direction, 1e-6);
        }
        if (span.count > best->count)
            *best = span;
        if (span.count == span.dimension || !stage->view.cut_count)
            break;
    }
    return true;
}

/* Visits each point, as an offset along the camera's axes, at the default fields of view. */
static bool survey(Fit *fit, void (*visit)(Fit *, const double *, double radius), bool *clipped,
                   Error *error) {
    const Stage *stage = fit->stage;
    const Cascade *cascade = &stage->rig.cascade;
    for (int sample = 0; sample < fit->sample_count; sample++) {
        TRY(stage_model(fit->stage, fit->shot, sample_frame(fit, sample), FOR_FRAMING, error));
        if (sample == 0)
            lens_axes(stage->rig.direction, fit->axes);
        const Sphere *sphere = &stage->rig.sphere;
        for (size_t i = 0; i < stage->figure->point_count; i++) {
            const double *source = figure_point(stage->figure, i);
            Vector point;
            point[0] = point[1] = point[2] = 0;
            const double weight = cascade_apply(cascade, source, point);
            if (sphere->dimension && clipped)
                *clipped |= form_value(&cascade->clips[sphere->before.clip_count], source,
                                       stage->figure->dimension) < 1e-6;
            vector_scale(point, 1 / cascade->gain, 3);
            if (!fit->has_origin)
                vector_copy(fit->origin, point, 3);
            fit->has_origin = true;
            vector_subtract(point, point, fit->origin, 3);
            const double offset[] = {vector_dot(point, fit->axes[0], 3),
                                     vector_dot(point, fit->axes[1], 3),
                                     vector_dot(point, fit->axes[2], 3)};
            visit(fit, offset, BALL_RATIO * stage->strut_radius / weight);
        }
    }
    return true;
}

static void widen_box(Fit *fit, const double *offset, double radius) {
    (void)radius;
    for (int k = 0; k < 3; k++)
        interval_include(&fit->box[k], offset[k]);
}

static void widen_screen(Fit *fit, const double *offset, double radius) {
    const Stage *stage = fit->stage;
    const double distance = fit->shot->framing.distance;
    const bool flat =
        stage->rig.cascade.numerator.outputs < 3 || stage->view.cameras[3].projection == ORTHO;
    const double shrinking = 1 / (flat ? distance : fmax(distance - offset[2], 0.1 * distance));
    for (int k = 0; k < 2; k++) {
        interval_include(&fit->screen[k], (offset[k] - radius) * shrinking);
        interval_include(&fit->screen[k], (offset[k] + radius) * shrinking);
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
    Framing *framing = &fit->shot->framing;
    const Stage *stage = fit->stage;
    const CameraChoice *choice = &stage->view.cameras[3];
    const bool aimed = choice->has_target && stage->rig.cascade.numerator.outputs == 3;
    *size = 0;
    for (int k = 0; k < 3 && fit->has_origin; k++) {
        *size = fmax(*size, (fit->box[k].high - fit->box[k].low) / 2);
        vector_add_scaled(fit->origin, fit->axes[k], (fit->box[k].low + fit->box[k].high) / 2, 3);
    }
    Vector center;
    vector_copy(center, aimed ? choice->target : stage->rig.ball.center, 3);
    vector_scale(center, 1 / stage->rig.cascade.gain, 3);
    if (aimed && fit->has_origin)
        *size += vector_distance(fit->origin, center, 3);
    if (aimed || !fit->has_origin)
        vector_copy(fit->origin, center, 3);
    *size = *size > fit->shot->shape->tolerance / 4 ? *size : 0;
    framing->distance =
        DISTANCE * (*size > 0 ? *size : stage->rig.ball.radius / stage->rig.cascade.gain);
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

bool framing_fit(Shot *shot, Stage *stage, Error *error) {
    Framing *framing = &shot->framing;
    *framing = (Framing){.choices.horizon = FAR_HORIZON, .distance = 1, .magnification = 1};
    Fit fit = {.shot = shot, .stage = stage, .sample_count = count_samples(shot)};
    TRY(find_span(&fit, error));
    const CameraChoice *choice = &stage->view.cameras[3];
    if (choice->has_eye && !stage->look.stereo && choice->projection != SCHLEGEL &&
        !shot->keyframes->count)
        return true;
    bool clipped = false;
    TRY(measure_box(&fit, &clipped, error));
    if (clipped) {
        framing->choices.horizon = NEAR_HORIZON;
        TRY(measure_box(&fit, NULL, error));
    }
    double size = 0;
    TRY(aim(&fit, &size, error));
    vector_copy(framing->target, fit.origin, 3);
    /* A point, or nothing at all, is shown at the scale of the whole shape. */
    double reach = size > 0 ? 0 : 1 / DISTANCE;
    for (int k = 0; k < 2 && size > 0; k++)
        reach = fmax(reach, fmax(-fit.screen[k].low, fit.screen[k].high) *
                                (k ? 1 : (double)shot->height / shot->width));
    const double share = fit.sample_count == 1 || fit.sample_count == shot->frames ? 0.9 : 0.84;
    framing->magnification = share * tan(DEFAULT_FOV * M_PI / 360) / fmax(reach, 1e-3);
    return true;
}
