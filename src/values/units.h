/* What the user says of the precision of the input's numbers. */
#pragma once

#include "base/error.h"
#include "geometry/vector.h"

typedef enum { PRECISION_AUTO, PRECISION_EXACT, PRECISION_GIVEN } PrecisionKind;
static const char *const PRECISION_WORDS[] = {
    [PRECISION_AUTO] = "auto", [PRECISION_EXACT] = "exact", NULL};

typedef struct {
    PrecisionKind kind;
    int count; /* of the given units: one for all axes, or one for each */
    Vector units;
} Precision;

/* Replaces `units` with the user's, unless those are PRECISION_AUTO. */
bool precision_override(const Precision *precision, int dimension, double *units, Error *error);
