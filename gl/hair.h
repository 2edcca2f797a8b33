// A hair on the GPU.
#ifndef GL_HAIR_H
#define GL_HAIR_H

#include "gl/targets.h"

struct gl_hair {
    mane_upload *upload;
    mane_upload_state state; // as last updated
    bool placed;             // its points came so, and it has no guides
    vec3 mean_color;         // where the points have colours
    gl_targets own;          // its arrays, and the targets of its points and of the sky
    void *texels;            // room to read an array into
    size_t room;
};

static inline mane_look gl_look_of(const mane_drawn_hair *drawn) {
    return drawn->look ? mane_look_copy(drawn->look) : mane_default_look();
}

static inline box gl_bounds_of(const gl_hair *hair) {
    return (box){hair->state.low, hair->state.high};
}

// Binds the hair's textures, and sets its uniforms and its look's.
void gl_use_hair(GLuint program, const gl_hair *hair, mane_look look);

// Draws every `step`th strand as a ribbon of so many pieces.
void gl_draw_ribbons(GLuint program, const gl_hair *hair, uint32_t pieces, uint32_t step);

#endif
