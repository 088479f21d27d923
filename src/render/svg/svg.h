/* Writes a drawing as vectors. */
#pragma once

#include "scene/drawing.h"

/* What stands just before the command in the file. */
#define SVG_COMMAND_START "\"ndview-command\">"

bool svg_write(Text *text, const Drawing *drawing, const char *command, Error *error);
