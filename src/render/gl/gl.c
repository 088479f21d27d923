#include "render/gl/device.h"

#include <stdio.h>

static void set_filter(GLint filter, GLint wrap) {
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrap);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrap);
}

static GLuint make_texture(int width, int height, const PackedColor *pixels, GLint wrap) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    set_filter(GL_LINEAR, wrap);
    return texture;
}

GlRenderer *gl_renderer_create(Library *library, Error *error) {
    GlRenderer *gl = calloc(1, sizeof *gl);
    if (!gl || !(gl->context = gl_context_create(error))) {
        free(gl);
        return NULL;
    }
    gl->library = library;
    GLuint no_attributes = 0;
    glGenVertexArrays(1, &no_attributes);
    glBindVertexArray(no_attributes);
    glGenFramebuffers(2, gl->framebuffers);
    /* OpenGL 3.3 calls a framebuffer incomplete if it could read or draw where nothing is attached.
     */
    for (int i = 0; i < 2; i++) {
        glBindFramebuffer(GL_FRAMEBUFFER, gl->framebuffers[i]);
        glReadBuffer(GL_NONE);
        glDrawBuffer(GL_NONE);
    }
    glGenBuffers(BUFFER_COUNT, gl->buffers);
    glGenTextures(BUFFER_COUNT, gl->buffer_textures);
    gl->colormap = make_texture(COLORMAP_SIZE, 1, NULL, GL_CLAMP_TO_EDGE);
    PackedColor ramp[64 * 64];
    for (uint32_t i = 0; i < LENGTH(ramp); i++)
        ramp[i] = 0xFF000000 | 0x010101 * (1 + 2 * (i % 64 + i / 64));
    gl->stand_in = make_texture(64, 64, ramp, GL_CLAMP_TO_EDGE);
    glEnable(GL_DEPTH_CLAMP);
    glDisable(GL_DITHER);
    return gl;
}

void gl_renderer_free(GlRenderer *gl) {
    if (!gl)
        return;
    gl_context_free(gl->context);
    RELEASE(&gl->programs);
    RELEASE(&gl->slots);
    RELEASE(&gl->scratch);
    RELEASE(&gl->uploaded);
    textures_free(&gl->textures);
    free(gl);
}

static bool is_depth(const Target *target) {
    return target->format == GL_DEPTH_COMPONENT24;
}

void target_ensure(Target *target, GLenum format, int width, int height, int samples) {
    if (target->format == format && target->width == width && target->height == height &&
        target->samples == samples)
        return;
    (target->samples > 1 ? glDeleteRenderbuffers : glDeleteTextures)(1, &target->handle);
    *target = (Target){0, format, width, height, samples};
    if (samples > 1) {
        glGenRenderbuffers(1, &target->handle);
        glBindRenderbuffer(GL_RENDERBUFFER, target->handle);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, width, height);
        return;
    }
    glGenTextures(1, &target->handle);
    glActiveTexture(GL_TEXTURE0 + UNIT_FIRST_FREE);
    glBindTexture(GL_TEXTURE_2D, target->handle);
    glTexImage2D(GL_TEXTURE_2D, 0, (GLint)format, width, height, 0,
                 is_depth(target) ? GL_DEPTH_COMPONENT : GL_RGBA, GL_FLOAT, NULL);
    set_filter(is_depth(target) ? GL_NEAREST : GL_LINEAR, GL_CLAMP_TO_EDGE);
}

static void attach(GLenum framebuffer, GLenum attachment, const Target *target) {
    if (target && target->samples > 1)
        glFramebufferRenderbuffer(framebuffer, attachment, GL_RENDERBUFFER, target->handle);
    else
        glFramebufferTexture2D(framebuffer, attachment, GL_TEXTURE_2D, target ? target->handle : 0,
                               0);
}

void device_aim(const GlRenderer *gl, const Target *const *colors, int count, const Target *depth) {
    GLenum outputs[MAX_PASS_OUTPUTS];
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, gl->framebuffers[0]);
    for (int i = 0; i < MAX_PASS_OUTPUTS; i++) {
        outputs[i] = i < count ? GL_COLOR_ATTACHMENT0 + (GLenum)i : GL_NONE;
        attach(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0 + (GLenum)i, i < count ? colors[i] : NULL);
    }
    attach(GL_DRAW_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, depth);
    glDrawBuffers(MAX(count, 1), outputs);
    const Target *any = count ? colors[0] : depth;
    glViewport(0, 0, any->width, any->height);
}

static void read_from(const GlRenderer *gl, const Target *target) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, gl->framebuffers[1]);
    attach(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, is_depth(target) ? NULL : target);
    attach(GL_READ_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, is_depth(target) ? target : NULL);
    glReadBuffer(is_depth(target) ? GL_NONE : GL_COLOR_ATTACHMENT0);
}

void device_copy(const GlRenderer *gl, const Target *from, const Target *to) {
    read_from(gl, from);
    device_aim(gl, &to, !is_depth(to), is_depth(to) ? to : NULL);
    glBlitFramebuffer(0, 0, from->width, from->height, 0, 0, to->width, to->height,
                      is_depth(to) ? GL_DEPTH_BUFFER_BIT : GL_COLOR_BUFFER_BIT,
                      from->width == to->width ? GL_NEAREST : GL_LINEAR);
}

