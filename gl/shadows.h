// The shadow maps of every light and of the sky, side by side in three atlases.
#ifndef GL_SHADOWS_H
#define GL_SHADOWS_H

#include "gl/stage.h"

enum { MESH_DEPTHS, FRONTS, LAYERS, ATLAS_COUNT };

// All zeros, but for the programs, is one that has cast nothing yet.
typedef struct gl_shadows {
    GLuint programs[ATLAS_COUNT], textures[ATLAS_COUNT], framebuffers[ATLAS_COUNT];
    uint32_t room; // for so many lights
} gl_shadows;

// Leaves the atlases bound to their units.
void gl_cast_shadows(gl_shadows *shadows, const gl_stage *stage);
void gl_free_atlases(gl_shadows *shadows);

#endif
