/* What the keys and the mouse do to the view. */
#pragma once

#include "viewer/link/request.h"
#include "viewer/session/tally.h"

/* Carries out any request that only changes the session. The tally must be up to date. */
void session_act(Session *session, const Tally *tally, const Request *request);
