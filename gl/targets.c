#include "gl/targets.h"

#define UNIT_NONE UNIT_COUNT
#define TARGET(name, first, second, depth, blank)                                                  \
    {{UNIT_##first, UNIT_##second}, UNIT_##depth, blank},
static const struct target {
    gl_unit colors[2], depth;
    float blank;
} TARGETS[] = {MANE_TARGETS(TARGET)};

static GLint attachments_of(const struct target *target) {
    if (target->colors[0] == UNIT_NONE)
        return 0;
    return target->colors[1] == UNIT_NONE ? (GLint)u_max(gl_textures[target->colors[0]].slices, 1)
                                          : 2;
}

static void attach(gl_targets *set, GLenum attachment, gl_unit unit, uint32_t width,
                   uint32_t height) {
    if (unit == UNIT_NONE)
        return;
    if (!set->textures[unit])
        set->textures[unit] = gl_texture(unit, width, height);
    for (uint32_t i = 0; i < gl_textures[unit].slices; i++)
        glFramebufferTextureLayer(GL_FRAMEBUFFER, attachment + i, set->textures[unit], 0, (GLint)i);
    if (!gl_textures[unit].slices)
        gl_attach(attachment, set->textures[unit]);
}

void gl_add_target(gl_targets *set, gl_pass pass, uint32_t width, uint32_t height) {
    const struct target *target = &TARGETS[gl_target_of(pass)];
    set->framebuffers[gl_target_of(pass)] = gl_framebuffer(attachments_of(target));
    attach(set, GL_COLOR_ATTACHMENT0, target->colors[0], width, height);
    attach(set, GL_COLOR_ATTACHMENT1, target->colors[1], width, height);
    attach(set, GL_DEPTH_ATTACHMENT, target->depth, width, height);
}

void gl_free_targets(gl_targets *set) {
    glDeleteTextures(UNIT_COUNT, set->textures);
    glDeleteFramebuffers(TARGET_COUNT, set->framebuffers);
    *set = (gl_targets){0};
}

void gl_bind_targets(const gl_targets *set) {
    for (gl_unit unit = 0; unit < UNIT_COUNT; unit++)
        if (set->textures[unit])
            gl_bind(unit, set->textures[unit]);
}

void gl_enter(const gl_targets *set, gl_pass pass) {
    glBindFramebuffer(GL_FRAMEBUFFER, set->framebuffers[gl_target_of(pass)]);
}

void gl_clear(const gl_targets *set, gl_pass pass) {
    const struct target *target = &TARGETS[gl_target_of(pass)];
    float blank = target->blank;
    gl_enter(set, pass);
    for (GLint i = 0; i < attachments_of(target); i++)
        glClearBufferfv(GL_COLOR, i, (const float[]){blank, blank, blank, blank});
}
