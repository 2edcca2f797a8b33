// The strands of a hair that are simulated, packed into batches.
#ifndef MN_GUIDES_H
#define MN_GUIDES_H

#include "field/lattice.h"
#include "solver/anchor.h"
#include "solver/ties.h"

#include <mane/hair.h>

// Tier 0 is always simulated. Each further tier adds detail, and can be left to follow those
// before.
enum { MN_TIERS = 4, MN_FOLLOWER = MN_TIERS };

typedef struct mn_tier {
    uint32_t count; // of guides
    uint32_t first_batch, end_batch;
} mn_tier;

// How a salon has its hair. All is zero in any other.
typedef struct mn_trim {
    const float
        *reaches;       // per strand: how many of its segments there are, the last perhaps in part
    const wf *lengths;  // per segment: whole, where its link has only what is simulated
    const wf *firmness; // per batch: 1 in the lanes that gel holds fast
    const uint32_t *first_joints; // per guide and one more, among the joints that there now are
    vec3 plane;                   // that strands keep to, or zero
} mn_trim;

// Where the style is held more firmly than its weight alone asks: on and around the head.
typedef struct mn_scalp_grip {
    vec3 center;
    float radius, strength;
} mn_scalp_grip;

mn_scalp_grip mn_grip_on(const mane_strands *strands, float strength);

typedef struct mn_guides {
    uint32_t count, joint_count;
    uint32_t *strands; // in rising order
    mn_tier tiers[MN_TIERS];
    uint32_t batch_count, segment_count; // the second counts wide segments
    mn_batch *batches;
    mn_activity *activity; // per batch
    mn_anchor *anchors;    // per batch, or NULL if the body does not deform
    mn_link *links;
    mn_segment *segments;
    mn_fastening *fastenings; // per segment, or NULL if nothing is tied
    mn_scalp_grip grip;
    float longest_segment;
    double total_length;
    mn_trim trim;
} mn_guides;

typedef struct mn_guides_def {
    const mane_strands *strands;
    const uint8_t *tiers; // per strand, or MN_FOLLOWER
    vec3 held_gravity;    // the part that the style stands up to, in the units of batch.h
    mn_scalp_grip grip;
    uint32_t pinned;         // segments at each root, besides the strands' ties
    float metre;             // in the body's units
    const float *stiffening; // per point, a factor for the joint there; or NULL
    bool are_rods;           // the wider they are, the stiffer
    const mn_binder *binder; // or NULL
    bool turns;              // each strand, with the triangle that it is bound to
} mn_guides_def;

// How many of a strand's segments are tied, from its root on.
uint32_t mn_carried_segments(const mn_guides_def *def, uint32_t strand);

// The most that an anchor gives, in metres.
#define MN_MOST_GIVE 0.06f
// Sets how far an anchor gives: up to its strands' first ties, or along them.
void mn_loosen_anchor(mn_anchor *anchor, const mn_guides_def *def, const uint32_t strands[LANES]);

// Packs the guides in their groomed shape, at rest. False if memory is out. The caller releases
// the arrays either way.
bool mn_guides_create(mn_guides *guides, const mn_guides_def *def, const mane_allocator *allocator);

// Works out the links again, and leaves the pose alone. It does not read the def's tiers or binder.
void mn_guides_relink(mn_guides *guides, const mn_guides_def *def);

// Moves each joint by up to `distance`, at constant length.
void mn_guides_scatter(mn_guides *guides, float distance, uint32_t seed);
// Carries each strand, as it is, to where the skin has its root.
void mn_guides_reseat(mn_guides *guides, const vec3 *vertices);
// Puts the roots of one batch where the skin has them, and leaves its segments alone.
void mn_plant_batch(const mn_guides *guides, uint32_t batch, const vec3 *vertices);
// Gives the segments that a batch has grown a pose, in line with those before them.
void mn_wake_batch(const mn_guides *guides, uint32_t batch);
// Puts their motion into the units of a step that is `ratio` times as long, and adds to its speed.
void mn_guides_retime(const mn_guides *guides, uint32_t batch_count, float ratio, vec3 push);
void mn_guides_reset(mn_guides *guides);
box mn_guides_measure(const mn_guides *guides);

// Flags the low corner of each cell of a lattice that a joint of the first so many batches is near.
typedef void mn_want_guides_fn(const mn_guides *guides, uint32_t batch_count,
                               const mn_lattice *bricks, uint8_t *wanted);
MN_WIDE_DECLARE(mn_want_guides_fn, mn_want_guides);

// A kernel fetches its own segments ahead, but cannot start before it has their batch.
static inline void mn_prefetch_after(const mn_guides *guides, uint32_t batch) {
    if (batch + 2 < guides->batch_count)
        wide_prefetch(&guides->batches[batch + 2], sizeof(mn_batch), true);
}

#endif
