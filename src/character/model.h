// A checked model: the host's nodes and parts, at the library's own sizes.
#ifndef MN_MODEL_H
#define MN_MODEL_H

#include "base/error.h"
#include "base/memory.h"
#include "base/vector.h"

#include <mane/character.h>

enum { MOST_INFLUENCE_SETS = 8, MOST_LINKS = 4 * MOST_INFLUENCE_SETS };

typedef struct mn_model {
    mane_character_def def; // whose nodes and parts are those below
    mane_node *nodes;
    mane_part *parts;
    mane_mesh *meshes;
    uint32_t vertex_count, triangle_count; // of all parts
} mn_model;

// Release the model even if this fails.
mane_status mn_take_model(mn_model *model, const mane_character_def *given, mane_error *error);
void mn_model_release(mn_model *model);

static inline bool affine_is_finite(const affine *m) {
    return v3_finite(m->x) && v3_finite(m->y) && v3_finite(m->z) && v3_finite(m->origin);
}

// How much a map enlarges things.
static inline float affine_size(const affine *m) {
    return (float)mn_cube_root(fabsf(affine_determinant(m)));
}

// A vertex's tie to one of its part's joints. The one after the last is the part's own node.
typedef struct mn_joint_weight {
    uint32_t joint;
    float weight;
} mn_joint_weight;

// Fills in those of a vertex, whose weights add up to 1, and counts them.
uint32_t mn_links_of(const mane_part *part, uint32_t vertex, mn_joint_weight links[MOST_LINKS]);

static inline uint32_t node_of(const mane_part *part, uint32_t joint) {
    return joint < part->joint_count ? part->joints[joint] : part->node;
}

static inline affine inverse_bind_of(const mane_part *part, uint32_t joint) {
    return joint < part->joint_count && part->inverse_binds ? part->inverse_binds[joint]
                                                            : affine_identity();
}

// A vertex's position or normal, with the part's own morph weights. `offsets` may be NULL.
vec3 mn_morphed(const mane_part *part, vec3 base, const vec3 *offsets, uint32_t vertex);

#endif
