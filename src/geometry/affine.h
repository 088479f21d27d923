/* Affine maps, built up by turning their results and dropping axes from them. */
#pragma once

#include "geometry/vector.h"

typedef struct {
    int inputs, outputs;
    Form rows[MAX_DIMENSION];
} Affine;

void affine_identity(Affine *map, int dimension);

bool affine_is_identity(const Affine *map);

/* Puts a space into the first axes of one that has at least as many. */
Affine affine_embedding(int inputs, int outputs);

void affine_apply(const Affine *map, const double *point, double *result);

/* As affine_apply, for a direction. */
void affine_apply_linear(const Affine *map, const double *direction, double *result);

/* How far each result may be off, if each input may be by so much. */
void affine_carry_rounding(const Affine *map, const double *rounding, double *result);

/* The function direction . map(p). */
Form affine_along(const Affine *map, const double *direction);

/* Moves axis `from` toward axis `to`. Multiples of 90 degrees are exact. */
void affine_turn(Affine *map, int from, int to, double degrees);

/* The shortest turn that takes the unit vector `direction` onto the last axis. */
void affine_turn_onto_last(Affine *map, const double *direction);

/* Drops the direction of the unit vector `normal`. Along an axis the others keep their order; any
 * other normal is first turned onto the last axis. */
void affine_flatten(Affine *map, const double *normal);

/* False if the map takes two points to one. Any further results of the inverse vanish just on the
 * image. */
bool affine_invert(const Affine *map, Affine *inverse);
