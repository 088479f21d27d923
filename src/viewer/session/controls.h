/* Lists the panel's rows, and carries out what is done to them. */
#pragma once

#include "viewer/link/control.h"
#include "viewer/session/facts.h"

bool controls_list(Controls *controls, const Session *session, const SectionFacts *facts);

/* An empty text, or "auto", goes back to the default. A switch takes "true" or "false". */
void control_set(const Control *control, Session *session, const char *text);
