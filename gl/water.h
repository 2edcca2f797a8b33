// A picture's drops and pools on the GPU.
#ifndef GL_WATER_H
#define GL_WATER_H

#include "gl/stage.h"

typedef struct gl_drops {
    GLuint buffer, vertex_array;
} gl_drops;

// Uploads the picture's drops, and draws them into the targets of lit hair.
void gl_draw_drops(gl_drops *drops, const gl_stage *stage);
void gl_free_drops(const gl_drops *drops);

// Sets the uniforms of veil.glsl.
void gl_set_pools(GLuint program, const mane_picture_def *picture);

#endif
