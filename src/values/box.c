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
    for (int i = 0; i < box->count; i++)
        text_format(text, "%s%g..%g", i ? "," : "", box->ranges[i].low, box->ranges[i].high);
}
