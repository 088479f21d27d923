/* Edits to which shape is shown. */
#include "viewer/session/edits.h"

#include "expression/source.h"

bool edit_open(Session *session, const char *name) {
    Settings *edit = &session->edit;
    if (string_ends_with(name, ".glsl")) {
        settings_remove(edit, OPT_EFFECT);
        settings_remove(edit, OPT_SET);
        return settings_put(edit, OPT_EFFECT, slice_of(name));
    }
    parked_free(&session->parked_edit);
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

static bool shows_first_shape(const Session *session) {
    for (OptionId id = 0; id < OPTION_COUNT; id++) {
        const char *now = settings_given(&session->flags, id),
                   *first = settings_given(&session->initial, id);
        const bool names_it = OPTIONS[id].traits & IS_SHAPE || id == OPT_SCENE;
        if (names_it && now && (!first || strcmp(now, first) != 0))
            return false;
    }
    return true;
}

/* Back to the command line, but with the shape that is on show. */
bool edit_reset(Session *session) {
    const Settings *flags = &session->flags;
    const char *scene = settings_given(flags, OPT_SCENE);
    parked_free(&session->parked_edit);
    TRY(settings_copy(&session->edit, &session->initial) &&
        settings_put(&session->edit, OPT_SIZE, slice_of(settings_text(flags, OPT_SIZE))));
    return shows_first_shape(session) ||
           edit_open(session, scene ? scene : settings_shape_name(flags));
}

bool edit_take_over(Session *session, OptionId id) {
    const Settings *shown = session_settings(session);
    if (settings_given(&session->edit, id))
        return true;
    for (size_t i = 0; i < shown->count; i++)
        if (shown->items[i].id == id && !shown->items[i].shape_index)
            TRY(settings_put(&session->edit, id, slice_of(shown->items[i].value)));
    return true;
}
