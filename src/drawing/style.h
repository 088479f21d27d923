/* A way to draw a shape. Each is a file in drawing/styles, and a row of drawing/styles/table.c. */
#pragma once

#include "view/view.h"

typedef enum {
    FACES_NONE,
    FACES_LIT,
    FACES_CLEAR,  /* all show through one another */
    FACES_HIDING, /* they are not seen, but hide what is behind them */
} FaceKind;

typedef struct Batcher Batcher;

struct Style {
    const char *name;
    FaceKind faces;
    bool has_struts;
    /* Fills the batcher's drawing with batches. */
    bool (*add_batches)(const Batcher *batcher);
};
