/* Which key does what on the user's keyboard. The keys that are held go by their places, so that
 * they lie together. Every other keeps its letter, unless the layout lacks that or has it in one of
 * those places; then it takes its place on an American keyboard, or else any that is free. */
#pragma once

#include "base/text.h"
#include "viewer/ui/sdl.h"

typedef enum {
    KEY_FORWARD,
    KEY_LEFT,
    KEY_BACK,
    KEY_RIGHT,
    KEY_RISE,
    KEY_SINK,
    KEY_INWARD,
    KEY_OUTWARD,
    KEY_TURN_BACK,
    KEY_TURN_ON,
    KEY_LOWER_CUT,
    KEY_RAISE_CUT,
    HELD_KEY_COUNT,
    KEY_LEVEL_BELOW = HELD_KEY_COUNT,
    KEY_LEVEL_ABOVE,
    KEY_PLANE_BEFORE,
    KEY_PLANE_AFTER,
    KEY_ADD_CUT,
    KEY_REMOVE_CUT,
    KEY_SHAPE_BEFORE,
    KEY_SHAPE_AFTER,
    KEY_FRAME_BEFORE,
    KEY_FRAME_AFTER,
    KEY_OPEN,
    KEY_STYLE,
    KEY_PAUSE,
    KEY_FIT,
    KEY_RESET,
    KEY_CAMERA,
    KEY_LOOK,
    KEY_COMMAND,
    KEY_SCREENSHOT,
    KEY_HELP,
    KEY_COUNT
} Key;

typedef struct {
    SDL_Scancode places[KEY_COUNT];
} Keymap;

/* For the layout that is in use. */
void keymap_build(Keymap *keymap);

/* KEY_COUNT if that key does nothing. */
Key keymap_find(const Keymap *keymap, SDL_Scancode place);

/* Appends what is printed on the key. */
void keymap_add_name(const Keymap *keymap, Key key, Text *text);
