/* Takes a section through the cameras above 3-D. This is all that a model needs, and a picture
 * starts from it. */
#pragma once

#include "drawing/color.h"
#include "drawing/mesh.h"
#include "drawing/styling.h"
#include "view/cameras.h"

/* A ball's radius over a strut's. */
#define BALL_RATIO 1.9

typedef struct {
    const View *view;
    const CrossSection *section;
    Styling styling;
    Cameras cameras;
    const Mesh *mesh;    /* clipped and bent for the cameras, and still in the shape's frame */
    double strut_radius; /* in the shape's units; 0 unless the style has struts */
} Projection;

/* Keeps what has not changed between calls, so use one per thread. */
typedef struct Projector Projector;

Projector *projector_create(void);
void projector_free(Projector *projector);

/* The result points to the view and the section, and is valid until the next call. */
const Projection *projector_run(Projector *projector, const View *view, const CrossSection *section,
                                const Framing *framing, Purpose purpose, Error *error);

/* Colours for a quantity. A point has the colour `shade` of the way along the map. */
typedef struct {
    Form shade;
    PackedColor map[COLORMAP_SIZE];
} Gradient;

void projection_find_gradient(const Projection *projection, Gradient *gradient);
