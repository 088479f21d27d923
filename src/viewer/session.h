/* What the window shows. Its whole state is a list of flags and a frame number: every control edits
 * the flags, so the view can always be printed as a command that gives the same picture. */
#pragma once

#include "timeline/page.h"
#include "timeline/renderer.h"

/* All zeros, with an observer, is ready for session_start. */
typedef struct {
    const Observer *observer;
    Settings initial, flags;
    Settings edit; /* the flags as they are about to be */
    FileCache cache;
    Timeline *timeline;
    Page page;
    Renderer renderer;
    Image image;
    bool is_fresh; /* the image has changed since it was last shown */
    Slicer *counter;
    const Lattice *counted; /* the section with all its ranks, for the panel */
    uint64_t stamp;         /* of the timeline's files */

    double frame;
    bool paused;
    int plane[2];        /* that Q and E turn in */
    int plane_dimension; /* of the shape that it was chosen for */
    char message[sizeof(Error){0}.message];
    bool message_is_error;
} Session;

/* Opens the shape, so that its faults show before any window does. Draws nothing yet. */
bool session_start(Session *session, const Settings *flags, Error *error);
void session_free(Session *session);

/* Makes the first picture, at this size. */
bool session_show(Session *session, int width, int height, Error *error);

/* Of the shot on screen. */
const Frame *session_frame(const Session *session);
const ResolvedView *session_resolved(const Session *session);
const Projection *session_projection(const Session *session);
const Shot *session_shot(const Session *session);

static inline const View *session_view(const Session *session) {
    return &session_resolved(session)->view;
}

static inline const Settings *session_settings(const Session *session) {
    return &session_resolved(session)->settings;
}

/* The body of the first shape, which is the one that the controls are for. */
static inline const Layer *session_layer(const Session *session) {
    return session_projection(session)->layers.items;
}

static inline const Cameras *session_cameras(const Session *session) {
    return &session_projection(session)->cameras;
}

/* Whether keyframes have that option between two values just now, so that no text gives it. */
bool session_is_between_keyframes(const Session *session, OptionId id);

/* Makes `edit` a copy of the flags. */
bool session_begin_edit(Session *session);

/* Shows `edit`, if `made`. If it cannot be shown, the view stays and the message says why. */
bool session_commit(Session *session, bool made);

/* As session_commit, but a refusal is passed over in silence. */
bool session_try(Session *session);

void session_resize(Session *session, int width, int height);
void session_seek(Session *session, double frame);
void session_pause(Session *session, bool paused);

static inline bool session_is_playing(const Session *session) {
    return session->timeline->frames > 1 && !session->timeline->page.has_panels && !session->paused;
}

/* Reloads what has changed on disk. What is now faulty stays as it was. Returns whether any had. */
bool session_check_files(Session *session);

PRINTF_LIKE(2) void session_say(Session *session, const char *format, ...);
void session_complain(Session *session, const Error *error);

/* The command that gives this picture. It pauses, since only whole frames can be asked for. */
bool session_command(Session *session, Text *command);
void session_screenshot(Session *session);
