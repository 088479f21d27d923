/* PNG files, with the chunks written around ISA-L's deflate, which is many times zlib's speed. */
#pragma once

#include "render/image.h"

/* The keyword of the text chunk that holds the command. */
#define PNG_COMMAND_KEY "ndview-command"

/* `scratch` is kept between calls. */
bool png_write(Text *file, const Image *image, const char *command, Bytes *scratch);
