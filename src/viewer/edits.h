/* Changes to the view. Those named edit_* only change the session's `edit`, and are false when
 * memory runs out, so that several can be committed together. */
#pragma once

#include "viewer/digits.h"
#include "viewer/session.h"

/* Frames the whole shape, so that the scale holds still and nothing is cropped while it moves. */
bool edit_steady_cameras(Session *session);

/* Writes the places of the automatic cameras into the flags. */
bool edit_pin_cameras(Session *session);

/* Leaves the cameras to be placed and fitted automatically again. */
void edit_free_cameras(Session *session);

bool edit_turn(Session *session, int from, int to, double degrees);

/* The angle of the last turn, if that is a plain one in the current plane; else 0. */
double session_plane_angle(const Session *session);

/* Moves on through the planes, in either direction. */
void session_step_plane(Session *session, int step);

bool edit_cut_count(Session *session, int count);
bool edit_cut_level(Session *session, int cut, const char *level);

/* The level of a cut, and the least and greatest at which it meets the shape. */
double session_cut_level(const Session *session, int cut, Interval *extent);

/* Sets one coordinate of an eye or target. */
bool edit_camera_coordinate(Session *session, OptionId id, int dimension, int axis,
                            const char *value);

/* Swings the 3-D eye round its target by degrees, and flies both right, up and back by shares of
 * their distance. */
bool edit_move_camera(Session *session, const double orbit[2], const double flight[3]);

bool edit_zoom(Session *session, double factor);

/* Takes a file, an expression, an equation, a scene or an effect. */
bool edit_open(Session *session, const char *name);

/* Opens the bundled shape before or after this one. */
bool edit_step_shape(Session *session, int step);

bool edit_reset(Session *session);
