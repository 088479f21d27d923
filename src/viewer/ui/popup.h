/* What drops down from a row: a list of its choices, and for a colour also a picker. */
#pragma once

#include "viewer/ui/ui.h"

/* All zeros is closed. */
typedef struct {
    bool is_open;
    Control control;
    Strings choices;
    Area anchor, area;
    int current, first_shown; /* the first is -1 if no choice is marked */
    double hue, saturation, brightness;
    Widget held; /* a part of the picker that is being dragged, or else a label */
} Popup;

/* `anchor` is the box that it drops from. */
void popup_open(Popup *popup, const Ui *ui, const Control *control, Area anchor);
void popup_draw(Popup *popup, Ui *ui);

/* While it is open it takes every key and click. Returns whether the event was one. */
bool popup_handle(Popup *popup, Ui *ui, const SDL_Event *event);
void popup_free(Popup *popup);
