#include "viewer/session.h"

#include "base/file.h"
#include "export/png.h"
#include "export/provenance.h"
#include "scene/command.h"

#include <stdarg.h>
#include <stdio.h>

static void discard_show(Show *show) {
    if (show)
        show_free(show);
    free(show);
}

void session_free(Session *session) {
    renderer_free(&session->renderer);
    discard_show(session->show);
    shelf_free(&session->shelf);
    settings_free(&session->initial);
    settings_free(&session->flags);
    settings_free(&session->edit);
    image_free(&session->image);
    pose_free(&session->counted);
}

const Stage *session_stage(const Session *session) {
    return session->renderer.moment.stages[session->renderer.moment.count - 1];
}

const Shot *session_shot(const Session *session) {
    return session->renderer.moment.shots[session->renderer.moment.count - 1];
}

void session_say(Session *session, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(session->message, sizeof session->message, format, arguments);
    va_end(arguments);
    session->message_is_error = false;
}

void session_complain(Session *session, const Error *error) {
    if (strcmp(session->message, error_message(error)) != 0)
        observer_warn(session->observer, "%s", error_message(error));
    session_say(session, "%s", error_message(error));
    session->message_is_error = true;
}

static Show *open_show(Session *session, const Settings *flags, Error *error) {
    const ShowNeeds needs = {.pictures = true, .interactive = true, .observer = session->observer};
    Show *show = calloc(1, sizeof *show);
    if (show && show_open(show, flags, &session->shelf, &needs, error))
        return show;
    discard_show(show);
    return NULL;
}

static uint64_t stamp_of(const Show *show) {
    Text paths = {0};
    show_list_inputs(show, &paths);
    const uint64_t stamp = files_stamp(&paths);
    text_free(&paths);
    return stamp;
}

static bool draw(Session *session, const Show *show, double frame, Error *error) {
    session->is_fresh = true;
    TRY(renderer_adopt(&session->renderer, show, error) &&
        renderer_draw(&session->renderer, show, frame, &session->image, error));
    const Shape *shape = session_shot(session)->shape;
    const View *view = &session_stage(session)->view;
    if (session->plane_dimension != view->dimension) {
        session->plane_dimension = view->dimension;
        session->plane[0] = 0;
        session->plane[1] = MAX(view->dimension - 1, 0);
    }
    return pose_update(&session->counted, shape, view,
                       (PoseRequest){MAX(shape->indexed_rank - view->cut_count, 0), true}, error);
}

/* After a failed drawing the stages are halfway through something else. */
static void draw_again(Session *session) {
    Error ignored = {0};
    draw(session, session->show, session->frame, &ignored);
}

static bool adopt_edit(Session *session, Error *error) {
    Show *show = open_show(session, &session->edit, error);
    TRY(show);
    const double frame = session->frame < show->frames ? session->frame : 0;
    if (!draw(session, show, frame, error)) {
        draw_again(session);
        discard_show(show);
        return false;
    }
    /* Other files are watched from now on, but a change to the same ones must still be noticed. */
    if (stamp_of(show) != stamp_of(session->show))
        session->stamp = stamp_of(show);
    SWAP(Settings, session->flags, session->edit);
    SWAP(Show *, session->show, show);
    session->frame = frame;
    discard_show(show);
    show_tidy_shelf(session->show, &session->shelf);
    library_keep_only(&session->renderer.library, &session->renderer.effects);
    return true;
}

bool session_begin_edit(Session *session) {
    return settings_copy(&session->edit, &session->flags);
}

bool session_commit(Session *session, bool made) {
    Error error = {0};
    const bool ok = made && adopt_edit(session, &error);
    if (ok)
        session->message[0] = '\0';
    else
        session_complain(session, &error);
    return ok;
}

bool session_try(Session *session) {
    Error ignored = {0};
    return adopt_edit(session, &ignored);
}

bool session_start(Session *session, const Settings *flags, Error *error) {
    TRY(settings_copy(&session->initial, flags) && settings_copy(&session->flags, flags));
    TRY(session->show = open_show(session, flags, error));
    session->stamp = stamp_of(session->show);
    int first = 0, last = 0;
    TRY(show_frame_range(session->show, &first, &last, error));
    session->frame = first;
    session->paused = settings_given(flags, OPT_FRAME_RANGE) != NULL;
    return true;
}

static bool put_size(Session *session, int width, int height) {
    char size[32];
    snprintf(size, sizeof size, "%dx%d", CLAMP(width, 1, MAX_SIDE), CLAMP(height, 1, MAX_SIDE));
    return session_begin_edit(session) && settings_put(&session->edit, OPT_SIZE, slice_of(size));
}

bool session_show(Session *session, int width, int height, Error *error) {
    return put_size(session, width, height) && adopt_edit(session, error);
}

void session_resize(Session *session, int width, int height) {
    if (width != session->show->width || height != session->show->height)
        session_commit(session, put_size(session, width, height));
}

void session_seek(Session *session, double frame) {
    const double frames = session->show->frames, wrapped = frame - floor(frame / frames) * frames;
    Error error = {0};
    if (draw(session, session->show, wrapped, &error)) {
        session->frame = wrapped;
        return;
    }
    session_complain(session, &error);
    session->paused = true;
    draw_again(session);
}

void session_pause(Session *session, bool paused) {
    session->paused = paused;
    if (paused && session->frame != floor(session->frame))
        session_seek(session, floor(session->frame));
}

static bool check_shaders(Session *session) {
    Error error = {0};
    bool changed = false;
    const bool ok = library_reload(&session->renderer.library, &changed, &error) &&
                    (!changed || (renderer_rehearse(&session->renderer, session->show,
                                                    &session->image, &error) &&
                                  draw(session, session->show, session->frame, &error)));
    library_settle(&session->renderer.library, ok);
    if (changed && ok)
        session_say(session, "Reloaded the shaders");
    if (changed && !ok) {
        session_complain(session, &error);
        draw_again(session);
    }
    return changed;
}

bool session_check_files(Session *session) {
    const uint64_t stamp = stamp_of(session->show);
    if (stamp == session->stamp)
        return check_shaders(session);
    session->stamp = stamp;
    session->shelf.is_checking = true;
    session_commit(session, session_begin_edit(session));
    session->shelf.is_checking = false;
    return true;
}

bool session_command(Session *session, Text *command) {
    session_pause(session, true);
    command_print(command, &session->flags);
    show_print_frame(session->show, (int)session->frame, command);
    return !command->failed;
}

void session_screenshot(Session *session) {
    const bool paused = session->paused;
    session_pause(session, true);
    session->paused = paused;
    char name[32];
    int number = 0;
    do
        snprintf(name, sizeof name, "ndview-%03d.png", ++number);
    while (file_exists(name));
    Text command = {0}, file = {0};
    Bytes scratch = {0};
    Error error = {0};
    const bool described = provenance_describe(&command, session->show, &session->flags);
    show_print_frame(session->show, (int)session->frame, &command);
    if (described && png_write(&file, &session->image, text_string(&command), &scratch) &&
        file_write(name, &file, &error)) {
        session_say(session, "Saved %s", name);
        observer_warn(session->observer, "saved %s", name);
    } else {
        session_complain(session, &error);
    }
    text_free(&command);
    text_free(&file);
    RELEASE(&scratch);
}
