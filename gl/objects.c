#include "gl/objects.h"

#include <stdio.h>

#define KIND(name, sampler, format, slices, filter)                                                \
    {#sampler, GL_##format, slices, FILTER_##filter},
const gl_texture_kind gl_textures[] = {MANE_TEXTURES(KIND) MANE_SPRITE_TEXTURES(KIND)};

bool gl_fail(mane_error *error, mane_status status, const char *cause, const char *detail) {
    error->status = status;
    (void)snprintf(error->message, sizeof error->message, "%s%s", cause, detail);
    return false;
}

bool gl_check(mane_error *error) {
    GLenum code = glGetError();
    if (code == GL_OUT_OF_MEMORY)
        return gl_fail(error, MANE_ERROR_MEMORY, "the GPU is out of memory", "");
    char number[16];
    (void)snprintf(number, sizeof number, "0x%x", code);
    return code == GL_NO_ERROR || gl_fail(error, MANE_ERROR_LIMIT, "OpenGL gave error ", number);
}

static bool add_shader(GLuint program, GLenum stage, const char *text, mane_error *error) {
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &text, NULL);
    glCompileShader(shader);
    GLint compiled = 0;
    char log[200] = "";
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return compiled || gl_fail(error, MANE_ERROR_FORMAT, "a shader does not compile: ", log);
}

static bool link_program(GLuint program, mane_error *error) {
    glLinkProgram(program);
    GLint linked = 0;
    char log[200] = "";
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    return linked || gl_fail(error, MANE_ERROR_FORMAT, "two shaders do not link: ", log);
}

GLuint gl_program(const char *vertex, const char *fragment, mane_error *error) {
    GLuint program = glCreateProgram();
    if (!add_shader(program, GL_VERTEX_SHADER, vertex, error) ||
        !add_shader(program, GL_FRAGMENT_SHADER, fragment, error) ||
        !link_program(program, error)) {
        glDeleteProgram(program);
        return 0;
    }
    return program;
}

void gl_set_samplers(GLuint program, gl_unit first, gl_unit end) {
    glUseProgram(program);
    for (gl_unit unit = first; unit < end; unit++)
        glUniform1i(glGetUniformLocation(program, gl_textures[unit].sampler), (GLint)unit);
}

static GLenum target_of(gl_unit unit) {
    return gl_textures[unit].slices ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D;
}

void gl_bind(gl_unit unit, GLuint texture) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(target_of(unit), texture);
}

GLuint gl_texture(gl_unit unit, uint32_t width, uint32_t height) {
    const gl_texture_kind *kind = &gl_textures[unit];
    GLuint texture;
    GLenum target = target_of(unit);
    glGenTextures(1, &texture);
    gl_bind(unit, texture);
    if (kind->slices)
        glTexStorage3D(target, 1, kind->format, (GLsizei)width, (GLsizei)height,
                       (GLsizei)kind->slices);
    else
        glTexStorage2D(target, 1, kind->format, (GLsizei)width, (GLsizei)height);
    GLint filter = kind->filter == FILTER_NEAREST ? GL_NEAREST : GL_LINEAR;
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(target, GL_TEXTURE_MAG_FILTER, filter);
    if (kind->filter == FILTER_COMPARED)
        glTexParameteri(target, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    return texture;
}

typedef struct texel_layout {
    size_t size;
    GLenum channels, type;
} texel_layout;

static texel_layout layout_of(GLenum format) {
    switch (format) {
    case GL_R32F:
        return (texel_layout){4, GL_RED, GL_FLOAT};
    case GL_RGB32F:
        return (texel_layout){12, GL_RGB, GL_FLOAT};
    case GL_RGBA32F:
        return (texel_layout){16, GL_RGBA, GL_FLOAT};
    case GL_RGBA32UI:
        return (texel_layout){16, GL_RGBA_INTEGER, GL_UNSIGNED_INT};
    default:
        return (texel_layout){4, GL_RGBA, GL_UNSIGNED_BYTE};
    }
}

void gl_fill(GLuint *array, gl_unit unit, const void *texels, size_t bytes) {
    if (!texels)
        return;
    texel_layout texel = layout_of(gl_textures[unit].format);
    size_t count = bytes / texel.size;
    GLsizei rows = (GLsizei)(count / ROW), rest = (GLsizei)(count % ROW);
    if (!*array)
        *array = gl_texture(unit, ROW, gl_rows(count));
    gl_bind(unit, *array);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, ROW, rows, texel.channels, texel.type, texels);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, rows, rest, 1, texel.channels, texel.type,
                    (const char *)texels + (count - count % ROW) * texel.size);
}

GLuint gl_image(gl_unit unit, mane_texture image) {
    if (!image.pixels)
        return 0;
    GLuint texture;
    glGenTextures(1, &texture);
    gl_bind(unit, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, (GLint)gl_textures[unit].format, (GLsizei)image.width,
                 (GLsizei)image.height, 0, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels);
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    return texture;
}

GLuint gl_framebuffer(GLsizei attachments) {
    static const GLenum names[] = {GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1, GL_COLOR_ATTACHMENT2,
                                   GL_COLOR_ATTACHMENT3};
    GLuint framebuffer;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glDrawBuffers(attachments, names);
    return framebuffer;
}

void gl_attach(GLenum attachment, GLuint texture) {
    glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D, texture, 0);
}
