#include "gl/objects.h"

#include <stdio.h>

static const char *const SAMPLERS[UNIT_COUNT] = {
    "u_strands",     "u_points",  "u_widths",   "u_opacities",  "u_colors", "u_wetness", "u_paint",
    "u_groomed",     "u_spans",   "u_leads",    "u_roots",      "u_sway",   "u_wet",     "u_sky",
    "u_mesh_depths", "u_fronts",  "u_layers",   "u_samples",    "u_light",  "u_cover",   "u_scene",
    "u_depth",       "u_texture", "u_tip_mask", "u_lock_paint", "u_bodies", "u_billows"};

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
    glUseProgram(program);
    for (GLint unit = 0; unit < UNIT_COUNT; unit++)
        glUniform1i(glGetUniformLocation(program, SAMPLERS[unit]), unit);
    return program;
}

static GLenum target_of(gl_unit unit) {
    return unit == UNIT_LAYERS || unit == UNIT_SAMPLES ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D;
}

void gl_bind(gl_unit unit, GLuint texture) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(target_of(unit), texture);
}

GLuint gl_texture(gl_unit unit, GLenum format, uint32_t width, uint32_t height, uint32_t slices) {
    GLuint texture;
    GLenum target = target_of(unit);
    glGenTextures(1, &texture);
    gl_bind(unit, texture);
    if (slices)
        glTexStorage3D(target, 1, format, (GLsizei)width, (GLsizei)height, (GLsizei)slices);
    else
        glTexStorage2D(target, 1, format, (GLsizei)width, (GLsizei)height);
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(target, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    return texture;
}

GLuint gl_array(gl_unit unit, GLenum format, size_t count) {
    return gl_texture(unit, format, ROW, gl_rows(count), 0);
}

void gl_smooth(void) {
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
}

static void fill_rows(const void *items, size_t count, size_t size, GLenum format, GLenum type) {
    GLsizei rows = (GLsizei)(count / ROW), rest = (GLsizei)(count % ROW);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, ROW, rows, format, type, items);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, rows, rest, 1, format, type,
                    (const char *)items + (count - count % ROW) * size);
}

void gl_fill(gl_unit unit, GLuint array, const void *items, size_t count, size_t floats) {
    static const GLenum formats[] = {[1] = GL_RED, [3] = GL_RGB, [4] = GL_RGBA};
    gl_bind(unit, array);
    if (unit == UNIT_POINTS) // they are kept as their bits
        fill_rows(items, count, floats * sizeof(float), GL_RGBA_INTEGER, GL_UNSIGNED_INT);
    else
        fill_rows(items, count, floats * sizeof(float), formats[floats], GL_FLOAT);
}

GLuint gl_paint(gl_unit unit, const mane_rgba *paint, size_t count) {
    if (!paint)
        return 0;
    GLuint array = gl_array(unit, GL_SRGB8_ALPHA8, count);
    fill_rows(paint, count, sizeof *paint, GL_RGBA, GL_UNSIGNED_BYTE);
    return array;
}

GLuint gl_image(gl_unit unit, mane_texture image) {
    if (!image.pixels)
        return 0;
    GLuint texture;
    glGenTextures(1, &texture);
    gl_bind(unit, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_SRGB8_ALPHA8, (GLsizei)image.width, (GLsizei)image.height, 0,
                 GL_RGBA, GL_UNSIGNED_BYTE, image.pixels);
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

void gl_attach_slices(GLuint texture, GLint slices) {
    for (GLint i = 0; i < slices; i++)
        glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0 + (GLenum)i, texture, 0, i);
}

void gl_clear(GLuint framebuffer, GLint attachments, float value) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    for (GLint i = 0; i < attachments; i++)
        glClearBufferfv(GL_COLOR, i, (const float[]){value, value, value, value});
}
