/* Writes a drawing as vectors. */
#pragma once

#include "scene/drawing.h"

/* What stands around the command in the file. */
#define SVG_COMMAND_START "<desc id=\"ndview-command\">"
#define SVG_COMMAND_END "</desc>"

bool svg_write(Text *text, const Drawing *drawing, const char *command, Error *error);
