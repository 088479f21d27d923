/* Turns are about the origin, but a hand means to turn the shape where it is. So after such a turn
 * the cuts and the camera catch up with the shape's centre. */
#pragma once

#include "viewer/session/session.h"

/* As session_commit, for an edit that turns the shape. */
bool session_commit_turn(Session *session, bool made);
