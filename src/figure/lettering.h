/* What the parts of a figure that set text share. */
#pragma once

#include "render/vector/artwork.h"

/* The core has no fonts, so it is told how wide a text is. */
typedef struct {
    double (*measure)(void *context, Slice text, double size);
    void *context;
} TextRuler;

typedef struct {
    Artwork *artwork;
    TextRuler ruler;
    double size; /* of ordinary text */
    PackedColor background;
    double opacity; /* of all that is added, as when a shot fades */
} Lettering;

/* Ticks and the like are this much smaller. */
#define SMALL_TEXT 0.8

static inline double lettering_width(const Lettering *lettering, Slice text, double size) {
    return lettering->ruler.measure(lettering->ruler.context, text, size);
}

/* Centred text in the colour that suits the background. */
static inline ArtItem lettering_item(const Lettering *lettering, ArtClass class, double opacity) {
    return (ArtItem){.class = class,
                     .color =
                         color_fade(ink_on(lettering->background), opacity * lettering->opacity),
                     .size = (float)lettering->size,
                     .alignment = ALIGN_CENTER};
}

static inline PackedColor lettering_halo(const Lettering *lettering, double opacity) {
    return color_fade(lettering->background | 0xFF000000, 0.85 * opacity * lettering->opacity);
}
