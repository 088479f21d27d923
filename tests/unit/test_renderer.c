#include "support.h"

#include "render/renderer.h"
#include "scene/command.h"

/* Mesa's emulator stands in for a card, and is told to know no GLSL that our shaders can use. */
START_TEST(only_the_automatic_choice_goes_on_when_opengl_fails) {
    setenv("LIBGL_ALWAYS_SOFTWARE", "1", true);
    setenv("MESA_GL_VERSION_OVERRIDE", "3.3", true);
    setenv("MESA_GLSL_VERSION_OVERRIDE", "150", true);
    char *words[] = {"cube", "--size", "32", "--renderer", _i ? "gl" : "auto"};
    Settings flags = {0};
    Shelf shelf = {0};
    Show show = {0};
    Renderer renderer = {.gl_quality = GL_GOOD};
    Image image = {0};
    Error error = {0};
    ck_assert(command_parse(&flags, LENGTH(words), words, &error) &&
              show_open(&show, &flags, &shelf, &(ShowNeeds){.pictures = true}, &error));
    ck_assert_msg(renderer_adopt(&renderer, &show, &error) && renderer.uses_gl, "%s",
                  error.message);
    const bool drawn = renderer_draw(&renderer, &show, 0, &image, &error);
    ck_assert(drawn == (_i == 0));
    if (drawn)
        ck_assert(image.pixels.items[16 * 32 + 16] != image.pixels.items[0]);
    image_free(&image);
    renderer_free(&renderer);
    show_free(&show);
    shelf_free(&shelf);
    settings_free(&flags);
}
END_TEST

TCase *renderer_tests(void) {
    TCase *tests = tcase_create("renderer");
    tcase_add_loop_test(tests, only_the_automatic_choice_goes_on_when_opengl_fails, 0, 2);
    return tests;
}
