/* Writes artwork as SVG. */
#pragma once

#include "render/vector/artwork.h"

bool svg_write(Text *text, const Artwork *artwork, const char *command);

/* Appends the command that the file carries, if it is an SVG that has one. */
void svg_read_command(Text *command, const Text *file);
