/* Takes one frame of a shot from settings to drawing:
 *
 *     view -> pose -> rig -> figure -> lens -> drawing
 *
 * The result is a pure function of the shot and the frame. A stage only keeps buffers, and results
 * that have not changed, so use one per thread. */
#pragma once

#include "scene/shot.h"
#include "scene/sketch.h"
#include "scene/style.h"

/* All zeros is ready for use. It is large, so keep it off the stack. */
typedef struct {
    Settings settings; /* the shot's, with its keyframes applied */
    View view;
    Look look;
    Pose pose;
    Rig rig;
    Sketch sketch;
    Reshaper reshaper;
    const Figure *figure;
    double strut_radius; /* in the shape's units; 0 unless the style is tubes */
    double orbit[2];     /* of the automatic 3-D camera from the rig's direction */
    Camera camera;       /* the 3-D one */
    Stylist stylist;
    Drawing drawing;
} Stage;

Stage *stage_create(void);
void stage_free(Stage *stage);

/* Each of these does the work of those before it. `frame` counts from the start of the shot. */

/* Sets `view` and `look`. */
bool stage_read(Stage *stage, const Shot *shot, double frame, Error *error);

/* Sets `pose`. */
bool stage_pose(Stage *stage, const Shot *shot, double frame, PoseRequest request, Error *error);

typedef enum { FOR_FRAMING, FOR_PICTURE, FOR_MODEL, FOR_PRINT } FigureUse;

/* Sets `rig`, `camera`, `figure` and `strut_radius`: all that exists in 3-D. */
bool stage_model(Stage *stage, const Shot *shot, double frame, FigureUse use, Error *error);

/* Sets `drawing`. */
bool stage_draw(Stage *stage, const Shot *shot, double frame, Error *error);

/* After stage_model, the way from the automatic 3-D camera's target to its eye. */
void stage_direction(const Stage *stage, double direction[3]);

/* After stage_model, sets the drawing's colour map and shade. stage_draw does so itself. */
void stage_choose_colors(Stage *stage, const Shot *shot);

/* How much the framing enlarges the picture, before --zoom; 1 if the user placed the 3-D eye. */
double stage_magnification(const Stage *stage, const Shot *shot);
