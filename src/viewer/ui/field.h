/* One line of text that is being edited. */
#pragma once

#include "viewer/ui/pen.h"

#include <limits.h>

typedef struct {
    char text[PATH_MAX];
    size_t caret, anchor; /* in bytes; what lies between them is selected */
    double scroll;
    Area box; /* where it was last drawn */
} Field;

/* All of it is selected, so that typing replaces it. */
void field_set(Field *field, const char *text);

/* Replaces the selection. */
void field_type(Field *field, const char *text);

/* The letter that a key counts as with Ctrl, even on a keyboard that has no Latin ones. */
SDL_Keycode shortcut_letter(SDL_Keysym key);

void field_press(Field *field, SDL_Keysym key);

/* Puts the caret at a place in the window. With `extends`, the selection reaches to there. */
void field_point(Field *field, Pen *pen, double x, bool extends);

void field_draw(Field *field, Pen *pen, Area box, PackedColor backing);
