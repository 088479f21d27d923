#include "web/steering.h"

#include "view/lens.h"

Turn plane_at(int plane) {
    Turn turn = {plane, 1, 0, -1};
    for (; turn.from >= turn.to; turn.to++)
        turn.from -= turn.to;
    return turn;
}

void steering_twist(Steering *steering, int dimension, const double degrees[2]) {
    const int through = twist_axis(plane_at(steering->plane).to, dimension);
    for (int axis = 0; axis < MIN(through, 2); axis++)
        steering->twists[steering->twist_count++] = (Turn){axis, through, degrees[axis], -1};
    steering->twist_count = turns_shorten(steering->twists, steering->twist_count, dimension);
    steering->has_moved = true;
}

static void add_turn(View *view, Turn turn) {
    if (turn.degrees == 0 || view->turn_count == MAX_TURNS)
        return;
    if (turn.to == view->dimension - 1)
        view->front_facet = NO_INDEX;
    view->turns[view->turn_count++] = turn;
}

/* An eye with no target looks at the shape's centre, which is nearly always the origin. */
static void swing_eye(CameraChoice *camera, Up up, const double degrees[2]) {
    double direction[3];
    vector_subtract(direction, camera->eye, camera->target, 3);
    const double distance = vector_normalize(direction, 3);
    lens_swing(direction, up, degrees);
    vector_copy(camera->eye, camera->target, 3);
    vector_add_scaled(camera->eye, direction, distance, 3);
}

void steering_apply(const Steering *steering, const Framing *framing, View *view) {
    for (int plane = 0; plane < view->dimension * (view->dimension - 1) / 2; plane++) {
        Turn turn = plane_at(plane);
        turn.degrees = steering->angles[plane];
        add_turn(view, turn);
    }
    for (int i = 0; i < steering->twist_count; i++)
        add_turn(view, steering->twists[i]);
    for (int cut = 0; cut < view->cut_count; cut++)
        if (steering->has_level[cut])
            view->cuts[cut].level = steering->levels[cut] - view->cuts[cut].left.offset;
    if (steering->has_unfold)
        view->appearances[0].unfold = steering->unfold;
    if (steering->style)
        view->appearances[0].style = steering->style;
    if (steering->zoom > 0)
        view->zoom *= steering->zoom;
    if (vector_length(steering->orbit, 2) == 0)
        return;
    if (view->cameras[3].has_eye)
        swing_eye(&view->cameras[3], view->up, steering->orbit);
    if (!view->has_orbit)
        vector_copy(view->orbit, framing->orbit, 2);
    view->has_orbit = true;
    vector_add_scaled(view->orbit, steering->orbit, 1, 2);
}
