#include "render/screen_triangle.h"

#include "drawing/shadows.h"

bool screen_triangle_place(ScreenTriangle *triangle, const Drawing *drawing, const Batch *batch,
                           uint32_t index) {
    triangle->drawing = drawing;
    triangle->batch = batch;
    triangle->source = &drawing->mesh->triangles.items[index];
    for (int i = 0; i < 3; i++)
        triangle->corners[i] = &drawing->points.items[triangle->source->corners[i]];
    const ScreenPoint *a = triangle->corners[0], *b = triangle->corners[1],
                      *c = triangle->corners[2];
    const double bx = (double)b->x - a->x, by = (double)b->y - a->y, cx = (double)c->x - a->x,
                 cy = (double)c->y - a->y;
    const double area = bx * cy - by * cx;
    if (fabs(area) < 1e-20)
        return false;
    const double shares[2][2] = {{cy / area, -cx / area}, {-by / area, bx / area}};
    for (int k = 0; k < 2; k++) {
        triangle->shares[0][k] = (float)shares[0][k];
        triangle->shares[1][k] = (float)shares[1][k];
        triangle->depth_slope[k] =
            (float)(shares[0][k] * (b->depth - a->depth) + shares[1][k] * (c->depth - a->depth));
    }
    return true;
}

static const float *normals_of(const ScreenTriangle *triangle) {
    return triangle->drawing->normals.items +
           9 * (triangle->source - triangle->drawing->mesh->triangles.items);
}

void screen_triangle_paint(ScreenTriangle *triangle) {
    const float *normals = normals_of(triangle);
    bool plain = !triangle->batch->texture && !triangle->batch->has_shadows &&
                 triangle->batch->pigment <= PIGMENT_OWN;
    for (int i = 3; i < 9; i++)
        plain = plain && normals[i] == normals[i % 3];
    triangle->is_plain = false;
    if (plain)
        triangle->plain =
            screen_triangle_color(triangle, triangle->corners[0]->x, triangle->corners[0]->y);
    triangle->is_plain = plain;
}

/* Bilinear and repeating, as OpenGL samples it. */
static Float4 sample(const Image *texture, double u, double v) {
    const double x = (u - floor(u)) * texture->width - 0.5,
                 y = (v - floor(v)) * texture->height - 0.5;
    Float4 sum = {0};
    for (int corner = 0; corner < 4; corner++) {
        const int column = (int)floor(x) + corner % 2, row = (int)floor(y) + corner / 2;
        const float weight = (float)((1 - fabs(x - column)) * (1 - fabs(y - row)));
        sum += weight *
               float4_from_color(image_row(
                   texture, texture->height - 1 -
                                (row + texture->height) %
                                    texture->height)[(column + texture->width) % texture->width]);
    }
    return sum;
}

Float4 screen_triangle_color(const ScreenTriangle *triangle, float x, float y) {
    if (triangle->is_plain)
        return triangle->plain;
    const float dx = x - triangle->corners[0]->x, dy = y - triangle->corners[0]->y;
    const float second = triangle->shares[0][0] * dx + triangle->shares[0][1] * dy,
                third = triangle->shares[1][0] * dx + triangle->shares[1][1] * dy;
    /* A pixel's centre may lie outside a triangle that covers some of its samples. */
    float shares[3] = {MAX(1 - second - third, 0), MAX(second, 0), MAX(third, 0)}, total = 0;
    for (int i = 0; i < 3; i++)
        total += shares[i] *= triangle->corners[i]->perspective;
    const float *normals = normals_of(triangle), scale = 1 / total;
    Float4 normal = {0};
    for (size_t i = 0; i < 3; i++) {
        shares[i] *= scale;
        normal += shares[i] * (Float4){normals[3 * i], normals[3 * i + 1], normals[3 * i + 2]};
    }
    normal *= 1 / sqrtf(dot3(normal, normal) + 1e-20F);
    Float4 color = pigment_at(triangle->drawing, triangle->batch, triangle->source->color,
                              triangle->source->corners, shares, 3);
    if (triangle->batch->texture) {
        const Mesh *mesh = triangle->drawing->mesh;
        double uv[2] = {0};
        for (int i = 0; i < 3; i++)
            vector_add_scaled(
                uv, mesh_point(mesh, triangle->source->corners[i]) + mesh->dimension + PAINT_UV,
                shares[i], 2);
        color *= sample(&triangle->batch->texture->image, uv[0], uv[1]);
    }
    color = light_apply(triangle->batch->finish, color, normal);
    if (!triangle->batch->has_shadows)
        return color;
    const Shadows *shadows = &triangle->drawing->shadows;
    const float light = shadows_light(shadows, screen_triangle_depth(triangle, x, y, 0) -
                                                   shadows_depth_at(shadows, x, y));
    return color * (Float4){light, light, light, 1};
}