bool device_bind_file(GlRenderer *gl, int unit, const char *path, Error *error) {
    glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    if (!path) {
        glBindTexture(GL_TEXTURE_2D, gl->stand_in);
        return true;
    }
    const Texture *texture = textures_get(&gl->textures, path, error);
    TRY(texture);
    while (gl->uploaded.count < gl->textures.count)
        TRY(PUSH(&gl->uploaded, (UploadedTexture){0}));
    UploadedTexture *uploaded = &gl->uploaded.items[texture - gl->textures.items];
    if (!uploaded->handle || uploaded->stamp != texture->stamp) {
        glDeleteTextures(1, &uploaded->handle);
        *uploaded = (UploadedTexture){make_texture(texture->image.width, texture->image.height,
                                                   texture->image.pixels.items, GL_REPEAT),
                                      texture->stamp};
    }
    glBindTexture(GL_TEXTURE_2D, uploaded->handle);
    return true;
}

Target *device_image(const GlRenderer *gl, const Plan *plan, int image) {
    return &gl->slots.items[plan->images.items[image].slot];
}

static void set_numbers(GLint location, const Uniform *uniform, const double *values) {
    GLfloat floats[16];
    GLint integers[16];
    for (int i = 0; i < uniform->size; i++) {
        floats[i] = (float)values[i];
        integers[i] = (GLint)CLAMP(values[i], -2e9, 2e9);
    }
    if (uniform->type == UNIFORM_MATRIX)
        glUniformMatrix4fv(location, 1, GL_FALSE, floats);
    else if (uniform->type == UNIFORM_FLOAT)
        (PFNGLUNIFORM1FVPROC[]){glUniform1fv, glUniform2fv, glUniform3fv,
                                glUniform4fv}[uniform->size - 1](location, 1, floats);
    else
        (PFNGLUNIFORM1IVPROC[]){glUniform1iv, glUniform2iv, glUniform3iv,
                                glUniform4iv}[uniform->size - 1](location, 1, integers);
}

bool device_bind(GlRenderer *gl, const Plan *plan, const Invocation *invocation, GLuint program,
                 Error *error) {
    int unit = UNIT_FIRST_FREE;
    for (size_t i = 0; i < invocation->binding_count; i++) {
        const Binding *binding = &plan->bindings.items[invocation->first_binding + i];
        /* In a transition, a name that GLSL 3.30 reserves has been given a prefix. */
        char renamed[NAME_SIZE + 3];
        snprintf(renamed, sizeof renamed, "nd_%s", binding->uniform->name);
        GLint location = glGetUniformLocation(program, binding->uniform->name);
        if (location < 0 && invocation->effect->kind == EFFECT_TRANSITION)
            location = glGetUniformLocation(program, renamed);
        if (location < 0 || binding->uniform->is_array)
            continue;
        if (binding->uniform->type != UNIFORM_SAMPLER) {
            set_numbers(location, binding->uniform, binding->values);
            continue;
        }
        TRY(device_bind_file(gl, unit, binding->file, error));
        if (binding->image >= 0)
            glBindTexture(GL_TEXTURE_2D, device_image(gl, plan, binding->image)->handle);
        glUniform1i(location, unit++);
    }
    return true;
}

static bool run_pass(GlRenderer *gl, const Plan *plan, const Step *step, Error *error) {
    const Invocation *invocation = &plan->invocations.items[step->first_invocation];
    const Target *outputs[MAX_PASS_OUTPUTS];
    for (int i = 0; i < step->output_count; i++)
        outputs[i] = device_image(gl, plan, step->outputs[i]);
    device_aim(gl, outputs, step->output_count, NULL);
    GLuint program = 0;
    TRY(programs_use(&gl->programs, invocation->effect, "", &program, error) &&
        device_bind(gl, plan, invocation, program, error));
    glDisable(GL_BLEND);
    /* Slots are reused, so what a shader discards must not show the last frame. */
    glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    return true;
}

static bool check(const Image *image, Error *error) {
    const GLenum code = glGetError();
    while (glGetError() != GL_NO_ERROR) {
    }
    return code == GL_NO_ERROR || FAIL(error,
                                       "OpenGL could not draw %dx%d pixels (its error 0x%x); try a "
                                       "smaller --size, or --renderer cpu",
                                       image->width, image->height, code);
}

bool gl_renderer_run(GlRenderer *gl, const Plan *plan, Image *image, Error *error) {
    const Drawing *drawing = plan->steps.items[0].drawing;
    TRY(gl_context_use(gl->context, error) && image_resize(image, drawing->width, drawing->height));
    programs_tidy(&gl->programs, gl->library);
    while (gl->slots.count < (size_t)plan->slot_count)
        TRY(PUSH(&gl->slots, (Target){0}));
    for (const PlanImage *wanted = plan->images.items;
         wanted < plan->images.items + plan->images.count; wanted++)
        target_ensure(&gl->slots.items[wanted->slot], wanted->precise ? GL_RGBA16F : GL_RGBA8,
                      wanted->width, wanted->height, 1);
    for (const Step *step = plan->steps.items; step < plan->steps.items + plan->steps.count; step++)
        TRY(step->drawing ? device_draw(gl, plan, step, error) : run_pass(gl, plan, step, error));
    const Target *result = device_image(gl, plan, plan->result);
    if (result->format != GL_RGBA8) {
        target_ensure(&gl->output, GL_RGBA8, image->width, image->height, 1);
        device_copy(gl, result, &gl->output);
        result = &gl->output;
    }
    read_from(gl, result);
    glReadPixels(0, 0, image->width, image->height, GL_RGBA, GL_UNSIGNED_BYTE, image->pixels.items);
    image->bottom_up = true;
    image->opaque = plan->opaque;
    return check(image, error);
}
