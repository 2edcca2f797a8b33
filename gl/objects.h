// Shorthand for GL's programs, textures and framebuffers.
#ifndef GL_OBJECTS_H
#define GL_OBJECTS_H

#include "base/vector.h"
#include "gl/gl.h"
#include "shader_constants.h" // written by CMakeLists.txt
#include "shaders/passes.h"

#include <GLES3/gl3.h>

// Always false.
bool gl_fail(mane_error *error, mane_status status, const char *cause, const char *detail);
// Fails if any call has since the last check.
bool gl_check(mane_error *error);

// Each sampler of the shaders has a texture unit to itself.
#define UNIT_NAME(name, ...) UNIT_##name,
typedef enum gl_unit {
    MANE_TEXTURES(UNIT_NAME) MANE_SPRITE_TEXTURES(UNIT_NAME) UNIT_COUNT
} gl_unit;

typedef struct gl_texture_kind {
    const char *sampler;
    GLenum format;
    uint32_t slices;
    enum { FILTER_NEAREST, FILTER_LINEAR, FILTER_COMPARED } filter;
} gl_texture_kind;
extern const gl_texture_kind gl_textures[UNIT_COUNT];

// 0 after failing.
GLuint gl_program(const char *vertex, const char *fragment, mane_error *error);
// Has a program read the units from `first` up to `end`.
void gl_set_samplers(GLuint program, gl_unit first, gl_unit end);

void gl_bind(gl_unit unit, GLuint texture);
// Makes a texture of the unit's kind, and leaves it bound there.
GLuint gl_texture(gl_unit unit, uint32_t width, uint32_t height);
// Writes texels from the start of an array, which it makes if that is 0. With none it does nothing.
void gl_fill(GLuint *array, gl_unit unit, const void *texels, size_t bytes);
// Makes a texture with mipmaps. With no pixels it is 0.
GLuint gl_image(gl_unit unit, mane_texture image);

static inline uint32_t gl_rows(size_t count) { return (uint32_t)(count / ROW) + 1; }

// A new framebuffer, left bound, that draws to so many colour attachments.
GLuint gl_framebuffer(GLsizei attachments);
void gl_attach(GLenum attachment, GLuint texture);

#endif
