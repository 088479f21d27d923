/* Opens the shape that some settings name. */
#pragma once

#include "expression/open.h"
#include "settings/settings.h"

/* The list `inputs` gains the paths of the files that it came from. */
Shape *loader_open(const Settings *settings, const ShapeNeeds *needs, const Observer *observer,
                   Text *inputs, Error *error);

/* The same on a thread of its own, so that it returns at once when the observer says to stop, even
 * in a step that reports no progress. That thread then ends by itself. */
Shape *loader_open_interruptibly(const Settings *settings, const ShapeNeeds *needs,
                                 const Observer *observer, Text *inputs, Error *error);
