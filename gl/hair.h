// A hair on the GPU.
#ifndef GL_HAIR_H
#define GL_HAIR_H

#include "gl/objects.h"

enum { PROBES = 8 }; // of the sky, on each strand

struct gl_hair {
    mane_hair *source; // or NULL, if the points came placed
    uint32_t revision; // of the source, when its strands were uploaded
    uint32_t strand_count, point_count, sway_count;
    uint32_t segments;             // enough for nearly every strand
    float length;                  // of all the strands, m
    float wisp;                    // strands whose roots are this near vary together, m
    vec3 mean_color;               // where the points have colours
    GLuint textures[UNIT_SKY + 1]; // by unit; 0 for what the points do not have
    GLuint placing, probing;       // framebuffers, on the points and on the sky
    affine map;
    float scale;         // of the map
    box bounds;          // as last updated
    vec3 crown;          // the middle of the roots
    float overhang;      // how far the groomed strands reach past the box round their guides
    bool is_wet;         // as last updated
    mane_span *spans;    // per strand
    vec3 *sway;          // room to read the guides into
    mane_wet_point *wet; // room to read their water into
    mane_root *roots;    // room to read the roots into if skinned, or NULL
    float (*root_texels)[8];
};

static inline mane_look gl_look_of(const mane_drawn_hair *drawn) {
    return drawn->look ? *drawn->look : mane_default_look();
}

// Binds the hair's textures, and sets its uniforms and its look's.
void gl_use_hair(GLuint program, const gl_hair *hair, mane_look look);

// Toon hair makes a lock of one strand in so many.
uint32_t gl_lock_step(const gl_hair *hair);

// Draws every `step`th strand from `first` as a ribbon of so many pieces.
void gl_draw_ribbons(GLuint program, const gl_hair *hair, uint32_t pieces, uint32_t first,
                     uint32_t step);

#endif
