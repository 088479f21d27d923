/* Writes a drawing as vectors. */
#pragma once

#include "drawing/drawing.h"

bool svg_write(Text *text, const Drawing *drawing, const char *command, Error *error);

/* Appends the command that the file carries, if it is an SVG that has one. */
void svg_read_command(Text *command, const Text *file);
