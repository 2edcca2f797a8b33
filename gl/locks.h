// The cartoon locks of a picture.
#ifndef GL_LOCKS_H
#define GL_LOCKS_H

#include "gl/stage.h"

// Blends them over the meshes, whose depths are bound, with a stencil of 1 where a head shows.
bool gl_draw_locks(const gl_stage *stage, mane_error *error);

#endif
