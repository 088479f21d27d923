/* What the keys and the mouse do to the view. */
#pragma once

#include "viewer/link/request.h"
#include "viewer/session/facts.h"

/* Carries out any request that only changes the session. The facts must be up to date. */
void session_act(Session *session, const SectionFacts *facts, const Request *request);
