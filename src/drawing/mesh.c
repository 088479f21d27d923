#include "drawing/mesh.h"

void mesh_reset(Mesh *mesh, int dimension, int stride) {
    mesh->dimension = dimension;
    mesh->stride = stride;
    mesh->point_count = mesh->points.count = mesh->triangles.count = 0;
    for (int kind = 0; kind < SEGMENT_KINDS; kind++)
        mesh->segments[kind].count = 0;
    sets_clear(&mesh->polygons);
    mesh->polygon_triangles.count = 0;
    mesh->identity = 0;
}

void mesh_free(Mesh *mesh) {
    RELEASE(&mesh->points);
    RELEASE(&mesh->triangles);
    sets_free(&mesh->polygons);
    RELEASE(&mesh->polygon_triangles);
    for (int kind = 0; kind < SEGMENT_KINDS; kind++)
        RELEASE(&mesh->segments[kind]);
}

double *mesh_add_point(Mesh *mesh) {
    const size_t at = mesh->points.count;
    if (!RESIZE(&mesh->points, at + (size_t)mesh->stride))
        return NULL;
    mesh->point_count++;
    return mesh->points.items + at;
}

bool mesh_add_between(Mesh *mesh, uint32_t from, uint32_t to, double t, uint32_t *index) {
    *index = (uint32_t)mesh->point_count;
    double *point = mesh_add_point(mesh);
    TRY(point);
    vector_mix(point, mesh_point(mesh, from), mesh_point(mesh, to), t, mesh->stride);
    return true;
}

bool mesh_append_surface(Mesh *mesh, const Mesh *other) {
    const uint32_t first = (uint32_t)mesh->point_count;
    for (size_t i = 0; i < other->point_count; i++) {
        double *point = mesh_add_point(mesh);
        TRY(point);
        memset(point, 0, (size_t)mesh->stride * sizeof(double));
        vector_copy(point, mesh_point(other, i), other->stride);
    }
    for (size_t i = 0; i < other->triangles.count; i++) {
        Triangle triangle = other->triangles.items[i];
        for (int k = 0; k < 3; k++)
            triangle.corners[k] += first;
        TRY(PUSH(&mesh->triangles, triangle));
    }
    return true;
}

bool mesh_is_empty(const Mesh *mesh) {
    for (int kind = 0; kind < SEGMENT_KINDS; kind++)
        if (mesh->segments[kind].count)
            return false;
    return !mesh->triangles.count;
}
