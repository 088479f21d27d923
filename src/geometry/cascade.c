#include "geometry/cascade.h"

static double fov_magnification(double fov) {
    return tan(DEFAULT_FOV * M_PI / 360) / tan(fov * M_PI / 360);
}

void cascade_begin(Cascade *cascade, const Affine *placement) {
    cascade->numerator = cascade->parallel = *placement;
    cascade->weight = (Form){.offset = 1};
    cascade->depth = (Form){0};
    cascade->gain = 1;
    cascade->clip_count = 0;
}

void cascade_add(Cascade *cascade, const Camera *camera) {
    Affine *numerator = &cascade->numerator;
    const int n = numerator->inputs, dimension = numerator->outputs, last = dimension - 1;
    Vector direction;
    vector_subtract(direction, camera->eye, camera->target, dimension);
    const double distance = vector_normalize(direction, dimension);
    for (int i = 0; i < dimension; i++)
        form_add_scaled(&numerator->rows[i], &cascade->weight, -camera->target[i], n);
    affine_turn_onto_last(numerator, direction);
    affine_turn_onto_last(&cascade->parallel, direction);
    form_add_scaled(&cascade->depth, &cascade->parallel.rows[last], 1, n);
    if (!camera->orthographic) {
        const Form before = cascade->weight;
        form_add_scaled(&cascade->weight, &numerator->rows[last], -1 / distance, n);
        Form *clip = &cascade->clips[cascade->clip_count++];
        *clip = cascade->weight;
        form_add_scaled(clip, &before, -camera->near / distance, n);
    }
    numerator->outputs = cascade->parallel.outputs = last;
    const double magnification = fov_magnification(camera->fov);
    for (int i = 0; i < last; i++)
        form_scale(&numerator->rows[i], magnification, n);
    cascade->gain *= magnification;
}

double cascade_apply(const Cascade *cascade, const double *point, double *result) {
    const double weight = form_value(&cascade->weight, point, cascade->numerator.inputs);
    affine_apply(&cascade->numerator, point, result);
    vector_scale(result, 1 / weight, cascade->numerator.outputs);
    return weight;
}

static Form compose(const Form *form, const Cascade *cascade) {
    Form result = affine_along(&cascade->numerator, form->slope);
    form_add_scaled(&result, &cascade->weight, form->offset, cascade->numerator.inputs);
    return result;
}

void cascade_warp(Cascade *cascade, const Affine *numerator, const Form *weight) {
    Affine warped = cascade->numerator;
    for (int i = 0; i < numerator->outputs; i++)
        warped.rows[i] = compose(&numerator->rows[i], cascade);
    const Form before = cascade->weight;
    cascade->weight = compose(weight, cascade);
    cascade->numerator = warped;
    Form *clip = &cascade->clips[cascade->clip_count++];
    *clip = cascade->weight;
    form_add_scaled(clip, &before, -0.01, warped.inputs);
}
