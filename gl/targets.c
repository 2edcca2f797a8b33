#include "gl/targets.h"

enum { MESH_SAMPLES = 4 };

static GLuint attach_multisampled(GLenum attachment, GLenum format, const gl_targets *to) {
    GLuint buffer;
    glGenRenderbuffers(1, &buffer);
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, MESH_SAMPLES, format, (GLsizei)to->width,
                                     (GLsizei)to->height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
    return buffer;
}

gl_targets gl_make_targets(uint32_t width, uint32_t height) {
    gl_targets to = {width, height, .for_meshes = gl_framebuffer(1)};
    to.many_colors = attach_multisampled(GL_COLOR_ATTACHMENT0, GL_SRGB8_ALPHA8, &to);
    to.many_depths = attach_multisampled(GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8, &to);
    to.depth = gl_texture(UNIT_DEPTH, GL_DEPTH24_STENCIL8, width, height, 0);
    to.scene = gl_texture(UNIT_SCENE, GL_SRGB8_ALPHA8, width, height, 0);
    to.samples = gl_texture(UNIT_SAMPLES, GL_RGBA16F, width, height, SAMPLE_SLICES);
    to.light = gl_texture(UNIT_LIGHT, GL_RGBA16F, width, height, 0);
    to.cover = gl_texture(UNIT_COVER, GL_RGBA16F, width, height, 0);
    to.for_scene = gl_framebuffer(1);
    gl_attach(GL_COLOR_ATTACHMENT0, to.scene);
    gl_attach(GL_DEPTH_ATTACHMENT, to.depth);
    to.for_samples = gl_framebuffer(SAMPLE_SLICES);
    gl_attach_slices(to.samples, SAMPLE_SLICES);
    gl_attach(GL_DEPTH_ATTACHMENT, to.depth);
    to.for_hair = gl_framebuffer(2);
    gl_attach(GL_COLOR_ATTACHMENT0, to.light);
    gl_attach(GL_COLOR_ATTACHMENT1, to.cover);
    gl_attach(GL_DEPTH_ATTACHMENT, to.depth);
    return to;
}

void gl_free_targets(const gl_targets *to) {
    glDeleteRenderbuffers(2, (GLuint[]){to->many_colors, to->many_depths});
    glDeleteTextures(5, (GLuint[]){to->scene, to->depth, to->samples, to->light, to->cover});
    glDeleteFramebuffers(4,
                         (GLuint[]){to->for_meshes, to->for_scene, to->for_samples, to->for_hair});
}
