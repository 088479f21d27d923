#include "support.h"

#include "render/cpu/canvas.h"

enum { SIDE = 96, CELLS = 20 };

/* A mesh that reaches past the picture on all sides. Half the time its points lie on eighths of a
 * pixel, where the samples are. */
static void make_sheet(Random *random, Drawing *drawing, Mesh *mesh, bool on_samples) {
    for (uint32_t row = 0; row <= CELLS; row++) {
        for (uint32_t column = 0; column <= CELLS; column++) {
            double x = 6 * (column + 0.2 * random_signed(random)) - 12,
                   y = 6 * (row + 0.2 * random_signed(random)) - 12;
            x = on_samples ? round(8 * x) / 8 : x;
            y = on_samples ? round(8 * y) / 8 : y;
            const uint32_t at = (uint32_t)drawing->points.count, above = at - CELLS - 1;
            ck_assert(
                PUSH(&drawing->points,
                     (ScreenPoint){.x = (float)x, .y = (float)y, .depth = 0.5F, .perspective = 1}));
            ck_assert(!row || !column ||
                      (PUSH(&mesh->triangles, (Triangle){.corners = {at, at - 1, above}}) &&
                       PUSH(&mesh->triangles, (Triangle){.corners = {above - 1, at - 1, above}})));
        }
    }
    ck_assert(FILL(&drawing->normals, 9 * mesh->triangles.count, 0));
}

/* A veil adds up its layers, so a sample covered twice shows as plainly as one not covered. */
START_TEST(triangles_cover_each_sample_exactly_once) {
    Random random = {(uint64_t)_i};
    Mesh mesh = {0};
    Drawing drawing = {.width = SIDE, .height = SIDE, .mesh = &mesh};
    make_sheet(&random, &drawing, &mesh, _i % 2);
    ck_assert(PUSH(&drawing.batches, (Batch){.primitive = TRIANGLES,
                                             .count = mesh.triangles.count,
                                             .ink = RGB(0xFFFFFF),
                                             .opacity = 0.4F,
                                             .blend = BLEND_VEIL}));
    Canvas *canvas = canvas_create((Parallel){0});
    Image image = {0};
    ck_assert(canvas && canvas_draw(canvas, &drawing, &image));
    size_t right = 0;
    for (size_t i = 0; i < image.pixels.count; i++)
        right += image.pixels.items[i] == 0x66666666;
    ck_assert_uint_eq(right, (size_t)SIDE * SIDE);
    image_free(&image);
    canvas_free(canvas);
    drawing_free(&drawing);
    mesh_free(&mesh);
}
END_TEST

TCase *raster_tests(void) {
    TCase *tests = tcase_create("raster");
    tcase_add_loop_test(tests, triangles_cover_each_sample_exactly_once, 0, 20);
    return tests;
}
