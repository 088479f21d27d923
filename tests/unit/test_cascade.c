#include "support.h"

#include "geometry/cascade.h"

/* One camera on its own. The shortest turn is built here as two reflections. Returns the distance
 * in front of the eye. */
static double project(const Camera *camera, double *point, int n) {
    Vector mirror;
    vector_subtract(mirror, camera->eye, camera->target, n);
    const double distance = vector_normalize(mirror, n);
    mirror[n - 1] += 1;
    vector_normalize(mirror, n);
    vector_subtract(point, point, camera->target, n);
    vector_add_scaled(point, mirror, -2 * vector_dot(point, mirror, n), n);
    const double ahead = distance + point[n - 1];
    vector_scale(point,
                 (camera->orthographic ? 1 : distance / ahead) * tan(M_PI / 6) /
                     tan(camera->fov * M_PI / 360),
                 n - 1);
    return camera->orthographic ? INFINITY : ahead;
}

START_TEST(the_folded_matrix_is_the_cameras_one_by_one) {
    Random random = {(uint64_t)_i};
    const int n = 4 + _i % (MAX_DIMENSION - 3);
    Affine identity;
    Cascade cascade;
    affine_identity(&identity, n);
    cascade_begin(&cascade, &identity);
    Vector start = {0}, point = {0}, folded = {0};
    for (int k = 0; k < n; k++)
        start[k] = point[k] = random_signed(&random);
    bool visible = true;
    for (int d = n; d > 3; d--) {
        Camera camera = {.fov = 62 + 10 * random_signed(&random),
                         .orthographic = !random_below(&random, 4),
                         .near = 0.05};
        for (int k = 0; k < d; k++) {
            camera.eye[k] = (_i % 2 ? 3 : 0.5) * random_signed(&random);
            camera.target[k] = 0.2 * random_signed(&random);
        }
        cascade_add(&cascade, &camera);
        visible = visible && project(&camera, point, d) >= camera.near;
    }
    bool passes = true;
    for (int i = 0; i < cascade.clip_count; i++)
        passes = passes && form_value(&cascade.clips[i], start, n) >= 0;
    ck_assert(passes == visible);
    cascade_apply(&cascade, start, folded);
    ck_assert(!visible ||
              vector_distance(folded, point, 3) < 1e-11 * (1 + vector_length(point, 3)));
}
END_TEST

TCase *cascade_tests(void) {
    TCase *tests = tcase_create("cascade");
    tcase_add_loop_test(tests, the_folded_matrix_is_the_cameras_one_by_one, 0, 116);
    return tests;
}
