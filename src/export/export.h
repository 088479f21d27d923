/* All that ndview does without a window: -o, --info and --plan. */
#pragma once

#include "base/observer.h"
#include "settings/settings.h"

bool export_is_asked_for(const Settings *flags);
bool export_run(const Settings *flags, const Observer *observer, Error *error);
