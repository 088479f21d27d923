#include "viewer/session/follow.h"

#include "view/levels.h"
#include "viewer/session/edits.h"

typedef struct {
    Vector levels;   /* of the cuts that would pass through the centre */
    double place[3]; /* before the last camera */
} Center;

static bool find_center(const Session *session, Center *center) {
    vector_copy(center->place, session_cameras(session)->ball.center, 3);
    return view_find_center_levels(session_view(session), session_shape(session, 0), center->levels,
                                   &(Error){0});
}

bool session_commit_turn(Session *session, bool made) {
    Center before = {0}, moved = {0};
    TRY(session_commit(session, made && find_center(session, &before)));
    const double least = 1e-6 * session_shot(session)->shapes[0]->ball.radius;
    const int cut_count = session_view(session)->cut_count;
    if (session_is_playing(session) || session_is_between_keyframes(session, OPT_CUT) ||
        !find_center(session, &moved))
        return true;
    vector_subtract(moved.levels, moved.levels, before.levels, cut_count);
    if (vector_length(moved.levels, cut_count) > least)
        TRY(session_commit(session,
                           session_begin_edit(session) && edit_shift_cuts(session, moved.levels)));
    vector_subtract(moved.place, session_cameras(session)->ball.center, before.place, 3);
    if (vector_length(moved.place, 3) <= 1e-6 * session_cameras(session)->ball.radius)
        return true;
    return session_commit(session, session_begin_edit(session) &&
                                       edit_shift_own_target(session, moved.place));
}
