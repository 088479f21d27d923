/* What changing a control does. */
#include "viewer/controls.h"

#include "values/axes.h"

#include <stdio.h>

/* More levels than this are too close together to be worth snapping to. */
enum { MOST_MARKS = 64, MOST_MARKED_VERTICES = 20000 };

static bool edit_option(const Control *control, Session *session, const char *text, Error *error) {
    Settings *edit = &session->edit;
    const OptionId id = control->option;
    /* These would otherwise hide the change. */
    if (id == OPT_COLOR || id == OPT_COLOR_BY)
        settings_remove(edit, id == OPT_COLOR ? OPT_COLOR_BY : OPT_COLOR);
    if (id == OPT_PROJECT || id == OPT_GHOST)
        edit_free_cameras(session);
    if (!control->key[0] && (!text[0] || slice_is(slice_of(text), "auto"))) {
        settings_remove(edit, id);
        return true;
    }
    Text value = {0};
    text_format(&value, "%s%s", control->key, control->key[0] ? "=" : "");
    for (int i = 0; i < MAX(control->size, 1); i++) {
        text_add(&value, i ? "," : "");
        if (i == control->axis)
            text_add(&value, text);
        else
            text_add_number(&value, control->others[i]);
    }
    const bool ok = !value.failed && settings_accept(edit, id, text_string(&value), error);
    text_free(&value);
    return ok;
}

static bool edit_number(const Control *control, Session *session, const char *text, Error *error) {
    double number = 0;
    TRY(clock_evaluate(STILL, slice_of(text), NULL, &number, error));
    if (control->subject == ON_CUT_COUNT)
        return edit_cut_count(session, (int)CLAMP(number, 0, MAX_DIMENSION));
    if (control->subject == ON_ANGLE)
        return edit_steady_cameras(session) &&
               edit_turn(session, session->plane[0], session->plane[1],
                         number - session_plane_angle(session));
    session->paused = true;
    session_seek(session, round(CLAMP(number, 0, session->timeline->frames - 1)));
    return true;
}

static bool edit(const Control *control, Session *session, const char *text, Error *error) {
    Turn turn;
    TRY(session_begin_edit(session));
    switch (control->subject) {
    case ON_SHAPE:
        return !text[0] || edit_open(session, text);
    case ON_PLANE:
        TRY(read_plane(slice_of(text), session_view(session)->dimension, &turn, error));
        memcpy(session->plane, (int[]){turn.from, turn.to}, sizeof session->plane);
        return true;
    case ON_CUT:
        return edit_steady_cameras(session) && edit_cut_level(session, control->index, text);
    case ON_COORDINATE:
        return edit_camera_coordinate(session, control->option, control->index, control->axis,
                                      text);
    case ON_OPTION:
        return edit_option(control, session, text, error);
    default:
        return edit_number(control, session, text, error);
    }
}

/* A scene may have moved on to another shot since the control was listed. */
static bool still_exists(const Control *control, const Session *session) {
    const View *view = session_view(session);
    return control->subject == ON_CUT
               ? control->index < view->cut_count
               : control->subject != ON_COORDINATE || control->index <= view->top_camera;
}

void control_set_text(const Control *control, Session *session, const char *text) {
    Error error = {0};
    if (!still_exists(control, session))
        return;
    if (!edit(control, session, text, &error))
        session_complain(session, &error);
    else if (control->subject != ON_FRAME)
        session_commit(session, true);
}

bool control_marks(const Control *control, const Session *session, KeyedList *marks) {
    marks->count = 0;
    for (int degrees = -180; degrees <= 180 && control->subject == ON_ANGLE; degrees += 45)
        TRY(PUSH(marks, (Keyed){degrees, 0}));
    if (control->subject != ON_CUT || !still_exists(control, session))
        return true;
    const Shape *shape = session_shot(session)->shapes[0];
    const CrossSection *section = session_layer(session)->section;
    const Form left = section_cut_form(section, &session_view(session)->cuts[control->index]);
    const Lattice *before = section_before_cut(section, control->index);
    for (size_t i = 0;
         before && i < before->vertex_count && before->vertex_count <= MOST_MARKED_VERTICES; i++)
        TRY(PUSH(marks,
                 (Keyed){form_value(&left, lattice_vertex(before, i), before->dimension), 0}));
    keyed_sort(marks);
    size_t kept = 0;
    for (size_t i = 0; i < marks->count; i++)
        if (!kept || marks->items[i].key - marks->items[kept - 1].key > shape->tolerance)
            marks->items[kept++] = marks->items[i];
    marks->count = kept <= MOST_MARKS ? kept : 0;
    return true;
}

void control_set_value(const Control *control, Session *session, double value, double snap) {
    Digits digits;
    digits_round(digits, value,
                 control->whole ? 1 : (control->range.high - control->range.low) / 1000);
    KeyedList marks = {0};
    const bool listed = control_marks(control, session, &marks);
    for (size_t i = 0; listed && i < marks.count; i++) {
        if (fabs(marks.items[i].key - value) <= snap) {
            snap = fabs(marks.items[i].key - value);
            digits_round(digits, marks.items[i].key,
                         session_shot(session)->shapes[0]->tolerance / 100);
        }
    }
    RELEASE(&marks);
    control_set_text(control, session, digits);
}

static void step_choice(const Control *control, Session *session, int step) {
    int count = 0;
    while (option_word(control->option, (size_t)count))
        count++;
    count -= control->option == OPT_PROJECT; /* coxeter is no one camera's */
    int place = option_choice(control->option, slice_of(control->text));
    place = place < 0 && step < 0 ? 0 : place;
    /* The first step from "auto" must not land on what it stood for. */
    const char *shown = control->option == OPT_STYLE && place == 0
                            ? session_layer(session)->styling.style->name
                            : "";
    for (int tries = 0; tries < count; tries++) {
        place = (place + step + count) % count;
        const char *choice = option_word(control->option, (size_t)place);
        Error ignored = {0};
        if (strcmp(choice, shown) != 0 && edit(control, session, choice, &ignored) &&
            session_try(session))
            return;
    }
}

void control_step(const Control *control, Session *session, int step) {
    if (control->subject == ON_PLAYING)
        session_pause(session, !session->paused);
    else if (control->subject == ON_PLANE)
        session_step_plane(session, step);
    else if (control->subject == ON_CUT_COUNT)
        session_commit(session,
                       session_begin_edit(session) &&
                           edit_cut_count(session, session_view(session)->cut_count + step));
    else if (control->kind == ROW_SWITCH)
        control_set_text(control, session, control->value != 0 ? "false" : "true");
    else
        step_choice(control, session, step);
}
