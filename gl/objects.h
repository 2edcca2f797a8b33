// Shorthand for GL's programs, textures and framebuffers.
#ifndef GL_OBJECTS_H
#define GL_OBJECTS_H

#include "base/vector.h"
#include "gl/gl.h"

#include <GLES3/gl3.h>

enum { ROW = 2048 }; // the width of a texture that holds an array

// Always false.
bool gl_fail(mane_error *error, mane_status status, const char *cause, const char *detail);
// Fails if any call has since the last check.
bool gl_check(mane_error *error);

// Each sampler of the shaders has a texture unit to itself.
typedef enum gl_unit {
    UNIT_STRANDS,
    UNIT_POINTS,
    UNIT_WIDTHS,
    UNIT_OPACITIES,
    UNIT_COLORS,
    UNIT_WETNESS,
    UNIT_PAINT,
    UNIT_GROOMED,
    UNIT_SPANS,
    UNIT_LEADS,
    UNIT_ROOTS,
    UNIT_SWAY,
    UNIT_WET,
    UNIT_SKY,
    UNIT_MESH_DEPTHS,
    UNIT_FRONTS,
    UNIT_LAYERS,
    UNIT_SAMPLES,
    UNIT_LIGHT,
    UNIT_COVER,
    UNIT_SCENE,
    UNIT_DEPTH,
    UNIT_TEXTURE,
    UNIT_TIP_MASK,
    UNIT_LOCK_PAINT,
    UNIT_BODIES,
    UNIT_BILLOWS,
    UNIT_COUNT
} gl_unit;

// 0 after failing.
GLuint gl_program(const char *vertex, const char *fragment, mane_error *error);

void gl_bind(gl_unit unit, GLuint texture);
// Each leaves the new texture bound to `unit`. With slices, it is an array texture.
GLuint gl_texture(gl_unit unit, GLenum format, uint32_t width, uint32_t height, uint32_t slices);
GLuint gl_array(gl_unit unit, GLenum format, size_t count);
// Makes the texture that was last made filter linearly.
void gl_smooth(void);
// Writes items of 1, 3 or 4 floats from the start of an array.
void gl_fill(gl_unit unit, GLuint array, const void *items, size_t count, size_t floats);
// Each makes a texture of 8-bit sRGB: an array, or a filtered image. With no pixels it is 0.
GLuint gl_paint(gl_unit unit, const mane_rgba *paint, size_t count);
GLuint gl_image(gl_unit unit, mane_texture image);

static inline uint32_t gl_rows(size_t count) { return (uint32_t)(count / ROW) + 1; }

// A new framebuffer, left bound, that draws to so many colour attachments.
GLuint gl_framebuffer(GLsizei attachments);
void gl_attach(GLenum attachment, GLuint texture);
void gl_attach_slices(GLuint texture, GLint slices);
// Binds a framebuffer and fills its colour attachments with one value.
void gl_clear(GLuint framebuffer, GLint attachments, float value);

#endif
