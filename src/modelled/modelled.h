// The inside of modelled hair. Chains of bones and hair meshes are both brought to one form:
// guides, and a mesh that is skinned to their segments.
#ifndef MN_MODELLED_H
#define MN_MODELLED_H

#include "base/heaviest.h"
#include "character/character.h"
#include "character/head.h"
#include "groom/strands.h"

#include <mane/modelled.h>

// A node that a segment turns.
typedef struct mn_driven {
    mane_driven_node posed;
    uint32_t point; // at the segment's near end
    vec3 tail;      // its far end, in the node's own space
} mn_driven;

typedef struct mn_joint {
    // The sideways acceleration, of all that lies beyond, that bends it by a radian: m/s².
    float firmness;
    float range;   // the most that it bends, as the chord of a unit circle
    uint32_t twin; // the same point on the strand that owns it, where a chain branches; or itself
} mn_joint;

typedef struct mn_chain {
    float damping;  // as a share of critical
    uint32_t mount; // the node that carries its root, or MANE_NONE
} mn_chain;

// Three vertices of the character that move as a node does.
typedef struct mn_tripod {
    uint32_t corners[3];
    uint32_t leader; // whose they are: this node, or one above if it moves too little skin
} mn_tripod;

struct mane_modelled {
    mane_allocator allocator;
    const mane_character *character; // or NULL
    bool is_own;                     // the mesh is the character's
    mane_head head;                  // which has a radius even if there is no head
    uint32_t head_node;              // or MANE_NONE
    mane_mesh mesh, solid;
    mane_influence *influences;

    mane_strands guides;
    uint32_t *offsets;
    vec3 *points;
    mn_joint *joints;   // per point
    mn_chain *chains;   // per strand
    mn_tripod *tripods; // per node
    uint32_t driven_count;
    mn_driven *driven;

    // The pose.
    affine *bones;
    mn_rig rig;      // the character's, with nodes, bones and morph weights of its own
    bool *is_turned; // per node: it is driven, or lies below one that is
};

static inline uint32_t head_bone_of(const mane_modelled *m) {
    return mn_point_count(&m->guides) - m->guides.count;
}

// The share of a vertex that the guides move.
static inline float swinging_share(const mane_influence *influence, uint32_t head_bone) {
    float share = 0;
    for (int k = 0; k < 4; k++)
        share += influence->bones[k] == head_bone ? 0 : influence->weights[k];
    return share;
}

static inline float smooth_step(float x, float from, float to) {
    return f_smooth((x - from) / (to - from));
}

typedef bool mn_triangle_test(const mane_modelled *m, uint32_t triangle);
mn_triangle_test mn_swings;
// The mesh with only some of its triangles. The caller releases its indices. False if memory is
// out.
bool mn_pick_triangles(const mane_modelled *m, mn_triangle_test *is_wanted, mane_mesh *picked,
                       const mane_allocator *allocator);

// Makes room for the guides. False if memory is out.
bool mn_reserve_guides(mane_modelled *m, uint32_t strands, uint32_t points);
// Sets the firmness and range of a joint that no spring describes, in a guide of that length.
void mn_set_plain_joint(mane_modelled *m, uint32_t point, float length);
#define PLAIN_DAMPING 0.25f

// Each fills in the guides and the influences. The first leaves no guides if it finds no bones.
mane_status mn_follow_chains(mane_modelled *m, const mane_modelled_def *def, mane_error *error);
// `hair` and `skin` are the triangles of the hair and of what it lies on.
mane_status mn_trace_mesh(mane_modelled *m, const mane_modelled_def *def, const mane_mesh *hair,
                          const mane_mesh *skin, mane_error *error);

// Fills in the head's node, the tripods, and the mounts of chains that have none. False if memory
// is out.
bool mn_mount_chains(mane_modelled *m);

// Writes the skinning matrix of each segment of a guide: it swings from its parent, with no twist.
// `root` is the matrix of what the guide is rooted in.
void mn_swing_bones(const vec3 *rest, const vec3 *now, uint32_t segments, affine root,
                    affine *bones);

#endif
