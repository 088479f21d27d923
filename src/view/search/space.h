/* Chooses the eyes of the cameras above 3-D, and so the space that is left for the last to see. */
#pragma once

#include "view/search/skeleton.h"

enum { MOST_LANDMARKS = 4 };

typedef struct {
    const Skeleton *skeleton; /* in the space of the highest camera that is to be placed */
    Cloud vertices;           /* all of them, in that space */
    const Basis *span;        /* of those */
    bool is_smooth;           /* so its vertices and edges mean nothing */
    bool wants_half;          /* only its front cells are shown, so there should be many */
    bool is_parallel;         /* the 4-D camera is orthographic */
    const Vector *plane;      /* Coxeter's, or NULL */
    int landmark_count;
    Vector landmarks[MOST_LANDMARKS]; /* directions of a vertex and of cells, from the centre */
} SpaceRequest;

typedef struct {
    Vector eyes[MAX_DIMENSION + 1]; /* as in a Framing */
    bool has_side;                  /* the space was chosen to be seen from one side */
    double side[3];
} SpaceChoice;

bool space_choose(const SpaceRequest *request, SpaceChoice *choice);
