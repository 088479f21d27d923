/* How far a lattice's coordinates may be from what was meant. Each axis is judged by itself, so
 * that no result depends on the units of any axis. */
#pragma once

#include "geometry/lattice.h"

/* Numbers that span fewer units of their last place than this were not rounded, but are few. */
enum { LEAST_ROUNDED_SPAN = 500 };

/* Whether all axes have the same rounding. */
bool lattice_has_one_unit(const Lattice *lattice);

/* The lowest and highest coordinate on each axis. */
void cloud_bounds(Cloud cloud, Interval *bounds);

/* For each axis, what arithmetic may have done to the coordinates: `share` of the axis's extent,
 * and the last bits of a double. */
void cloud_noise(Cloud cloud, double share, double *noise);

/* What decides whether a vertex lies in a cut. */
typedef struct {
    Vector margins;    /* how far it may be off along each axis */
    Vector magnitudes; /* of the largest coordinate on each axis */
} Allowance;

Allowance lattice_allowance(const Lattice *lattice);

/* That of a shape which fills this box, and whose axes were rounded to those units. */
Allowance box_allowance(const Interval *box, const double *rounding, int dimension);

/* How far from a plane with this unit normal a vertex may be, and still lie in it. A normal that
 * came out of a turn is itself uncertain in its last bits. */
double allowance_across(const Allowance *allowance, const double *normal, int dimension,
                        bool turned);

/* Lengths below this count as zero, whatever their direction. It serves drawing and the sorting of
 * cells into types, and decides no count. */
double lattice_tolerance(const Lattice *lattice);
