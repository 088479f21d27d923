/* All the words of one picture: its labels, its caption and its legend. */
#pragma once

#include "figure/lettering.h"

/* In sizes of the font. */
#define CAPTION_LINE 1.35

typedef struct {
    const Drawing *drawing;
    const char *caption; /* with its blanks filled in; may be empty */
    double corner[2];    /* of the picture on its page */
    /* The strip for the legend, which is left out if that has no width. */
    double legend_left, legend_width, legend_height;
} Words;

bool words_exist(const Words *words);
bool words_add(const Lettering *lettering, const Words *words);
