/* Places the cameras that the user left alone, and joins those above 3-D into a cascade. */
#pragma once

#include "geometry/cascade.h"
#include "scene/pose.h"

/* The sphere that a stereographic camera pushes the shape onto. */
typedef struct {
    int dimension; /* of that camera; 0 if there is none */
    Cascade before;
    Ball ball;
} Sphere;

/* All zeros is ready for use. */
typedef struct {
    Cascade cascade; /* from the shape's frame to 3 dimensions or fewer */
    Camera cameras[MAX_DIMENSION + 1];
    bool turned_to_span[MAX_DIMENSION + 1]; /* moved from its usual place, to face a flat shape */
    Sphere sphere;
    Ball ball;           /* about where the whole shape lands */
    double direction[3]; /* from its target, the default place of the 3-D eye */
    Indices facets;
    Doubles planes;
} Rig;

/* What is settled once for a whole animation. */
typedef struct {
    Basis span;     /* the directions that the shape takes up before the top camera */
    double horizon; /* the most that a stereographic camera enlarges; beyond that it clips */
} RigChoices;

bool rig_build(Rig *rig, const View *view, const Shape *shape, Pose *pose,
               const RigChoices *choices, Error *error);
void rig_free(Rig *rig);

/* False if the cascade leaves a flat picture, which is seen square on. */
static inline bool rig_has_3d_camera(const Rig *rig) {
    return rig->cascade.numerator.outputs == 3;
}

/* From the shape's frame to the space of the top camera, or to the user's basis. */
void rig_placement(const View *view, const Pose *pose, Affine *placement);

/* Completes a camera whose eye and target are set. `size` is the radius of what it looks at. */
bool camera_finish(Camera *camera, const CameraChoice *choice, int dimension, double size,
                   Error *error);
