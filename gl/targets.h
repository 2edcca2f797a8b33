// What the passes draw to, as shaders/passes.h describes it.
#ifndef GL_TARGETS_H
#define GL_TARGETS_H

#include "gl/passes.h"

// Some of the targets, and their textures. All zeros is none.
typedef struct gl_targets {
    GLuint textures[UNIT_COUNT], framebuffers[TARGET_COUNT];
} gl_targets;

// Adds a pass's target, and those of its textures that the set lacks.
void gl_add_target(gl_targets *set, gl_pass pass, uint32_t width, uint32_t height);
void gl_free_targets(gl_targets *set);
// Binds each texture of the set to its unit.
void gl_bind_targets(const gl_targets *set);

// Starts to draw to a pass's target.
void gl_enter(const gl_targets *set, gl_pass pass);
// Enters it too, and clears its colours.
void gl_clear(const gl_targets *set, gl_pass pass);

#endif
