/* The event loop. It draws only when something has changed, and otherwise sleeps. */
#include "viewer/viewer.h"

#include "os/file.h"
#include "viewer/input.h"

#include <stdio.h>

/* In milliseconds. */
enum { FRAME_TIME = 16, FILE_CHECK_TIME = 300 };

typedef struct {
    Session session;
    Window window;
    Panel panel;
    Input input;
    bool needs_painting;
} Viewer;

static int picture_width(const Viewer *viewer) {
    return MAX(viewer->window.pixel_width -
                   (int)lround(panel_width(&viewer->panel) * viewer->window.scale),
               1);
}

static bool paint(Viewer *viewer, Error *error) {
    Session *session = &viewer->session;
    Window *window = &viewer->window;
    const Area picture = {0, 0, window->width - panel_width(&viewer->panel), window->height};
    if (session->is_fresh)
        TRY(window_set_picture(window, &session->image, error));
    session->is_fresh = viewer->needs_painting = false;
    window_draw_picture(window);
    TRY(panel_draw(&viewer->panel, session, window));
    window_write_banner(window, picture, PANEL_TEXT,
                        session->message_is_error ? RGB(0x8C2330) : PANEL_BACKGROUND,
                        session->message);
    if (viewer->input.shows_help)
        input_draw_help(window, picture);
    SDL_RenderPresent(window->renderer);
    char title[256];
    const Settings *settings = session_settings(session);
    snprintf(title, sizeof title, "%s - ndview", path_file_name(settings_shape_name(settings)));
    SDL_SetWindowTitle(window->window, title);
    return true;
}

static void handle(Viewer *viewer, const SDL_Event *event) {
    Session *session = &viewer->session;
    /* What came before a key or a click must have happened by then. */
    if (event->type == SDL_KEYDOWN || event->type == SDL_MOUSEBUTTONDOWN) {
        if (!session->message_is_error)
            session->message[0] = '\0';
        if (event->type == SDL_MOUSEBUTTONDOWN || !event->key.repeat)
            input_apply(&viewer->input, session, event->common.timestamp);
    }
    if (!panel_handle(&viewer->panel, session, &viewer->window, event))
        input_handle(&viewer->input, session, &viewer->panel, &viewer->window, event);
    viewer->needs_painting |= event->type != SDL_MOUSEMOTION;
}

static bool run(Viewer *viewer, Error *error) {
    Session *session = &viewer->session;
    Uint32 last_tick = SDL_GetTicks(), last_check = last_tick;
    for (bool moving = true; !viewer->input.quit;) {
        const bool was_playing = session_is_playing(session);
        SDL_Event event;
        if (moving || was_playing)
            SDL_Delay(FRAME_TIME - MIN(SDL_GetTicks() - last_tick, FRAME_TIME));
        for (int more = moving || was_playing ? SDL_PollEvent(&event)
                                              : SDL_WaitEventTimeout(&event, FILE_CHECK_TIME);
             more; more = SDL_PollEvent(&event))
            handle(viewer, &event);
        const Uint32 now = SDL_GetTicks();
        if (viewer->needs_painting)
            window_measure(&viewer->window);
        session_resize(session, picture_width(viewer), viewer->window.pixel_height);
        panel_apply_drag(&viewer->panel, session, &viewer->window);
        moving = input_apply(&viewer->input, session, now);
        if (was_playing && session_is_playing(session))
            session_seek(session,
                         session->frame + (now - last_tick) / 1000.0 * session->timeline->fps);
        if (now - last_check >= FILE_CHECK_TIME) {
            viewer->needs_painting |= session_check_files(session);
            last_check = now;
        }
        last_tick = now;
        if (viewer->needs_painting || session->is_fresh)
            TRY(paint(viewer, error));
    }
    return true;
}

bool viewer_run(const Settings *flags, const Observer *observer, Error *error) {
    Viewer *viewer = calloc(1, sizeof *viewer);
    TRY(viewer);
    Session *session = &viewer->session;
    session->observer = observer;
    const bool ok =
        session_start(session, flags, error) &&
        window_open(&viewer->window, session->timeline->width, session->timeline->height,
                    PANEL_WIDTH, error) &&
        session_show(session, picture_width(viewer), viewer->window.pixel_height, error) &&
        run(viewer, error);
    input_free(&viewer->input);
    panel_free(&viewer->panel);
    session_free(session);
    window_close(&viewer->window);
    free(viewer);
    return ok;
}
