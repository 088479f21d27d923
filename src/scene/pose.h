/* A shape turned and cut. The vertices are never turned: each hyperplane is carried back into the
 * shape's own frame, and `placement` says where what comes out belongs. */
#pragma once

#include "scene/view.h"

/* All zeros is ready for use. It keeps its buffers, so use one per thread. */
typedef struct {
    const Lattice *section; /* the shape itself if there are no cuts */
    Affine turn;            /* the shape's frame to the turned axes */
    Affine placement;       /* the shape's frame to the section's axes */
    int cut_count;
    Section steps[MAX_DIMENSION];

    Cutter *cutter;
    CutIndex index;
    Descent descent;
    Lattice placed;
    bool is_placed;
} Pose;

typedef struct {
    int top_rank;
    bool split_pieces; /* see Cut's keep_pieces_together */
} PoseRequest;

bool pose_update(Pose *pose, const Shape *shape, const View *view, PoseRequest request,
                 Error *error);
void pose_free(Pose *pose);

/* The section in its own axes; NULL when memory runs out. */
const Lattice *pose_placed(Pose *pose);

/* What cut number `cut` was applied to. */
const Lattice *pose_before_cut(const Pose *pose, const Shape *shape, int cut);

/* The left side of that cut's equation, as a function on the shape's frame. */
Form pose_cut_form(const Pose *pose, const View *view, int cut);

/* The shape's element that one of the section was cut from, or NO_INDEX. */
uint32_t pose_origin(const Pose *pose, int rank, uint32_t element);
