/* The window. */
#pragma once

#include "base/observer.h"
#include "settings/settings.h"

/* Returns when the user closes it. */
bool viewer_run(const Settings *flags, const Observer *observer, Error *error);
