/* What changing a control does. */
#include "viewer/session/controls.h"

#include "values/axes.h"
#include "values/formula.h"
#include "viewer/session/edits.h"
#include "viewer/session/follow.h"
#include "viewer/session/selection.h"

static bool remove_option(const Control *control, Settings *settings) {
    Text value = {0};
    text_format(&value, "%s=", control->key);
    const Setting setting = {.id = control->option, .value = value.items};
    for (size_t i = settings->count; i-- > 0 && !value.failed;)
        if (settings_compete(&settings->items[i], &setting))
            settings_remove_at(settings, i);
    const bool ok = !value.failed;
    text_free(&value);
    return ok;
}

static bool edit_option(const Control *control, Session *session, const char *text, Error *error) {
    Settings *edit = &session->edit;
    const OptionId id = control->option;
    /* These would otherwise hide the change. */
    if (id == OPT_COLOR || id == OPT_COLOR_BY)
        settings_remove(edit, id == OPT_COLOR ? OPT_COLOR_BY : OPT_COLOR);
    if (id == OPT_PROJECT)
        edit_free_cameras(session);
    if (id == OPT_GHOST || id == OPT_UNFOLD)
        edit_free_own_framing(session);
    if (!text[0] || slice_is(slice_of(text), "auto"))
        return remove_option(control, edit);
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

static bool animates(const char *text) {
    for (Slice rest = slice_of(text), name; formula_next_name(&rest, &name);)
        if (slice_is(name, "t"))
            return true;
    return strstr(text, "..");
}

/* An animation is framed as a whole, and starts at once. */
static void start_animation(Session *session) {
    edit_free_own_framing(session);
    session->paused = false;
}

static bool edit_sweep(Session *session, int cut, bool sweeps) {
    const CutPlane *plane = &session_view(session)->cuts[cut];
    Numeral level;
    numeral_round(level, plane->level + plane->left.offset,
                  1e-3 * session_shot(session)->shapes[0]->ball.radius);
    settings_remove(&session->edit, OPT_BOUNCE);
    if (sweeps) {
        start_animation(session);
        TRY(settings_put(&session->edit, OPT_BOUNCE, slice_of("true")));
    }
    return edit_cut(session, cut, NULL, sweeps ? "min..max" : level);
}

static bool edit(const Control *control, Session *session, const char *text, Error *error) {
    const bool is_on = strcmp(text, "true") == 0;
    const char *number = text[0] ? text : "0";
    if ((control->subject == ON_ANGLE || control->subject == ON_CUT_LEVEL) && animates(text))
        start_animation(session);
    switch (control->subject) {
    case ON_SHAPE:
        return !text[0] || edit_open(session, text);
    case ON_ANGLE:
        return edit_plane_angle(session, number);
    case ON_SPIN:
        if (is_on)
            start_animation(session);
        return edit_plane_spin(session, is_on);
    case ON_CUT_COUNT:
        return edit_cut_count(session, (int)strtol(text, NULL, 10));
    case ON_CUT_SIDE:
        return edit_cut(session, control->index, text[0] ? text : NULL, NULL);
    case ON_CUT_LEVEL:
        return edit_cut(session, control->index, NULL, number);
    case ON_SWEEP:
        return edit_sweep(session, control->index, is_on);
    case ON_COORDINATE:
        return edit_camera_coordinate(session, control->option, control->index, control->axis,
                                      number);
    case ON_TYPE:
        return edit_hide_type(session, control->index, !is_on);
    case ON_SELECTION:
        return edit_with_selection(session, (SelectionUse)control->index);
    default:
        return edit_option(control, session, text, error);
    }
}

static bool choose_plane(Session *session, const char *name, Error *error) {
    Turn turn;
    TRY(read_plane(slice_of(name), session_axes(session), &turn, error));
    session->plane[0] = MIN(turn.from, turn.to);
    session->plane[1] = MAX(turn.from, turn.to);
    return true;
}

static bool go_to_frame(Session *session, const char *text, Error *error) {
    double number = 0;
    TRY(clock_evaluate(STILL, slice_of(text), NULL, &number, error));
    session->paused = true;
    session_seek(session, round(CLAMP(number, 0, session->timeline->frames - 1)));
    return true;
}

static void choose_rank(Session *session, const char *word) {
    session->picked_rank = ANY_RANK;
    for (int rank = 0; rank < RANK_COUNT; rank++)
        if (strcmp(rank_name(rank, false).text, word) == 0)
            session->picked_rank = rank;
}

static bool change_flags(const Control *control, Session *session, const char *text, Error *error) {
    const Subject subject = control->subject;
    const bool moves_shape = subject == ON_ANGLE || subject == ON_SPIN || subject == ON_CUT_LEVEL ||
                             subject == ON_CUT_SIDE;
    if (moves_shape && !session_steady_cameras(session))
        return true;
    TRY(session_begin_edit(session) && edit(control, session, text, error));
    const bool is_shown =
        subject == ON_ANGLE ? session_commit_turn(session, true) : session_commit(session, true);
    if (is_shown && moves_shape)
        session_keep_in_view(session);
    return true;
}

static bool change(const Control *control, Session *session, const char *text, Error *error) {
    const int top = MAX(session_view(session)->top_camera, 3);
    switch (control->subject) {
    case ON_PLAYING:
        session_pause(session, strcmp(text, "true") != 0);
        return true;
    case ON_FRAME:
        return go_to_frame(session, text, error);
    case ON_PLANE:
        return choose_plane(session, control->kind == ROW_PLANE ? control->label : text, error);
    case ON_PICKED_RANK:
        choose_rank(session, text);
        return true;
    case ON_STEERED_CAMERA:
        session->steered_camera = (int)CLAMP(strtol(text, NULL, 10), 3, top);
        return true;
    default:
        return change_flags(control, session, text, error);
    }
}

/* The view may have moved on since the control was listed. */
static bool still_exists(const Control *control, const Session *session) {
    const View *view = session_view(session);
    if (control->subject >= ON_CUT_SIDE && control->subject <= ON_SWEEP)
        return control->index < view->cut_count;
    if (control->subject == ON_ANGLE || control->subject == ON_SPIN)
        return view->dimension >= 2;
    return control->subject != ON_COORDINATE || control->index <= view->top_camera;
}

void control_set(const Control *control, Session *session, const char *text) {
    Error error = {0};
    if (still_exists(control, session) && !change(control, session, text, &error))
        session_complain(session, &error);
}
