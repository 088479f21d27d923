#include "render/facet.h"

bool facet_place(Facet *facet, const Drawing *drawing, const Batch *batch, uint32_t index) {
    facet->drawing = drawing;
    facet->batch = batch;
    facet->triangle = &drawing->figure->triangles.items[index];
    for (int i = 0; i < 3; i++)
        facet->corners[i] = &drawing->points.items[facet->triangle->corners[i]];
    const Projected *a = facet->corners[0], *b = facet->corners[1], *c = facet->corners[2];
    const double bx = (double)b->x - a->x, by = (double)b->y - a->y, cx = (double)c->x - a->x,
                 cy = (double)c->y - a->y;
    const double area = bx * cy - by * cx;
    if (fabs(area) < 1e-20)
        return false;
    const double shares[2][2] = {{cy / area, -cx / area}, {-by / area, bx / area}};
    for (int k = 0; k < 2; k++) {
        facet->shares[0][k] = (float)shares[0][k];
        facet->shares[1][k] = (float)shares[1][k];
        facet->depth_slope[k] =
            (float)(shares[0][k] * (b->depth - a->depth) + shares[1][k] * (c->depth - a->depth));
    }
    return true;
}

static const float *normals_of(const Facet *facet) {
    return facet->drawing->normals.items +
           9 * (facet->triangle - facet->drawing->figure->triangles.items);
}

void facet_paint(Facet *facet, const Image *texture) {
    const float *normals = normals_of(facet);
    bool plain = !texture && facet->batch->pigment <= PIGMENT_OWN;
    for (int i = 3; i < 9; i++)
        plain = plain && normals[i] == normals[i % 3];
    facet->texture = texture;
    facet->is_plain = false;
    if (plain)
        facet->plain = facet_color(facet, facet->corners[0]->x, facet->corners[0]->y);
    facet->is_plain = plain;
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

Float4 facet_color(const Facet *facet, float x, float y) {
    if (facet->is_plain)
        return facet->plain;
    const float dx = x - facet->corners[0]->x, dy = y - facet->corners[0]->y;
    const float second = facet->shares[0][0] * dx + facet->shares[0][1] * dy,
                third = facet->shares[1][0] * dx + facet->shares[1][1] * dy;
    /* A pixel's centre may lie outside a triangle that covers some of its samples. */
    float shares[3] = {MAX(1 - second - third, 0), MAX(second, 0), MAX(third, 0)}, total = 0;
    for (int i = 0; i < 3; i++)
        total += shares[i] *= facet->corners[i]->perspective;
    const float *normals = normals_of(facet), scale = 1 / total;
    Float4 normal = {0};
    for (size_t i = 0; i < 3; i++) {
        shares[i] *= scale;
        normal += shares[i] * (Float4){normals[3 * i], normals[3 * i + 1], normals[3 * i + 2]};
    }
    normal *= 1 / sqrtf(dot3(normal, normal) + 1e-20F);
    Float4 color = pigment_at(facet->drawing, facet->batch, facet->triangle->color,
                              facet->triangle->corners, shares, 3);
    if (facet->texture) {
        const Figure *figure = facet->drawing->figure;
        double uv[2] = {0};
        for (int i = 0; i < 3; i++)
            vector_add_scaled(uv,
                              figure_point(figure, facet->triangle->corners[i]) +
                                  figure->dimension + PAINT_UV,
                              shares[i], 2);
        color *= sample(facet->texture, uv[0], uv[1]);
    }
    return light_apply(facet->batch->finish, color, normal);
}
