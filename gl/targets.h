// What the passes draw to, at the size of the picture.
#ifndef GL_TARGETS_H
#define GL_TARGETS_H

#include "gl/objects.h"

enum { SAMPLE_SLICES = 2 };

typedef struct gl_targets {
    uint32_t width, height;
    GLuint many_colors, many_depths;            // multisampled renderbuffers
    GLuint scene, depth, samples, light, cover; // textures
    GLuint for_meshes, for_scene, for_samples, for_hair;
} gl_targets;

gl_targets gl_make_targets(uint32_t width, uint32_t height);
void gl_free_targets(const gl_targets *to);

#endif
