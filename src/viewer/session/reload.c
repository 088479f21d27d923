#include "viewer/session/reload.h"

#include "timeline/effects.h"

static void keep_fault(const Session *session, Error *fault, const Error *error) {
    observer_warn(session->observer, "%s", error_message(error));
    error_set(fault, false, "%s", error_message(error));
}

static bool reload_shaders(Session *session) {
    Error error = {0};
    Image image = {0};
    bool changed = false;
    bool ok = library_reload(&session->renderer.library, &changed, &error);
    if (ok && changed)
        ok = renderer_adopt(&session->renderer, session->timeline, &error) &&
             renderer_rehearse(&session->renderer, session->timeline, &error) &&
             plate_render(&session->plate, renderer_draw, &session->renderer, &image, &error);
    image_free(&image);
    library_settle(&session->renderer.library, ok);
    if (!changed)
        return false;
    session->shader_fault = (Error){0};
    if (ok)
        session_say(session, "Reloaded the shaders");
    else
        keep_fault(session, &session->shader_fault, &error);
    /* It may have begun or ceased to read the time. */
    if (!session_reopen(session, &error))
        session_complain(session, &error);
    return true;
}

/* The turns, cuts and cameras may speak of axes or elements that the shape no longer has. */
static bool reopen_unturned(Session *session) {
    TRY(session_begin_edit(session));
    for (size_t i = session->edit.count; i-- > 0;) {
        const OptionId id = session->edit.items[i].id;
        if (OPTIONS[id].traits & FITS_SHAPE && id != OPT_SCENE)
            settings_remove_at(&session->edit, i);
    }
    session->remembered_gesture = 0;
    TRY(session_apply(session, &(Error){0}));
    session_say(session, "The file has changed, and its turns, cuts and cameras no longer fit");
    return true;
}

bool session_reload(Session *session) {
    if (!timeline_uses_shaders(session->timeline))
        session->shader_fault = (Error){0};
    const uint64_t stamp = session_stamp_files(session);
    if (stamp == session->stamp)
        return reload_shaders(session);
    session->stamp = stamp;
    session->file_fault = (Error){0};
    session->cache.is_checking = true;
    Error error = {0};
    if (!session_reopen(session, &error) && !(error.usage && reopen_unturned(session)))
        keep_fault(session, &session->file_fault, &error);
    session->cache.is_checking = false;
    return true;
}
