/* The flat in which some hyperplanes meet. */
#pragma once

#include "geometry/affine.h"

typedef struct {
    const Form *items;
    int count;
} Planes;

typedef struct {
    Vector origin;
    Basis normals;
    Basis axes; /* once it is finished; those of the space that lie in it keep their order */
} Flat;

/* Begins with the whole space. The origin stays the flat's nearest point to this one. */
void flat_begin(Flat *flat, const double *near, int dimension);

/* Narrows it to where normal . x is `level`. If it is parallel to that, it stays as it is, and the
 * result is how far it misses; otherwise that is 0. */
double flat_narrow(Flat *flat, const double *normal, double level);

void flat_finish(Flat *flat);

/* From its own coordinates to those of the space. */
Affine flat_placement(const Flat *flat);

/* Moves a point into one more hyperplane, which it is above by `excess`, along the part of the
 * normal that the earlier ones leave. False if that is no longer than `least`. */
bool step_into_plane(Basis *earlier, const double *normal, double excess, double least,
                     double *point);
