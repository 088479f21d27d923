/* Volumes and outward directions, from a consistent orientation of every element.
 *
 * An element is the signed sum of the pyramids from its centre over its facets, which holds for
 * non-convex ones too. Where a boundary comes in several patches, as round a hole, a point in
 * each tells which side is in. Where a star overlaps itself each layer counts, and a warped element
 * is measured by its shadow on a flat through it. */
#pragma once

#include "geometry/lattice.h"

typedef struct {
    double volume;    /* of the top rank; NaN if an element has no orientation, or no inside */
    double boundary;  /* of those facets of the top rank that an odd number of its elements hold */
    bool has_patches; /* some boundary came in several, so that a point had to tell its inside */
} Measure;

bool lattice_measure(const Lattice *lattice, Measure *measure);

/* For `facets`, elements of one rank below the dimension, appends to `planes` a point in each and
 * then its unit normal, which points out of what they enclose together. */
bool lattice_facet_planes(const Lattice *lattice, Span facets, Doubles *planes);

/* Appends the length, area or volume of each element of a rank. */
bool lattice_volumes(const Lattice *lattice, int rank, Doubles *volumes);

/* Appends the angle in degrees at each ridge that two facets share. With `has_bodies` those are the
 * facets of the top rank, and the angle is the inner one. Otherwise they are the top rank itself,
 * and the angle is at most 180. */
bool lattice_angles(const Lattice *lattice, bool has_bodies, Doubles *angles);

/* The shortest, mean and longest edge; all 1 where there are no edges. */
typedef struct {
    double shortest, mean, longest;
} EdgeLengths;

EdgeLengths edge_lengths(const Lattice *lattice);
