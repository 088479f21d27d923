/* Flats and planes through points that are known only roughly, by Gram-Schmidt with pivoting. */
#pragma once

#include "base/sets.h"
#include "geometry/vector.h"

/* Orthonormal axes, each along what one vector adds to those before it. */
typedef struct {
    Basis axes;
    uint32_t chosen[MAX_WIDTH]; /* that vector */
    Vector lengths;             /* of what it adds */
} RoundFrame;

/* Finds up to `most` axes for `count` vectors of `width` numbers, each time from the one that adds
 * the most. The vectors are overwritten. */
void frame_span(RoundFrame *frame, double *vectors, size_t count, int width, int most);

/* The same for the offsets of some points from the first of them. `scratch` is only that. */
bool frame_through(RoundFrame *frame, Cloud cloud, Span points, int most, Doubles *scratch);

/* The coordinates in which the vectors that the frame spans are about equally wide every way. */
void frame_make_round(const RoundFrame *frame, const double *vector, double *result);

/* The x for which the `count` rows of `width` numbers come nearest to their targets, each of which
 * follows its row. `rows` is overwritten. An unknown that the rows do not fix is 0. */
void least_squares(double *rows, size_t count, int width, double *x);

/* Moves `plane` to the least-squares plane of some points, keeping the side that it faces. `flat`
 * is their frame_through, and has one axis less than the cloud. */
bool plane_fit(Form *plane, Cloud cloud, Span points, const RoundFrame *flat, Doubles *scratch);
