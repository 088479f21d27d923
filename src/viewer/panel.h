/* The column of controls beside the picture: how they are drawn, dragged and typed into. */
#pragma once

#include "viewer/controls.h"
#include "viewer/window.h"

#include <limits.h>

enum { PANEL_WIDTH = 300 };

#define PANEL_BACKGROUND RGB(0x1B1F29)
#define PANEL_TEXT RGB(0xE4E8F0)
#define PANEL_ACCENT RGB(0xF4A259)

/* All zeros is shown, and ready for use. */
typedef struct {
    bool hidden;
    double scroll;
    Controls controls;
    KeyedList marks;

    enum { IDLE, DRAGGING, TYPING } state;
    Control active; /* as it was when taken hold of, so that its range holds still */
    bool has_moved;
    double pointer_x;
    char typed[PATH_MAX];
} Panel;

/* The points of the window's width that the panel takes up. */
double panel_width(const Panel *panel);

/* Returns whether the event was the panel's. */
bool panel_handle(Panel *panel, Session *session, const Window *window, const SDL_Event *event);

/* Applies the drag so far. Once for many events, so that a slow shape does not fall behind. */
void panel_apply_drag(Panel *panel, Session *session, const Window *window);

/* Starts typing the name of a shape. */
void panel_ask_for_shape(Panel *panel);

bool panel_draw(Panel *panel, const Session *session, const Window *window);
void panel_free(Panel *panel);
