// Chains of bones that stand for a whole head of hair, so that a plain skinned mesh can move as the
// strands do. Each chain lies along one strand, and its joints are points of that strand.
#ifndef MANE_CHAINS_H
#define MANE_CHAINS_H

#include "cards.h"
#include "modelled.h"

#define MANE_MAX_CHAIN_BONES 1024

typedef struct mane_chains mane_chains;

// One hair, as groomed.
typedef struct mane_chained_hair {
    const mane_hair_def *def; // its strands and what pins them; and for springs, how it moves
    const uint32_t *guides;   // the strands that a chain may lie along, or NULL for any
    uint32_t guide_count;
} mane_chained_hair;

// The arrays of the strands, the character and the mesh are not copied, and must outlast the
// chains. Only mane_chains_pose may be called once those of the strands have changed.
typedef struct mane_chains_def {
    uint32_t size;
    uint32_t hair_count; // 1 to 65,536
    const mane_chained_hair *hair;
    // What the hair grows on, in the same space. With a character, roots follow the bones of the
    // skin under them. Either may be NULL, and the mesh is not used if there is a character.
    const mane_character *character;
    const mane_mesh *mesh;
    // The most joints to add, with those at the tips. Hair that is not on a character's own bones
    // gets a root joint, even with 0: 0 to MANE_MAX_CHAIN_BONES; 64.
    uint32_t bones;
    // Joints have their parent's axes, as VRM 0.x needs. Otherwise Y runs along each bone; false.
    bool unturned;
    mane_allocator allocator; // kept until the chains are destroyed; the C library's
} mane_chains_def;
MANE_DEFAULT(mane_chains_def, mane_default_chains_def)

// Short hair gets no chains, and what is pinned stays on the body.
MANE_API mane_status mane_chains_create(const mane_chains_def *def, mane_chains **chains,
                                        mane_error *error);
MANE_API void mane_chains_destroy(mane_chains *chains);

// A joint's place in its parent's space.
typedef struct mane_joint_pose {
    mane_vec3 translation;
    mane_quat rotation;
} mane_joint_pose;

typedef struct mane_joint {
    uint32_t node;        // one of the character's, or a new one; those are numbered on after them
    uint32_t parent;      // of a new node: a node before it, or MANE_NONE
    mane_joint_pose rest; // of a new node
    mane_affine bind;     // from its own space to the hair's, in the bind pose
    // What it follows: a strand, counted on through all the hair, and a point of that, from its
    // root. The strand is MANE_NONE for a joint that is fixed to the body.
    uint32_t strand, point;
} mane_joint;

// The joints of a skin. Those on the body come first, and then one for each point of `chains`.
typedef struct mane_skeleton {
    uint32_t joint_count;
    const mane_joint *joints;
    const mane_strands *chains; // a strand for each chain, and a segment for each bone
} mane_skeleton;

// Valid as long as the chains are.
MANE_API mane_skeleton mane_chains_skeleton(const mane_chains *chains);

// Writes the joints that move each of `count` vertices. One that is on no strand follows the skin
// that is nearest to it.
MANE_API mane_status mane_chains_bind(const mane_chains *chains, const mane_vec3 *positions,
                                      const mane_strand_place *places, uint32_t count,
                                      mane_influence *influences, mane_error *error);

// Writes the pose that puts each joint on its point, with the character as it is now posed. `hair`
// has the posed strands of each hair, in the space of the def. Bones bend and never twist, and a
// pose owes nothing to those before it. Joints on the body get their `rest`.
MANE_API mane_status mane_chains_pose(const mane_chains *chains, const mane_strands *const *hair,
                                      mane_joint_pose *poses, size_t capacity, mane_error *error);

// ---- Modelled hair that has no bones of its own ----

// Its skeleton is a joint on the head, and then one for each point of its guides. New nodes are
// numbered from `first_node`.
MANE_API mane_status mane_modelled_read_joints(const mane_modelled *modelled, uint32_t first_node,
                                               mane_joint *joints, size_t capacity,
                                               mane_error *error);
// Those joints as the hair was last posed.
MANE_API mane_status mane_modelled_read_joint_poses(const mane_modelled *modelled,
                                                    mane_joint_pose *poses, size_t capacity,
                                                    mane_error *error);
// Writes the joints that move each vertex of a hair mesh, or of one part of a character whose own
// hair it is. Joint 0 stands for all that does not swing. `to_body` gets the map from the vertices'
// own space to the body's, in the bind pose.
MANE_API mane_status mane_modelled_read_skin(const mane_modelled *modelled, uint32_t part,
                                             mane_influence *influences, size_t capacity,
                                             mane_affine *to_body, mane_error *error);

// ---- Springs ----

// A run of joints as VRM's spring bones, with the settings that VRM names.
typedef struct mane_fitted_spring {
    uint32_t first_joint, joint_count; // the last is its tip
    float stiffness, gravity;          // m/s
    float drag;                        // the share of its speed that it loses in a frame
    float radius;                      // that it keeps from colliders, m
    // The root mean square of how far its joints were from the simulated strand in the trial, and
    // of how far they would have been with no spring, m.
    float residual, swing;
} mane_fitted_spring;

typedef struct mane_spring_collider {
    uint32_t node;    // numbered as a joint's is
    mane_vec3 center; // in that node's space
    float radius;     // m
} mane_spring_collider;

typedef struct mane_fitted_springs {
    uint32_t count, collider_count;
    const mane_fitted_spring *springs;
    const mane_spring_collider *colliders;
} mane_fitted_springs;

// Fills the body near the hair with spheres. Then simulates the hair through a trial of turns, nods
// and a walk, and finds for each chain the spring that follows it best at 60 frames a second.
// `world` may be NULL, for the defaults. The arrays last until the next call, or as the chains do.
MANE_API mane_status mane_chains_fit_springs(mane_chains *chains, const mane_world_def *world,
                                             mane_fitted_springs *springs, mane_error *error);

#endif
