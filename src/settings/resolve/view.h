/* Turns settings into a View, at one frame and for one shape. Nothing below this sees their text.
 */
#pragma once

#include "formats/textures.h"
#include "settings/keyframes.h"

typedef struct {
    const Settings *settings;
    const Keyframes *keyframes;
    double time; /* as the keyframes count it */
    Clock clock;
    const Shape *shape;
    const Textures *textures;
    int width, height;
    /* For min and max the shape is cut as it will be for this purpose, so that the slicer need not
     * cut it again. With no slicer they get stand-ins, which is enough to check the settings. */
    Slicer *slicer;
    Purpose purpose;
    const SectionStore *store;
} ViewRequest;

/* The right side of a cut's equation, and that in the keyframe that it is on its way to. */
typedef struct {
    Slice text, next;
    double share; /* 0 if it holds still */
} CutLevel;

/* All zeros is ready for view_resolve. It is large, so keep it off the stack. */
typedef struct {
    View view;
    /* What it was read from, for the shaders and for the window's controls. */
    Settings settings;
    Tweens tweens;
    Clock clock;
    CutLevel levels[MAX_DIMENSION];
} ResolvedView;

bool view_resolve(ResolvedView *resolved, const ViewRequest *request, Error *error);
void resolved_view_free(ResolvedView *resolved);

/* If the error is a ViewFault, names the option behind it. Returns false. */
bool resolved_view_blame(const ResolvedView *resolved, Error *error);
