/* Fits the automatic 3-D camera to an animation, once for all its frames. */
#pragma once

#include "view/cameras.h"

typedef struct {
    const Shape *shape; /* the first */
    size_t weight;      /* the vertices and edges of all the shapes */
    int frames;
    bool moves;
    bool has_keyframes;     /* so the cameras may be the user's in some frames only */
    bool may_be_subdivided; /* as for a stereographic camera, which makes each sample costly */
    /* Gives a frame's view and its sections, which last until the next call. The same frames are
     * asked for several times. */
    bool (*sample)(void *context, double frame, bool needs_faces, const View **view,
                   CrossSections *sections, Error *error);
    void *context;
} FramingRequest;

bool framing_fit(Framing *framing, const FramingRequest *request, Error *error);
