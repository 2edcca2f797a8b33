// The shadow maps of every light and of the sky, side by side in three atlases.
#ifndef GL_SHADOWS_H
#define GL_SHADOWS_H

#include "gl/stage.h"
#include "gl/targets.h"

// All zeros is one that has cast nothing yet.
typedef struct gl_shadows {
    gl_targets atlases;
    uint32_t room; // for so many lights
} gl_shadows;

// Leaves the atlases bound to their units.
void gl_cast_shadows(gl_shadows *shadows, const gl_stage *stage);

#endif
