#include "values/units.h"

bool precision_override(const Precision *precision, int dimension, double *units, Error *error) {
    if (precision->kind == PRECISION_GIVEN && precision->count > 1 && precision->count != dimension)
        return FAIL_USAGE(error,
                          "--precision needs one unit, or one for each of the %d axes, and has %d",
                          dimension, precision->count);
    for (int axis = 0; axis < dimension; axis++) {
        if (precision->kind == PRECISION_EXACT)
            units[axis] = 0;
        if (precision->kind == PRECISION_GIVEN)
            units[axis] = precision->units[precision->count > 1 ? axis : 0];
    }
    return true;
}
