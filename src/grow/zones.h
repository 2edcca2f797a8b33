// What a zone weighs at a place on the mesh.
#ifndef MN_ZONES_H
#define MN_ZONES_H

#include "grow/face.h"

typedef struct mn_root {
    vec3 position, normal;
    mane_vec2 uv;
    uint32_t triangle;
    float u, v;    // the weights of its second and third corners
    float density; // of the region there
} mn_root;

// All that zones go by.
typedef struct mn_terrain {
    const mane_mesh *mesh;
    const mane_character *character; // or NULL
    const mane_head *head;           // or NULL, if no zone needs it and the mesh has none
    box bounds;
    // Only if a zone is on the face.
    mn_bare_skin skin;
    mn_features face;
} mn_terrain;

// With `broadly`, the weight is above 0 for some way round a thin region, so that a few samples of
// a triangle find it.
float mn_zone_weight(const mn_terrain *terrain, const mane_zone *zone, const mn_root *root,
                     bool broadly);

static inline bool is_on_face(mane_region region) {
    return region >= MANE_REGION_BEARD && region <= MANE_REGION_LASHES;
}

static inline vec3 mix_corners(const vec3 *values, const uint32_t *corners, float u, float v) {
    vec3 first = values[corners[0]];
    return v3_step(v3_step(first, v3_sub(values[corners[1]], first), u),
                   v3_sub(values[corners[2]], first), v);
}

#endif
