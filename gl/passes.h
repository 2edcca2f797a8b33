// The rows of shaders/passes.h, as GL's programs and state.
#ifndef GL_PASSES_H
#define GL_PASSES_H

#include "gl/objects.h"

#define PASS_NAME(name, ...) PASS_##name,
typedef enum gl_pass { MANE_PASSES(PASS_NAME) MANE_SPRITE_PASSES(PASS_NAME) PASS_COUNT } gl_pass;

#define TARGET_NAME(name, ...) TARGET_##name,
typedef enum gl_target { MANE_TARGETS(TARGET_NAME) TARGET_COUNT } gl_target;

// Builds the programs from `first` to `last`, into their places in `programs`.
bool gl_make_programs(GLuint programs[PASS_COUNT], gl_pass first, gl_pass last, mane_error *error);
void gl_free_programs(const GLuint programs[PASS_COUNT]);

// Sets a pass's blending, depth test and masks, and starts to use its program, which it returns.
GLuint gl_begin(const GLuint programs[PASS_COUNT], gl_pass pass);
// Goes back to GL's default state.
void gl_end(void);

gl_target gl_target_of(gl_pass pass);

#endif
