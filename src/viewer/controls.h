/* The panel's rows: what each shows and what changing it does, with nothing of how it is drawn. */
#pragma once

#include "viewer/edits.h"

typedef enum { ROW_HEADING, ROW_NOTE, ROW_FIELD, ROW_SLIDER, ROW_CHOICE, ROW_SWITCH } RowKind;

typedef enum {
    ON_NOTHING,
    ON_SHAPE,
    ON_PLAYING,
    ON_FRAME,
    ON_PLANE,
    ON_ANGLE,
    ON_CUT_COUNT,
    ON_CUT,
    ON_OPTION, /* `option`, or for a keyed one its value under `key` */
    ON_COORDINATE,
} Subject;

typedef struct {
    RowKind kind;
    Subject subject;
    OptionId option;
    int index; /* a cut's number, or a camera's dimension */
    int axis;  /* of a coordinate, or a component of a uniform */
    int size;  /* a uniform's count of components */
    double others[4];
    Name key;
    char label[48], text[160];
    double value;
    Interval range;
    bool whole; /* takes integers only */
    bool typed; /* a choice that can be typed as well */
} Control;

typedef ARRAY(Control) Controls;

bool controls_list(Controls *controls, const Session *session);

/* An empty text, or "auto", goes back to the default. */
void control_set_text(const Control *control, Session *session, const char *text);

/* Sets a slider, snapping to any of its marks within `snap`. */
void control_set_value(const Control *control, Session *session, double value, double snap);

/* Moves a choice on to the next one that can be shown, or flips a switch. */
void control_step(const Control *control, Session *session, int step);

/* The values that a slider snaps to, rising. For a cut, those at which it meets vertices. */
bool control_marks(const Control *control, const Session *session, KeyedList *marks);

Control control_for_option(const Session *session, OptionId id);
Control control_for_cut(const Session *session, int cut);
