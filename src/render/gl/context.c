#include "render/gl/context.h"

#include "os/file.h"

#include <SDL.h>
#include <glad.h>

struct GlContext {
    SDL_Window *window; /* never shown, but SDL has no context without one */
    SDL_GLContext context;
};

static GLADapiproc find_function(const char *name) {
    const void *address = SDL_GL_GetProcAddress(name);
    GLADapiproc function = NULL;
    memcpy(&function, &address, sizeof function);
    return function;
}

static bool open_context(GlContext *context) {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    context->window = SDL_CreateWindow("", 0, 0, 16, 16, SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN);
    context->context = context->window ? SDL_GL_CreateContext(context->window) : NULL;
    SDL_GL_ResetAttributes();
    TRY(context->context);
    return gladLoadGL(find_function) >= GLAD_MAKE_VERSION(3, 3) ||
           SDL_SetError("the driver is too old") == 0;
}

GlContext *gl_context_create(Error *error) {
    GlContext *context = calloc(1, sizeof *context);
    if (!context)
        return NULL;
    if (!SDL_WasInit(SDL_INIT_VIDEO)) {
        SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "offscreen", SDL_HINT_OVERRIDE);
        SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    }
    const bool started = SDL_InitSubSystem(SDL_INIT_VIDEO) == 0;
    if (started && open_context(context))
        return context;
    error_set(error, false,
              "OpenGL 3.3 could not be started (%s); on Debian, the packages libegl1 and "
              "libgl1-mesa-dri provide it",
              SDL_GetError());
    if (started)
        gl_context_free(context);
    else
        free(context);
    return NULL;
}

void gl_context_free(GlContext *context) {
    if (!context)
        return;
    if (context->context)
        SDL_GL_DeleteContext(context->context);
    if (context->window)
        SDL_DestroyWindow(context->window);
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
    free(context);
}

bool gl_context_use(GlContext *context, Error *error) {
    return SDL_GL_MakeCurrent(context->window, context->context) == 0 ||
           FAIL(error, "OpenGL was lost: %s", SDL_GetError());
}

bool gl_context_is_emulated(void) {
    static const char *const emulators[] = {"llvmpipe", "softpipe", "SwiftShader", "Software"};
    const char *name = (const char *)glGetString(GL_RENDERER);
    for (size_t i = 0; i < LENGTH(emulators); i++)
        if (strstr(name, emulators[i]))
            return true;
    return false;
}

bool gl_hardware_may_exist(void) {
    return file_is_special("/dev/dri") || file_is_special("/dev/nvidiactl") ||
           file_is_special("/dev/dxg");
}
