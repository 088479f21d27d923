/* Reloads what has changed on disk. What is now faulty stays as it was, and the session keeps the
 * fault until the file is mended. */
#pragma once

#include "viewer/session/session.h"

/* Returns whether anything had changed. */
bool session_reload(Session *session);
