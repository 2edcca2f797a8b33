// The shown vertices of a model, with the bones and morph targets that move them.
#ifndef MN_RIG_H
#define MN_RIG_H

#include "character/survey.h"

typedef struct mn_rig_node {
    const char *name;
    uint32_t parent;
    bool is_joint;
    bool in_paw, in_tail; // by its name, or that of a node above it
    affine rest;          // to its parent's space, as the def gave it
    affine local;         // the same, now
    affine bind, place;   // to the character's space: in the bind pose, and now
} mn_rig_node;

// A joint as one part has it.
typedef struct mn_rig_bone {
    uint32_t node;
    affine inverse_bind;
    affine skinning; // from the part's own space to the character's, now
} mn_rig_bone;

typedef struct mn_rig_vertex {
    vec3 position, normal;           // in its part's own space
    uint32_t first_link, first_move; // the next vertex has where they end
    uint32_t given;                  // its index in its part's mesh
} mn_rig_vertex;

// What a morph target does to one vertex. Most targets leave most vertices alone.
typedef struct mn_rig_move {
    uint32_t morph;
    vec3 position, normal;
} mn_rig_move;

typedef struct mn_rig {
    uint32_t node_count, bone_count, vertex_count, morph_count;
    mn_rig_node *nodes;
    char *names;
    mn_rig_bone *bones;
    mn_rig_vertex *vertices; // and one more
    mn_joint_weight *links;  // whose `joint` is a bone
    mn_rig_move *moves;
    float *rest_weights, *weights;
    affine from_model;
} mn_rig;

// `places` gives each of the survey's vertices its place among the `count` shown, or MANE_NONE.
// Release the rig even if memory is out.
bool mn_rig_create(mn_rig *rig, const mn_survey *survey, const uint32_t *places, uint32_t count);
void mn_rig_release(mn_rig *rig, const mane_allocator *allocator);

// Either may be NULL, for those at rest.
void mn_rig_pose(mn_rig *rig, const affine *transforms, const float *weights);
// Brings the bones to where their nodes are.
void mn_rig_place_bones(mn_rig *rig);
// The normals may be NULL.
vec3 mn_rig_skin_vertex(const mn_rig *rig, uint32_t index, vec3 *normal);
void mn_rig_skin(const mn_rig *rig, vec3 *positions, vec3 *normals);

// Where a map takes a normal, at any length.
static inline vec3 affine_normal(const affine *m, vec3 normal) {
    affine turn = {v3_cross(m->y, m->z), v3_cross(m->z, m->x), v3_cross(m->x, m->y), {0, 0, 0}};
    float determinant = v3_dot(m->x, turn.x);
    return v3_scale(affine_vector(&turn, normal), determinant != 0 ? 1 / determinant : 0);
}

#endif
