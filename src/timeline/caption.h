/* Fills in the blanks of a caption. */
#pragma once

#include "values/clock.h"
#include "view/view.h"

typedef struct {
    const View *view;
    const Shape *shape;     /* the first, as it is drawn */
    const Lattice *counted; /* its whole section, if the caption needs counts */
    Clock clock;
    double frame; /* of the whole timeline */
} CaptionFacts;

bool caption_needs_counts(const char *pattern);

/* Appends the pattern with {cut}, {counts}, {frame} and {t} replaced. Other braces stay. */
void caption_fill(Text *text, const char *pattern, const CaptionFacts *facts);
