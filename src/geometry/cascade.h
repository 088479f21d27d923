/* Cameras that each take away one dimension, folded into one projective map. */
#pragma once

#include "geometry/affine.h"

#define DEFAULT_FOV 60.0

typedef struct {
    Vector eye, target; /* different points */
    double fov;         /* degrees */
    bool orthographic;
    double near; /* what is less than this far in front of the eye is clipped */
} Camera;

/* A point p goes to numerator(p) / weight(p). */
typedef struct {
    Affine numerator;
    Form weight;
    Affine parallel; /* the same map with every camera orthographic and at the default fov */
    double gain;     /* the product of the cameras' magnifications by field of view */
    Form depth;      /* the sum of the cameras' depths, rising toward their eyes */
    int clip_count;
    Form clips[MAX_DIMENSION + 5]; /* what is seen is where none is negative */
} Cascade;

/* A cascade of no cameras, which just applies `placement`. */
void cascade_begin(Cascade *cascade, const Affine *placement);

/* Adds a camera that stands in the space of the results so far. Its own results have the target at
 * their origin, and keep the size of what lies as far away as the target. */
void cascade_add(Cascade *cascade, const Camera *camera);

/* Takes each result y on to numerator(y) / weight(y), in as many dimensions. */
void cascade_warp(Cascade *cascade, const Affine *numerator, const Form *weight);

/* Returns the weight, whose inverse is how much perspective enlarges things at that point. */
double cascade_apply(const Cascade *cascade, const double *point, double *result);
