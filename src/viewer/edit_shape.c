/* Edits to the shape, its turns and its cuts. */
#include "viewer/edits.h"

#include "os/resource.h"
#include "shapes/open.h"
#include "values/axes.h"

#include <stdio.h>

static bool put_turn(Settings *settings, int dimension, Turn turn) {
    char value[64];
    Digits angle;
    digits_round(angle, remainder(turn.degrees, 360), 1e-4);
    snprintf(value, sizeof value, "%s%s=%s", axis_name(turn.from, dimension),
             axis_name(turn.to, dimension), angle);
    return strcmp(angle, "0") == 0 || settings_put(settings, OPT_ROTATE, slice_of(value));
}

/* A flag replaces a scene's whole list, so the list is taken over before it is changed. */
static bool take_over_turns(Session *session) {
    for (size_t i = 0; i < session->edit.count; i++)
        if (option_list(session->edit.items[i].id) == OPT_ROTATE)
            return true;
    const Settings *shown = session_settings(session);
    const View *view = session_view(session);
    const bool is_moving = session_is_between_keyframes(session, OPT_ROTATE);
    const Turn *turn = view->turns;
    for (const Setting *setting = shown->items; setting < shown->items + shown->count; setting++) {
        if (option_list(setting->id) != OPT_ROTATE)
            continue;
        const bool is_rewritten = is_moving && setting->id == OPT_ROTATE;
        turn += setting->id == OPT_FIRST;
        for (Slice list = slice_of(setting->value), item;
             setting->id != OPT_FIRST && slice_next(&list, ",", &item); turn++)
            if (is_rewritten)
                TRY(put_turn(&session->edit, view->dimension, *turn));
        if (!is_rewritten)
            TRY(settings_put(&session->edit, setting->id, slice_of(setting->value)));
    }
    return true;
}

/* Whether the setting is one fixed turn, such as xw=30. */
static bool read_plain_turn(const Setting *setting, int dimension, Turn *turn) {
    Slice plane, angle;
    char *end = NULL;
    Error ignored = {0};
    if (setting->id != OPT_ROTATE || !slice_split(slice_of(setting->value), "=", &plane, &angle))
        return false;
    turn->degrees = strtod(angle.start, &end);
    return end != angle.start && !*end && read_plane(plane, dimension, turn, &ignored);
}

static Setting *last_turn(const Settings *settings) {
    for (size_t i = settings->count; i-- > 0;)
        if (option_list(settings->items[i].id) == OPT_ROTATE)
            return &settings->items[i];
    return NULL;
}

/* Any number of turns is the same as one in each plane (Givens), so the list need not grow. */
static bool shorten_turns(Settings *settings, int n) {
    Turn turn;
    int plain = 0;
    for (size_t i = 0; i < settings->count; i++)
        if (option_list(settings->items[i].id) == OPT_ROTATE)
            plain = read_plain_turn(&settings->items[i], n, &turn) ? plain + 1 : 0;
    if (plain < n * (n - 1) / 2 + 4)
        return true;
    Affine undoing;
    affine_identity(&undoing, n);
    for (const Setting *last;
         plain-- > 0 && (last = last_turn(settings)) && read_plain_turn(last, n, &turn);) {
        affine_turn(&undoing, turn.from, turn.to, -turn.degrees);
        settings_remove_at(settings, (size_t)(last - settings->items));
    }
    /* The turns that take the undoing back to the identity are the doing. */
    for (turn.from = 0; turn.from < n; turn.from++) {
        for (turn.to = turn.from + 1; turn.to < n; turn.to++) {
            turn.degrees = -atan2(undoing.rows[turn.to].slope[turn.from],
                                  undoing.rows[turn.from].slope[turn.from]) *
                           180 / M_PI;
            affine_turn(&undoing, turn.from, turn.to, turn.degrees);
            TRY(put_turn(settings, n, turn));
        }
    }
    return true;
}

