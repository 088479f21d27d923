/* Edits to the cameras. */
#include "viewer/edits.h"

#include <stdio.h>

static bool session_has_3d_camera(const Session *session) {
    return rig_has_3d_camera(&session_stage(session)->rig);
}

const Camera *session_camera(const Session *session, int dimension) {
    const Stage *stage = session_stage(session);
    return dimension == 3 && session_has_3d_camera(session) ? &stage->camera
                                                            : &stage->rig.cameras[dimension];
}

/* Coordinate number `changed` is given as text instead. */
static bool put_point(Session *session, OptionId id, const Camera *camera, int dimension,
                      int changed, const char *value) {
    const double unit = 1e-6 * vector_distance(camera->eye, camera->target, dimension);
    Text text = {0};
    for (int axis = 0; axis < dimension; axis++) {
        Digits digits;
        digits_round(digits, (id == OPT_EYE ? camera->eye : camera->target)[axis], unit);
        text_format(&text, "%s%s", axis ? "," : "", axis == changed ? value : digits);
    }
    const bool ok = !text.failed && settings_put(&session->edit, id, slice_of(text_string(&text)));
    text_free(&text);
    return ok;
}

static bool put_camera(Session *session, const Camera *camera, int dimension) {
    return put_point(session, OPT_EYE, camera, dimension, -1, "") &&
           put_point(session, OPT_TARGET, camera, dimension, -1, "");
}

bool edit_zoom(Session *session, double factor) {
    const char *given = settings_given(&session->edit, OPT_ZOOM);
    Slice ends =
        slice_of(given ? given : settings_text(session_stage(session)->view.settings, OPT_ZOOM));
    Text zoom = {0};
    /* A range or a formula stays one. */
    for (Slice end; factor != 1 && slice_next(&ends, "..", &end);) {
        char *rest = NULL;
        const double number = strtod(end.start, &rest);
        text_add(&zoom, zoom.count ? ".." : "");
        if (rest >= end.start + end.length)
            text_format(&zoom, "%.6g",
                        CLAMP(number * factor, OPTIONS[OPT_ZOOM].low, OPTIONS[OPT_ZOOM].high));
        else if (rest > end.start && strncmp(rest, "*(", 2) == 0)
            text_format(&zoom, "%.6g%.*s", number * factor, (int)(end.start + end.length - rest),
                        rest);
        else
            text_format(&zoom, "%.6g*(%.*s)", factor, (int)end.length, end.start);
    }
    const bool ok = !zoom.failed && (!zoom.count || settings_put(&session->edit, OPT_ZOOM,
                                                                 slice_of(text_string(&zoom))));
    text_free(&zoom);
    return ok;
}

bool edit_pin_cameras(Session *session) {
    const Stage *stage = session_stage(session);
    for (int dimension = 4; dimension <= stage->view.top_camera; dimension++)
        TRY(!stage->rig.turned_to_span[dimension] ||
            put_camera(session, &stage->rig.cameras[dimension], dimension));
    if (!session_has_3d_camera(session) || stage->view.cameras[3].has_eye)
        return true;
    settings_remove(&session->edit, OPT_ORBIT);
    return put_camera(session, &stage->camera, 3) &&
           edit_zoom(session, stage_magnification(stage, session_shot(session)));
}

static bool put_orbit(Session *session, const double change[2]) {
    const double *now = session_stage(session)->orbit;
    char text[64];
    snprintf(text, sizeof text, "%.6g,%.6g", remainder(now[0] + change[0], 360),
             CLAMP(now[1] + change[1], -110, 90));
    return settings_put(&session->edit, OPT_ORBIT, slice_of(text));
}

bool edit_steady_cameras(Session *session) {
    const Stage *stage = session_stage(session);
    const View *view = &stage->view;
    const Basis *span = &session_shot(session)->framing.choices.span;
    /* These have no bounds to frame, or cameras that would jump to stay off their edge. */
    const bool unbounded =
        stage->look.stereo ||
        (view->top_camera >= 3 && view->cameras[view->top_camera].projection == SCHLEGEL);
    if (unbounded || (!view->cut_count && span->count < span->dimension && view->top_camera >= 3))
        return edit_pin_cameras(session);
    if (view->cameras[3].has_eye)
        return true;
    const bool swung =
        vector_length(stage->orbit, 2) > 0 && !settings_given(view->settings, OPT_ORBIT);
    return (!swung || put_orbit(session, (double[2]){0})) &&
           settings_put(&session->edit, OPT_FIT, slice_of("whole"));
}

void edit_free_cameras(Session *session) {
    settings_remove(&session->edit, OPT_FIT);
    settings_remove(&session->edit, OPT_EYE);
    settings_remove(&session->edit, OPT_TARGET);
    settings_remove(&session->edit, OPT_ZOOM);
}

bool edit_camera_coordinate(Session *session, OptionId id, int dimension, int axis,
                            const char *value) {
    const Camera *camera = session_camera(session, dimension);
    return edit_pin_cameras(session) && put_camera(session, camera, dimension) &&
           put_point(session, id, camera, dimension, axis, value);
}

bool edit_move_camera(Session *session, const double orbit[2], const double flight[3]) {
    if (!session_has_3d_camera(session) || vector_length(orbit, 2) + vector_length(flight, 3) == 0)
        return true;
    if (vector_length(flight, 3) == 0 && !session_stage(session)->view.cameras[3].has_eye &&
        settings_given(&session->edit, OPT_FIT))
        return put_orbit(session, orbit);
    Camera camera = *session_camera(session, 3);
    double direction[3], axes[3][3];
    vector_subtract(direction, camera.eye, camera.target, 3);
    const double distance = vector_normalize(direction, 3);
    lens_swing(direction, orbit);
    lens_axes(direction, axes);
    for (int i = 0; i < 3; i++)
        vector_add_scaled(camera.target, axes[i], flight[i] * distance, 3);
    vector_copy(camera.eye, camera.target, 3);
    vector_add_scaled(camera.eye, direction, distance, 3);
    return put_camera(session, &camera, 3);
}
