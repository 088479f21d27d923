#include "render/renderer.h"

#include "render/gl/context.h"

/* In the order of --renderer's choices. */
typedef enum { RENDERER_AUTO, RENDERER_GL, RENDERER_CPU } RendererChoice;

static bool start_gl(Renderer *renderer, Error *error) {
    return renderer->gl || (renderer->gl = gl_renderer_create(&renderer->library, error));
}

static bool has_good_gl(Renderer *renderer) {
    if (renderer->gl_quality == GL_UNTRIED) {
        Error ignored = {0};
        const bool fresh = !renderer->gl;
        renderer->gl_quality = fresh && gl_hardware_may_exist() && start_gl(renderer, &ignored) &&
                                       !gl_context_is_emulated()
                                   ? GL_GOOD
                                   : GL_POOR;
    }
    return renderer->gl_quality == GL_GOOD;
}

bool renderer_adopt(Renderer *renderer, const Show *show, Error *error) {
    const RendererChoice choice = (RendererChoice)settings_choice(&show->settings, OPT_RENDERER);
    const bool shaded = show_uses_shaders(show);
    if (shaded && choice == RENDERER_CPU)
        return FAIL_USAGE(error, "--renderer cpu draws only the built-in styles; effects, passes "
                                 "and transitions need --renderer gl");
    TRY(show_list_effects(show, &renderer->library, &renderer->effects, error));
    renderer->uses_gl =
        choice == RENDERER_GL || (choice == RENDERER_AUTO && (has_good_gl(renderer) || shaded));
    renderer->may_fall_back = choice == RENDERER_AUTO && !shaded;
    if (!renderer->canvas)
        TRY(renderer->canvas = canvas_create());
    return !renderer->uses_gl || start_gl(renderer, error);
}

bool renderer_draw(Renderer *renderer, const Show *show, double frame, Image *image, Error *error) {
    TRY(moment_draw(&renderer->moment, show, frame, error));
    if (renderer->uses_gl) {
        TRY(plan_make(&renderer->plan, &renderer->moment, &renderer->library, error));
        if (gl_renderer_run(renderer->gl, &renderer->plan, image, error))
            return true;
        TRY(renderer->may_fall_back);
        /* The picture or the shape is past the card's limits, or its driver is at fault. */
        renderer->uses_gl = false;
        renderer->gl_quality = GL_POOR;
        *error = (Error){0};
    }
    return canvas_draw(renderer->canvas,
                       &renderer->moment.stages[renderer->moment.count - 1]->drawing, image, error);
}

bool renderer_rehearse(Renderer *renderer, const Show *show, Image *scratch, Error *error) {
    for (size_t i = 0; i < show->shots.count && show->frames > 1 && show_uses_shaders(show); i++) {
        const Shot *shot = &show->shots.items[i];
        TRY(i == 0 || renderer_draw(renderer, show, (shot->entered_after + shot->entered_by) / 2.0,
                                    scratch, error));
        /* The middle, since the ends of a sweep have nothing to draw. */
        TRY(renderer_draw(renderer, show, shot->start + shot->frames / 2.0, scratch, error));
        for (size_t k = 0; k < shot->keyframes->count && shot->duration > 0; k++)
            TRY(renderer_draw(renderer, show,
                              shot->start +
                                  ceil(fmin(shot->keyframes->items[k].time / shot->duration, 1) *
                                       (shot->frames - 1)),
                              scratch, error));
    }
    return true;
}

void renderer_free(Renderer *renderer) {
    gl_renderer_free(renderer->gl);
    canvas_free(renderer->canvas);
    plan_free(&renderer->plan);
    moment_free(&renderer->moment);
    RELEASE(&renderer->effects);
    library_free(&renderer->library);
}
