// The inside of a hair's chains of bones.
#ifndef MN_BONE_CHAINS_H
#define MN_BONE_CHAINS_H

#include "character/character.h"
#include "groom/strands.h"

#include <mane/chains.h>

enum { MOST_CHAIN_JOINTS = 8, TRESS_SAMPLES = 4, MOST_SPHERES = 20 };

// One strand, and the part of it that is free to swing.
typedef struct mn_tress {
    const vec3 *points;
    uint32_t count;
    uint32_t held;      // its last point that is fixed to the body
    float length, free; // in all, and beyond that point
    float swing;        // how far it reaches from there, less what is too short to matter
} mn_tress;

// Places along the free part of a strand, by which to compare it with chains.
typedef struct mn_outline {
    vec3 start, samples[TRESS_SAMPLES];
    float gaps[TRESS_SAMPLES]; // from the body
    uint32_t node;             // that moves its root most
} mn_outline;

typedef struct mn_bone_chain {
    uint32_t strand, node;
    uint32_t count;   // of joints
    uint32_t resting; // the bones at its start that lie on the skull
    uint32_t first_joint, anchor;
    uint32_t indices[MOST_CHAIN_JOINTS]; // of its strand's points
    vec3 points[MOST_CHAIN_JOINTS];
    float lengths[MOST_CHAIN_JOINTS]; // from its start
    float gaps[MOST_CHAIN_JOINTS];    // from the body
} mn_bone_chain;

// The bone at a length along a chain, and the share of that bone which comes before it.
static inline uint32_t bone_along(const mn_bone_chain *chain, float along, float *share) {
    uint32_t bone = 0;
    while (bone + 2 < chain->count && along > chain->lengths[bone + 1])
        bone++;
    *share = (along - chain->lengths[bone]) / (chain->lengths[bone + 1] - chain->lengths[bone]);
    return bone;
}

typedef struct mn_chained_hair {
    mane_hair_def def;
    mane_strands strands;
    uint32_t first_strand;
} mn_chained_hair;

struct mane_chains {
    mane_chains_def def;
    mn_chained_hair *hair;
    uint32_t strand_count;
    mn_target body; // with no triangles if there is none
    float radius;   // of the head, by which lengths are judged
    uint32_t node_count;
    uint32_t *anchors;    // per node, its joint plus one, or 0 if it moves no root
    uint32_t main_anchor; // the joint that moves most roots
    mn_bone_chain *chains;
    mane_joint *joints;
    uint32_t joint_count;
    mane_strands skeleton;
    mane_fitted_spring *springs;
    mane_spring_collider colliders[MOST_SPHERES];
};

// Weights by joint or node. Any past its room are lost.
typedef struct mn_weights {
    uint32_t count;
    mn_joint_weight links[MOST_LINKS];
} mn_weights;

static inline void weights_add(mn_weights *blend, uint32_t joint, float weight) {
    uint32_t at = 0;
    while (at < blend->count && blend->links[at].joint != joint)
        at++;
    if (!(weight > 0) || at == MOST_LINKS)
        return;
    if (at == blend->count)
        blend->links[blend->count++] = (mn_joint_weight){joint, 0};
    blend->links[at].weight += weight;
}

static inline uint32_t heaviest_of(const mn_weights *blend) {
    uint32_t best = 0;
    for (uint32_t i = 1; i < blend->count; i++)
        best = blend->links[i].weight > blend->links[best].weight ? i : best;
    return blend->links[best].joint;
}

// ---- tresses.c ----

uint32_t mn_hair_of_strand(const mane_chains *c, uint32_t strand);
mn_tress mn_tress_of(const mane_chains *c, uint32_t strand);
// How far a point is from the body, up to the radius of the head.
float mn_gap_at(const mane_chains *c, vec3 point);
mn_outline mn_outline_of(const mane_chains *c, const mn_tress *tress);
// The nodes that move the skin nearest to a point. Without a character that is node 0.
mn_weights mn_skin_under(const mane_chains *c, vec3 point);

// How far along a chain the place is that is nearest to a point, and that place.
float mn_chain_nearest(const mn_bone_chain *chain, vec3 point, vec3 *place);
// How badly a chain stands for a strand, as a distance.
float mn_chain_misfit(const mane_chains *c, const mn_bone_chain *chain, const mn_outline *outline);
// The misfit at which a strand is better left on the body.
static inline float still_misfit(const mn_tress *tress) { return 0.5f * tress->swing; }

// ---- choose.c ----

// Fills `chains` with no more than `budget` joints, and counts them in the skeleton. False if
// memory is out.
bool mn_choose_chains(mane_chains *c, uint32_t budget);

// ---- spheres.c ----

typedef struct mn_body_sphere {
    vec3 center; // in the hair's space
    float radius;
    uint32_t node;
} mn_body_sphere;

// Spheres that fill the body where the chains can reach it. False if memory is out.
bool mn_fit_spheres(const mane_chains *c, mn_body_sphere spheres[MOST_SPHERES], uint32_t *count);

// ---- trial.c ----

enum { TRIAL_RATE = 60, TRIAL_FRAMES = 4 * TRIAL_RATE };

// How the body and the skeleton's points moved, frame by frame.
typedef struct mn_trial {
    quat turns[TRIAL_FRAMES];
    vec3 shifts[TRIAL_FRAMES];
    vec3 *points;
} mn_trial;

// `points` must have room for every frame.
mane_status mn_run_trial(const mane_chains *c, const mane_world_def *given, mn_trial *trial,
                         mane_error *error);

#endif
