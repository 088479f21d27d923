#include "viewer/session.h"

#include "export/png.h"
#include "export/provenance.h"
#include "os/file.h"
#include "settings/command.h"

#include <stdarg.h>
#include <stdio.h>

void session_free(Session *session) {
    renderer_free(&session->renderer);
    timeline_free(session->timeline);
    file_cache_free(&session->cache);
    settings_free(&session->initial);
    settings_free(&session->flags);
    settings_free(&session->edit);
    image_free(&session->image);
    page_free(&session->page);
    slicer_free(session->counter);
}

const Frame *session_frame(const Session *session) {
    return &session->page.panels.items[0].frame;
}

static const ShotFrame *shown_shot(const Session *session) {
    return &session_frame(session)->shots[session_frame(session)->count - 1];
}

const ResolvedView *session_resolved(const Session *session) {
    return shown_shot(session)->resolved;
}

const Projection *session_projection(const Session *session) {
    return shown_shot(session)->projection;
}

const Shot *session_shot(const Session *session) {
    return shown_shot(session)->shot;
}

bool session_is_between_keyframes(const Session *session, OptionId id) {
    const Tweens *tweens = &session_resolved(session)->tweens;
    for (size_t i = 0; i < tweens->count; i++)
        if (tweens->items[i].next->id == id)
            return true;
    return false;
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

static Timeline *open_timeline(Session *session, const Settings *flags, Error *error) {
    const TimelineNeeds needs = {
        .purpose = FOR_PICTURE, .interactive = true, .observer = session->observer};
    return timeline_open(flags, &session->cache, &needs, error);
}

static uint64_t stamp_of(const Timeline *timeline) {
    Text paths = {0};
    timeline_list_inputs(timeline, &paths);
    const uint64_t stamp = files_stamp(&paths);
    text_free(&paths);
    return stamp;
}

static bool draw(Session *session, const Timeline *timeline, double frame, Error *error) {
    session->is_fresh = true;
    TRY(renderer_adopt(&session->renderer, timeline, error) &&
        page_make(&session->page, timeline, frame, error) &&
        page_render(&session->page, renderer_draw, &session->renderer, &session->image, error) &&
        page_letter(&session->page, &session->image, error));
    const Shape *shape = session_shot(session)->shapes[0];
    const View *view = session_view(session);
    if (session->plane_dimension != view->dimension) {
        session->plane_dimension = view->dimension;
        session->plane[0] = 0;
        session->plane[1] = MAX(view->dimension - 1, 0);
    }
    const SectionRequest all = {.top_rank = MAX(shape->indexed_rank - view->cut_count, 0),
                                .split_pieces = true};
    const CrossSection *counted = slicer_cut(session->counter, shape, view, all, error);
    TRY(counted);
    session->counted = counted->lattice;
    return true;
}

/* After a failed drawing the page is halfway through something else. */
static void draw_again(Session *session) {
    Error ignored = {0};
    draw(session, session->timeline, session->frame, &ignored);
}

static bool adopt_edit(Session *session, Error *error) {
    Timeline *timeline = open_timeline(session, &session->edit, error);
    TRY(timeline);
    const double frame = session->frame < timeline->frames ? session->frame : 0;
    if (!draw(session, timeline, frame, error)) {
        draw_again(session);
        timeline_free(timeline);
        return false;
    }
    /* Other files are watched from now on, but a change to the same ones must still be noticed. */
    if (stamp_of(timeline) != stamp_of(session->timeline))
        session->stamp = stamp_of(timeline);
    SWAP(Settings, session->flags, session->edit);
    SWAP(Timeline *, session->timeline, timeline);
    session->frame = frame;
    timeline_free(timeline);
    timeline_tidy_cache(session->timeline);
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
    TRY(session->counter = slicer_create());
    TRY(settings_copy(&session->initial, flags) && settings_copy(&session->flags, flags));
    TRY(session->timeline = open_timeline(session, flags, error));
    session->stamp = stamp_of(session->timeline);
    int first = 0, last = 0;
    TRY(timeline_frame_range(session->timeline, &first, &last, error));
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
    if (width != session->timeline->width || height != session->timeline->height)
        session_commit(session, put_size(session, width, height));
}

void session_seek(Session *session, double frame) {
    const double frames = session->timeline->frames,
                 wrapped = frame - floor(frame / frames) * frames;
    Error error = {0};
    if (draw(session, session->timeline, wrapped, &error)) {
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
    const bool ok =
        library_reload(&session->renderer.library, &changed, &error) &&
        (!changed || (renderer_rehearse(&session->renderer, session->timeline, &error) &&
                      draw(session, session->timeline, session->frame, &error)));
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
    const uint64_t stamp = stamp_of(session->timeline);
    if (stamp == session->stamp)
        return check_shaders(session);
    session->stamp = stamp;
    session->cache.is_checking = true;
    session_commit(session, session_begin_edit(session));
    session->cache.is_checking = false;
    return true;
}

bool session_command(Session *session, Text *command) {
    session_pause(session, true);
    command_print(command, &session->flags);
    timeline_print_frame(session->timeline, (int)session->frame, command);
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
    const bool described = provenance_describe(&command, session->timeline, &session->flags);
    timeline_print_frame(session->timeline, (int)session->frame, &command);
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
