#include "export/model/model.h"

void model_free(Model *model) {
    RELEASE(&model->parts);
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

static void move_colors_to_vertices(Model *model) {
    for (size_t face = 0; face < model->face_colors.count; face++) {
        const Span corners = sets_get(&model->faces, face);
        for (size_t i = 0; i < corners.count; i++)
            model->vertex_colors.items[corners.items[i]] = model->face_colors.items[face];
    }
    model->face_colors.count = 0;
}

static bool append_indices(Indices *indices, Span added, uint32_t first) {
    for (size_t i = 0; i < added.count; i++)
        TRY(PUSH(indices, first + added.items[i]));
    return true;
}

static bool append_model(Model *model, Model *part) {
    const uint32_t first = (uint32_t)model->vertex_colors.count;
    if (model->face_colors.count < sets_count(&model->faces) ||
        part->face_colors.count < sets_count(&part->faces)) {
        move_colors_to_vertices(model);
        move_colors_to_vertices(part);
    }
    for (size_t face = 0; face < sets_count(&part->faces); face++)
        TRY(append_indices(&model->faces.members, sets_get(&part->faces, face), first) &&
            sets_close(&model->faces));
    return APPEND(&model->positions, part->positions.items, part->positions.count) &&
           append_indices(&model->vertex_colors, SPAN(part->vertex_colors), 0) &&
           append_indices(&model->face_colors, SPAN(part->face_colors), 0) &&
           append_indices(&model->lines, SPAN(part->lines), first) &&
           append_indices(&model->dots, SPAN(part->dots), first);
}

bool model_add_part(Model *model, Model *part, ModelPart kind, ModelUse use) {
    kind.has_face_colors = part->face_colors.count > 0;
    kind.first_face = sets_count(&model->faces);
    kind.first_line = model->lines.count;
    kind.first_dot = model->dots.count;
    /* A scene colours each part in its own way, so no colours may move to the vertices. */
    const bool needs_padding = use == MODEL_SCENE && !kind.has_face_colors;
    return (!needs_padding || FILL(&part->face_colors, sets_count(&part->faces), 0)) &&
           PUSH(&model->parts, kind) && append_model(model, part);
}