bool edit_turn(Session *session, int from, int to, double degrees) {
    const int n = session_view(session)->dimension;
    if (degrees == 0 || from == to || MAX(from, to) >= n)
        return true;
    TRY(take_over_turns(session));
    const Setting *last = last_turn(&session->edit);
    Turn before;
    if (last && read_plain_turn(last, n, &before) && before.from == from && before.to == to) {
        degrees += before.degrees;
        settings_remove_at(&session->edit, (size_t)(last - session->edit.items));
    }
    return shorten_turns(&session->edit, n) &&
           put_turn(&session->edit, n, (Turn){from, to, degrees, -1});
}

double session_plane_angle(const Session *session) {
    const View *view = session_view(session);
    const Setting *last = last_turn(session_settings(session));
    Turn turn;
    return last && read_plain_turn(last, view->dimension, &turn) &&
                   turn.from == session->plane[0] && turn.to == session->plane[1]
               ? turn.degrees
               : 0;
}

void session_step_plane(Session *session, int step) {
    const int n = session_view(session)->dimension;
    int *plane = session->plane, place = plane[1] * n + plane[0];
    for (bool first = true; n > 1 && (first || plane[0] >= plane[1]); first = false) {
        place = (place + step + n * n) % (n * n);
        plane[0] = place % n;
        plane[1] = place / n;
    }
}

static bool put_cut(Settings *settings, const Form *left, int n, Slice level) {
    Text equation = {0};
    for (int axis = 0; axis <= n; axis++) {
        const double coefficient = axis < n ? left->slope[axis] : left->offset;
        if (coefficient == 0)
            continue;
        text_add(&equation, coefficient < 0 ? "-" : equation.count ? "+" : "");
        if (fabs(coefficient) != 1 || axis == n)
            text_format(&equation, "%.15g%s", fabs(coefficient), axis < n ? "*" : "");
        text_add(&equation, axis < n ? axis_name(axis, n) : "");
    }
    text_format(&equation, "=%.*s", (int)level.length, level.start);
    const bool ok =
        !equation.failed && settings_put(settings, OPT_CUT, slice_of(text_string(&equation)));
    text_free(&equation);
    return ok;
}

/* Writes the first `count` cuts anew, cut number `changed` at another level. */
static bool rewrite_cuts(Session *session, int count, int changed, const char *level) {
    const View *view = session_view(session);
    settings_remove(&session->edit, OPT_CUT);
    settings_remove(&session->edit, OPT_CUTS);
    for (int i = 0; i < count; i++) {
        const CutPlane *plane = &view->cuts[i];
        const CutLevel *own = &session_resolved(session)->levels[i];
        Digits reached;
        digits_round(reached, plane->level + plane->left.offset, 0);
        const Slice kept = own->share > 0 ? slice_of(reached) : own->text;
        TRY(put_cut(&session->edit, &plane->left, view->dimension,
                    i == changed ? slice_of(level) : kept));
    }
    /* No flag at all would leave a scene's cuts standing. */
    return count || !settings_given(&session->edit, OPT_SCENE) ||
           settings_put(&session->edit, OPT_CUTS, slice_of("0"));
}

bool edit_cut_level(Session *session, int cut, const char *level) {
    return rewrite_cuts(session, session_view(session)->cut_count, cut, level);
}

