/* Turns the settings of effects, passes and uniforms into the shaders of one frame. */
#pragma once

#include "settings/resolve/view.h"
#include "settings/scene.h"

typedef struct {
    const ResolvedView *resolved;
    const Passes *passes;
    bool shows_faces;
    bool is_entering; /* through its transition */
    Library *library;
    const Textures *textures;
} ShadersRequest;

/* The result points into the request's parts. */
bool shaders_resolve(ShotShaders *shaders, const ShadersRequest *request, Error *error);
