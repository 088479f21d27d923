#include "render/gl/device.h"

#include <stdio.h>

static void set_filter(GLint filter, GLint wrap) {
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrap);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrap);
}

GLuint texture_create(int width, int height, const PackedColor *pixels, GLint wrap) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    set_filter(GL_LINEAR, wrap);
    return texture;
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

void device_read_from(const GlRenderer *gl, const Target *target) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, gl->framebuffers[1]);
    attach(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, is_depth(target) ? NULL : target);
    attach(GL_READ_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, is_depth(target) ? target : NULL);
    glReadBuffer(is_depth(target) ? GL_NONE : GL_COLOR_ATTACHMENT0);
}

void device_copy(const GlRenderer *gl, const Target *from, const Target *to) {
    device_read_from(gl, from);
    device_aim(gl, &to, !is_depth(to), is_depth(to) ? to : NULL);
    glBlitFramebuffer(0, 0, from->width, from->height, 0, 0, to->width, to->height,
                      is_depth(to) ? GL_DEPTH_BUFFER_BIT : GL_COLOR_BUFFER_BIT,
                      from->width == to->width ? GL_NEAREST : GL_LINEAR);
}

bool device_bind_texture(GlRenderer *gl, int unit, const Texture *texture) {
    glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    if (!texture) {
        glBindTexture(GL_TEXTURE_2D, gl->stand_in);
        return true;
    }
    size_t index = 0;
    while (index < gl->uploaded.count && gl->uploaded.items[index].texture != texture)
        index++;
    if (index == gl->uploaded.count)
        TRY(PUSH(&gl->uploaded, (UploadedTexture){.texture = texture}));
    UploadedTexture *uploaded = &gl->uploaded.items[index];
    if (uploaded->serial != texture->serial) {
        const Image *image = &texture->image;
        glDeleteTextures(1, &uploaded->handle);
        uploaded->handle =
            texture_create(image->width, image->height, image->pixels.items, GL_REPEAT);
        uploaded->serial = texture->serial;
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

bool device_bind(GlRenderer *gl, const Plan *plan, const Invocation *invocation, GLuint program) {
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
        TRY(device_bind_texture(gl, unit, binding->given ? binding->given->texture : NULL));
        if (binding->image >= 0)
            glBindTexture(GL_TEXTURE_2D, device_image(gl, plan, binding->image)->handle);
        glUniform1i(location, unit++);
    }
    return true;
}
