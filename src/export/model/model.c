#include "export/model/model.h"

void model_free(Model *model) {
    RELEASE(&model->positions);
    RELEASE(&model->vertex_colors);
    sets_free(&model->faces);
    RELEASE(&model->face_colors);
    RELEASE(&model->lines);
    RELEASE(&model->dots);
}

bool model_add_vertex(Model *model, const double position[3], PackedColor color) {
    return APPEND(&model->positions, position, 3) && PUSH(&model->vertex_colors, color);
}
