/* Rewrites the names of files within settings. */
#pragma once

#include "settings/settings.h"

/* Appends the text that is to stand for `path`. */
typedef void PathRewriter(Text *result, const char *path, const char *context);

/* Rewrites whatever could be a file's name: whole values, what follows "NAME=", quoted files. */
bool settings_rewrite_paths(Settings *settings, PathRewriter *rewrite, const char *context);
