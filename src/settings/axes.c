#include "settings/axes.h"

bool check_axis(int axis, int dimension, Error *error) {
    if (axis >= 0 && axis < dimension)
        return true;
    Text names = {0};
    for (int i = 0; i < dimension; i++)
        text_format(&names, " %s", axis_name(i, dimension));
    error_set(error, true, "a shape in %d dimensions has only the axes%s", dimension,
              text_string(&names));
    text_free(&names);
    return false;
}

bool read_plane(Slice plane, int dimension, Turn *turn, Error *error) {
    size_t split = 1;
    while (split < plane.length && is_digit(plane.start[split]))
        split++;
    if (split >= plane.length)
        return FAIL_USAGE(error, "expected a plane of two axes, such as xw or x1x7");
    turn->from = axis_from_name((Slice){plane.start, split});
    turn->to = axis_from_name((Slice){plane.start + split, plane.length - split});
    TRY(check_axis(turn->from, dimension, error) && check_axis(turn->to, dimension, error));
    return turn->from != turn->to || FAIL_USAGE(error, "a plane needs two different axes");
}
