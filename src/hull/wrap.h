/* The hull of rounded points, with the facets that they had before they were rounded. */
#pragma once

#include "base/observer.h"
#include "hull/patch.h"

typedef struct {
    /* Stop early if the first facets show no sign that the points were meant to share planes. */
    bool is_probe;
    /* The user gave the doubts, so any hull that they allow will do. */
    bool is_trusted;
    const Observer *observer;
} WrapRequest;

/* Looks for a hull in which some facet holds more points than a simplex, and hardly any has a
 * further point just outside its allowance. `supports` becomes the vertices of each facet, or empty
 * if there is no such hull. No two points of the patch may be the same. */
bool wrap_points(const Patch *patch, WrapRequest request, Sets *supports, Error *error);

/* Whether the facets of the exact hull, each beside its `neighbours`, suggest that wrap_points
 * would find one. */
bool wrap_is_promising(const Patch *patch, const Sets *facets, const Sets *neighbours,
                       bool *promising);
