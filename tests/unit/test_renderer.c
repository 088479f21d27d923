#include "support.h"

#include "settings/command.h"
#include "timeline/renderer.h"

/* The linker sends the project's calls here, so that Mesa's emulator can act as a failing card. */
static bool is_card_failing;

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's names */
bool __real_gl_renderer_run(GlRenderer *gl, const Plan *plan, Image *image, Error *error);
bool __wrap_gl_renderer_run(GlRenderer *gl, const Plan *plan, Image *image, Error *error) {
    if (is_card_failing)
        return FAIL(error, "the card is out of memory");
    return __real_gl_renderer_run(gl, plan, image, error);
}
/* NOLINTEND(bugprone-reserved-identifier) */

START_TEST(only_the_automatic_choice_goes_on_when_opengl_fails) {
    setenv("LIBGL_ALWAYS_SOFTWARE", "1", true);
    char *words[] = {"cube", "--size", "32", "--renderer", _i ? "gl" : "auto"};
    Settings flags = {0};
    FileCache cache = {0};
    FrameMaker maker = {0};
    Frame frame;
    Renderer renderer = {.gl_quality = GL_GOOD};
    Image image = {0};
    Error error = {0};
    ck_assert(command_parse(&flags, LENGTH(words), words, &error));
    Timeline *timeline =
        timeline_open(&flags, &cache, &(TimelineNeeds){.purpose = FOR_PICTURE}, &error);
    ck_assert(timeline && frame_make(&maker, timeline, 0, FOR_PICTURE, &frame, &error));
    ck_assert_msg(renderer_adopt(&renderer, timeline, &error) && renderer.uses_gl, "%s",
                  error.message);
    is_card_failing = true;
    const bool drawn = renderer_draw(&renderer, &frame, &image, &error);
    is_card_failing = false;
    ck_assert(drawn == (_i == 0));
    if (drawn)
        ck_assert(image.pixels.items[16 * 32 + 16] != image.pixels.items[0]);
    image_free(&image);
    renderer_free(&renderer);
    timeline_free(timeline);
    frame_maker_free(&maker);
    file_cache_free(&cache);
    settings_free(&flags);
}
END_TEST

TCase *renderer_tests(void) {
    TCase *tests = tcase_create("renderer");
    tcase_add_loop_test(tests, only_the_automatic_choice_goes_on_when_opengl_fails, 0, 2);
    return tests;
}
