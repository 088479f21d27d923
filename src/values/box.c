#include "values/box.h"

bool box_range(const Box *box, int axis, int dimension, Interval *range, Error *error) {
    if (box->count != 1 && box->count != dimension)
        return FAIL_USAGE(error,
                          "--box needs one range, or one for each of the %d axes, and has %d",
                          dimension, box->count);
    *range = box->ranges[box->count == 1 ? 0 : axis];
    return true;
}

void box_describe(const Box *box, Text *text) {
    bool is_cube = true;
    for (int i = 1; i < box->count; i++)
        is_cube &=
            box->ranges[i].low == box->ranges[0].low && box->ranges[i].high == box->ranges[0].high;
    for (int i = 0; i < (is_cube ? MIN(box->count, 1) : box->count); i++)
        text_format(text, "%s%g..%g", i ? "," : "", box->ranges[i].low, box->ranges[i].high);
}

bool box_report_clipping(const Box *box, const char *name, bool has_points,
                         const Observer *observer) {
    Text ranges = {0};
    box_describe(box, &ranges);
    observer_warn(observer, "%.100s: the polyhedron is unbounded, and %s --box %s", name,
                  has_points ? "was clipped to" : "has no point in", text_string(&ranges));
    const bool ok = !ranges.failed;
    text_free(&ranges);
    return ok;
}
