/* Describes the session for the event thread. */
#pragma once

#include "viewer/link/snapshot.h"
#include "viewer/session/facts.h"

/* Fills in all that follows from these. `hover` is the element under the pointer. */
bool session_report(Snapshot *snapshot, const Session *session, const SectionFacts *facts,
                    const Pick *hover);
