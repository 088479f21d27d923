/* The SDL window, and the few things that are drawn in it. Places are in points: `scale` pixels. */
#pragma once

#include "typeset/typesetter.h"

#include <SDL.h>

/* All zeros is closed. */
typedef struct {
    bool video_started;
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_Texture *picture;
    Typesetter *typesetter;
    int pixel_width, pixel_height;
    double scale;
    double mouse_scale; /* from the units of mouse events to points */
    double width, height;
} Window;

typedef struct {
    double x, y, width, height;
} Area;

/* Makes room for a picture of that many pixels, or as many as the screen has, and `extra` points
 * beside it. */
bool window_open(Window *window, int width, int height, double extra, Error *error);
void window_close(Window *window);

/* Takes note of a new size or a move to a screen of another density. */
void window_measure(Window *window);

bool window_set_picture(Window *window, const Image *image, Error *error);

/* Begins a new frame with the picture, at the top left. */
void window_draw_picture(const Window *window);

void window_fill(const Window *window, Area area, PackedColor color);

/* One line. If it is too long, its start is cut off. */
void window_write(const Window *window, Area area, Alignment alignment, PackedColor color,
                  const char *text);

/* Wrapped text on a backing, along the bottom of `area`. */
void window_write_banner(const Window *window, Area area, PackedColor color, PackedColor backing,
                         const char *text);