bool edit_cut_count(Session *session, int count) {
    const int n = session_view(session)->dimension, before = session_view(session)->cut_count;
    count = CLAMP(count, 0, MAX(n - 1, 0));
    if (count == before)
        return true;
    TRY(rewrite_cuts(session, MIN(count, before), -1, ""));
    Basis taken = {.dimension = n};
    for (int i = 0; i < before; i++)
        basis_extend(&taken, session_view(session)->cuts[i].left.slope, 0);
    /* Each new cut is along the last axis that is still free, through the middle of the shape. */
    const Ball *ball = &session_shot(session)->shapes[0]->ball;
    for (int axis = n - 1; axis >= 0 && taken.count < count; axis--) {
        Form left = {0};
        left.slope[axis] = 1;
        Digits level;
        digits_round(level,
                     form_value(&session_layer(session)->section->turn.rows[axis], ball->center, n),
                     ball->radius / 10);
        if (basis_extend(&taken, left.slope, 1e-6))
            TRY(put_cut(&session->edit, &left, n, slice_of(level)));
    }
    edit_free_cameras(session);
    for (size_t i = session->edit.count; i-- > 0;) {
        const Setting *setting = &session->edit.items[i];
        const bool of_camera = setting->id == OPT_FOV || setting->id == OPT_PROJECT;
        if ((of_camera && MAX(strtol(setting->value, NULL, 10), 3) > n - count) ||
            setting->id == OPT_BASIS || (setting->id == OPT_CULL && n - count < 3))
            settings_remove_at(&session->edit, i);
    }
    return true;
}

double session_cut_level(const Session *session, int cut, Interval *extent) {
    const CrossSection *section = session_layer(session)->section;
    const CutPlane *plane = &session_view(session)->cuts[cut];
    const Form left = section_cut_form(section, plane);
    const Lattice *before = section_before_cut(section, cut), *whole = &section->shape->lattice;
    if (!before)
        return true;
    *extent = form_range(&left, lattice_cloud(before->vertex_count ? before : whole));
    *extent = whole->vertex_count ? *extent : (Interval){-1, 1};
    return plane->level + plane->left.offset;
}

bool edit_open(Session *session, const char *name) {
    Settings *edit = &session->edit;
    if (string_ends_with(name, ".glsl")) {
        settings_remove(edit, OPT_EFFECT);
        settings_remove(edit, OPT_SET);
        return settings_put(edit, OPT_EFFECT, slice_of(name));
    }
    /* The looks stay. What spoke of the old shape's axes, cells or cameras goes. */
    const bool is_scene = string_ends_with(name, ".scene.json");
    for (size_t i = edit->count; i-- > 0;) {
        const OptionId id = edit->items[i].id;
        const bool of_shape = OPTIONS[id].traits & (DEFINES_SHAPE | FITS_SHAPE);
        if (id != OPT_SIZE && (of_shape || is_scene || edit->items[i].shape_index))
            settings_remove_at(edit, i);
    }
    if (is_scene)
        return settings_put(edit, OPT_SCENE, slice_of(name));
    return settings_put(edit, shape_name_is_equation(name) ? OPT_IMPLICIT : OPT_SHAPE,
                        slice_of(name));
}

bool edit_step_shape(Session *session, int step) {
    const char *names[64], *current = settings_text(&session->flags, OPT_SHAPE);
    int count = 0, place = step > 0 ? -1 : 0;
    for (const Resource *file = resources; file->name && count < (int)LENGTH(names); file++) {
        if (strcmp(file->folder, "polytopes") == 0 &&
            !string_ends_with(file->name, ".scene.json")) {
            place = strcmp(file->name, current) == 0 ? count : place;
            names[count++] = file->name;
        }
    }
    return !count || edit_open(session, names[(place + step + count) % count]);
}

bool edit_reset(Session *session) {
    /* Back to the command line, but only while that is still the shape on show. */
    const Settings *initial = &session->initial, *flags = &session->flags;
    static const OptionId naming[] = {OPT_SHAPE, OPT_IMPLICIT, OPT_SCENE};
    TRY(settings_copy(&session->edit, initial) &&
        settings_put(&session->edit, OPT_SIZE, slice_of(settings_text(flags, OPT_SIZE))));
    for (size_t i = 0; i < LENGTH(naming); i++) {
        const char *now = settings_given(flags, naming[i]),
                   *first = settings_given(initial, naming[i]);
        if (now && (!first || strcmp(now, first) != 0))
            return edit_open(session, now);
    }
    return true;
}
