/* The settings at one moment, as numbers, checked against the shape. */
#pragma once

#include "geometry/cascade.h"
#include "scene/clock.h"
#include "shapes/shape.h"

enum { MAX_TURNS = 1024 };

typedef struct {
    int from, to;
    double degrees;
    int first; /* if not negative, the turn is instead that of --first for this rank */
} Turn;

typedef struct {
    Form left;    /* the equation's left side, in the turned axes */
    Slice right;  /* evaluated again once the extent is known, if it uses min or max */
    double level; /* of left.slope . p on the hyperplane, if it does not */
} CutEquation;

/* In the order of --project's choices. */
typedef enum { PERSPECTIVE, ORTHO, STEREO, SCHLEGEL, COXETER } Projection;

typedef struct {
    bool has_eye, has_target;
    Vector eye, target;
    double fov;
    Projection projection;
} CameraChoice;

enum { CULL_BACK = 1, CULL_FRONT = 2, CULL_INNER = 4 };

/* Valid while the settings that it was read from are. */
typedef struct {
    const Settings *settings;
    Clock clock;
    int dimension; /* of the shape */
    int turn_count, cut_count;
    Turn turns[MAX_TURNS];
    CutEquation cuts[MAX_DIMENSION];

    int top_camera; /* the dimension of the highest camera; below 3 if there is none */
    CameraChoice cameras[MAX_DIMENSION + 1];
    double orbit[2];
    bool coxeter;
    int basis_rows, basis_length; /* of --basis or the Coxeter plane; no rows if neither */
    Vector basis[3];

    double numbers[OPTION_COUNT]; /* of the KIND_NUMBER options; NaN where left to suit the shape */
    unsigned cull;
    uint64_t hidden_types; /* a bit for each, the lowest for type 1 */
} View;

bool view_read(View *view, const Settings *settings, Clock clock, const Shape *shape, Error *error);

/* Reads a plane such as xw or x1x7 into the turn's axes. */
bool view_read_plane(Slice plane, int dimension, Turn *turn, Error *error);

/* Fails with a list of the axes that there are. */
bool view_check_axis(int axis, int dimension, Error *error);

/* Whether the cut's level depends on min or max. */
bool cut_equation_uses_extent(const CutEquation *cut);
