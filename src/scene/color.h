/* Colours: their names, the maps for quantities and the palettes for kinds. */
#pragma once

#include "geometry/lattice.h"

enum { COLORMAP_SIZE = 256 };

#define RGB(hex) ((PackedColor)(0xFF000000U | (hex) >> 16 | ((hex)&0xFF00) | ((hex)&0xFF) << 16))

/* "transparent" is white with an alpha of 0. */
bool color_parse(const char *text, PackedColor *color, Error *error);

bool color_is_dark(PackedColor color);
PackedColor color_mix(PackedColor a, PackedColor b, double t);

/* `map` is a choice of --colormap. Its steps are even in OKLab, and it leaves out the end that
 * would vanish against `background`. */
void colormap_fill(PackedColor table[COLORMAP_SIZE], int map, PackedColor background);

/* Eight colours that stay apart without red or green cones: a light set for faces or on black, and
 * Paul Tol's "muted" for lines on white. */
PackedColor palette_color(size_t index, bool light);
