/* Colours as people type them. */
#pragma once

#include "drawing/color.h"

/* A name, #rgb or #rrggbb. "transparent" is white with an alpha of 0. */
bool color_parse(const char *text, PackedColor *color, Error *error);

/* As #rrggbb. */
void color_print(char text[8], PackedColor color);
