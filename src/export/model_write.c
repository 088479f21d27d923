#include "export/model.h"

static void add_fractions(Text *text, PackedColor color) {
    double rgba[4];
    color_unpack(color, rgba);
    text_format(text, " %.4g %.4g %.4g", rgba[0], rgba[1], rgba[2]);
}

static void add_position(Text *text, const double *position) {
    for (int k = 0; k < 3; k++) {
        text_add(text, k ? " " : "");
        text_add_number(text, position[k]);
    }
}

static void add_corners(Text *text, Span corners, uint32_t first_number) {
    for (size_t i = 0; i < corners.count; i++)
        text_format(text, " %u", corners.items[i] + first_number);
}

/* Faces of several colours need materials. Otherwise the colours go with the vertices. */
void model_write_obj(const Model *model, Text *file, const char *materials, Text *library) {
    Indices palette = {0};
    file->failed |= !COPY(&palette, &model->face_colors);
    indices_drop_repeats(&palette);
    const bool by_face = materials && palette.count > 1;
    if (by_face)
        text_format(file, "mtllib %s\n", materials);
    for (size_t i = 0; i < palette.count && by_face; i++) {
        text_format(library, "newmtl color%08x\nKd", palette.items[i]);
        add_fractions(library, palette.items[i]);
        text_add(library, "\n");
    }
    text_add(file, "o shape\n");
    for (size_t i = 0; i < model->vertex_colors.count; i++) {
        text_add(file, "v ");
        add_position(file, model_position(model, i));
        if (!by_face)
            add_fractions(file,
                          palette.count == 1 ? palette.items[0] : model->vertex_colors.items[i]);
        text_add(file, "\n");
    }
    for (size_t i = 0; i < sets_count(&model->faces); i++) {
        if (by_face && (i == 0 || model->face_colors.items[i] != model->face_colors.items[i - 1]))
            text_format(file, "usemtl color%08x\n", model->face_colors.items[i]);
        text_add(file, "f");
        add_corners(file, sets_get(&model->faces, i), 1);
        text_add(file, "\n");
    }
    for (size_t i = 0; i < model->lines.count; i += 2)
        text_format(file, "l %u %u\n", model->lines.items[i] + 1, model->lines.items[i + 1] + 1);
    for (size_t i = 0; i < model->dots.count; i++)
        text_format(file, "p %u\n", model->dots.items[i] + 1);
    RELEASE(&palette);
}

static void end_ply_line(Text *file, const Indices *colors, size_t index) {
    if (colors)
        text_format(file, " %u %u %u", colors->items[index] & 0xFF,
                    colors->items[index] >> 8 & 0xFF, colors->items[index] >> 16 & 0xFF);
    text_add(file, "\n");
}

void model_write_ply(const Model *model, Text *file) {
    static const char colors[] = "property uchar red\nproperty uchar green\nproperty uchar blue\n";
    const bool by_face = model->face_colors.count > 0;
    text_format(file,
                "ply\nformat ascii 1.0\nelement vertex %zu\nproperty double x\nproperty double "
                "y\nproperty double z\n%s",
                model->vertex_colors.count, by_face ? "" : colors);
    text_format(file, "element face %zu\nproperty list int int vertex_indices\n%s",
                sets_count(&model->faces), by_face ? colors : "");
    if (model->lines.count)
        text_format(file, "element edge %zu\nproperty int vertex1\nproperty int vertex2\n",
                    model->lines.count / 2);
    text_add(file, "end_header\n");
    for (size_t i = 0; i < model->vertex_colors.count; i++) {
        add_position(file, model_position(model, i));
        end_ply_line(file, by_face ? NULL : &model->vertex_colors, i);
    }
    for (size_t i = 0; i < sets_count(&model->faces); i++) {
        text_format(file, "%zu", sets_get(&model->faces, i).count);
        add_corners(file, sets_get(&model->faces, i), 0);
        end_ply_line(file, by_face ? &model->face_colors : NULL, i);
    }
    for (size_t i = 0; i < model->lines.count; i += 2)
        text_format(file, "%u %u\n", model->lines.items[i], model->lines.items[i + 1]);
}

void model_write_stl(const Model *model, Text *file) {
    const char header[80] = "ndview, in millimetres";
    const uint32_t count = (uint32_t)(model->faces.members.count - 2 * sets_count(&model->faces));
    text_append(file, header, sizeof header);
    text_append(file, &count, sizeof count);
    for (size_t face = 0; face < sets_count(&model->faces); face++) {
        const Span corners = sets_get(&model->faces, face);
        for (size_t i = 2; i < corners.count; i++) {
            const uint32_t triangle[] = {corners.items[0], corners.items[i - 1], corners.items[i]};
            float record[4][3];
            double sides[2][3], normal[3];
            for (int k = 0; k < 9; k++)
                record[1 + k / 3][k % 3] = (float)model_position(model, triangle[k / 3])[k % 3];
            for (int k = 0; k < 6; k++)
                sides[k / 3][k % 3] = (double)record[2 + k / 3][k % 3] - record[1][k % 3];
            vector_cross(normal, sides[0], sides[1]);
            vector_normalize(normal, 3);
            for (int k = 0; k < 3; k++)
                record[0][k] = (float)normal[k];
            text_append(file, record, sizeof record);
            text_append(file, &(uint16_t){0}, sizeof(uint16_t));
        }
    }
}
