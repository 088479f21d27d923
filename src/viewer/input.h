/* What the keys and the mouse do in the picture. */
#pragma once

#include "viewer/panel.h"

typedef enum { FLY_RIGHT, FLY_UP, FLY_BACK, TURN, MOVE_CUT, MOTION_COUNT } Motion;

enum { HELD_KEY_COUNT = 11 };

/* All zeros is ready for use. */
typedef struct {
    bool quit, shows_help;
    bool held[HELD_KEY_COUNT];
    Uint32 held_since[HELD_KEY_COUNT];
    /* Gathered since they were last applied. */
    double seconds[MOTION_COUNT], orbit[2], twist[2], wheel;
    enum { NO_DRAG, ORBITING, TWISTING } drag;
    Settings before_shift;
} Input;

void input_handle(Input *input, Session *session, Panel *panel, const Window *window,
                  const SDL_Event *event);

/* Applies what has gathered up to `now`, as one change. Returns whether a key is still held. */
bool input_apply(Input *input, Session *session, Uint32 now);

void input_draw_help(const Window *window, Area area);
void input_free(Input *input);
