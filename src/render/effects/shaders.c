#include "render/effects/shaders.h"

void shot_shaders_free(ShotShaders *shaders) {
    RELEASE(&shaders->graph);
    RELEASE(&shaders->chain);
    RELEASE(&shaders->assignments);
}

const UniformValue *shot_shaders_find(const ShotShaders *shaders, const PassImages *pass,
                                      const char *name) {
    const UniformValue *found = NULL;
    for (size_t i = 0; i < shaders->assignments.count; i++) {
        const Assignment *assignment = &shaders->assignments.items[i];
        if (strcmp(assignment->name, name) != 0)
            continue;
        if (pass && assignment->pass == pass)
            return &assignment->value;
        if (!assignment->pass)
            found = &assignment->value;
    }
    return found;
}
