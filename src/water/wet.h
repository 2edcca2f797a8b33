// The water in one hair's guides. It is laid out as their segments are, and is in the same units,
// but for masses of water, which are in kg.
#ifndef MN_WET_H
#define MN_WET_H

#include "solver/guides.h"
#include "solver/solver.h"
#include "water/neighbour_grid.h"

#include <mane/water.h>

// A segment, and the joint at its far end.
typedef struct mn_wet_segment {
    wf water;
    wf film;    // how far the water has drawn the lock together, from 0 to 1: the sphere's size
    wf partner; // the key of the joint that it is bound to, which is its own if there is none
} mn_wet_segment;

// A joint as other strands see it, in one cache line. Its clump is it and those bound to it.
typedef struct mn_bead {
    _Alignas(64) vec3 x; // where it is about to be
    float key;
    vec3 t;
    float radius;
    vec3 clump_moment; // the sum of weight × offset from x
    float clump_weight, clump_capacity, clump_water;
    float capacity;
    float weight; // its mass, times the share of its full size that its sphere has
} mn_bead;

typedef struct mn_wet_batch {
    wf real; // 1 in the lanes that have a strand of their own
    wi keys; // of its first joints
    // What the last flow did.
    wv drip_place, drip_velocity;
    wf drip; // at most one for each strand
    wf evaporated, absorbed;
    bool wet; // as the last post found it
} mn_wet_batch;

typedef struct mn_wet_pool {
    vec3 center, up, current;
    float radius, depth;
} mn_wet_pool;

// What the water in a hair lives through in one step.
typedef struct mn_wet_conditions {
    const mn_conditions *dry;
    mane_wetting wetting;
    float capacity;      // per length
    float one_g;         // Earth's gravity
    float foresight;     // how many steps ahead joints look for each other
    float biggest_clump; // in strands
    float buoyancy;      // the density of water, over the hair's
    mn_drag pool_drag;
    uint32_t pool_count;
    mn_wet_pool pools[MANE_MAX_POOLS];
    // Water flows slowly, and so only in some steps, each of which stands for this long.
    float slow_seconds;
    bool flows;
    bool zips;      // in this step joints look along their clumps for partners, and not around
    bool rained_on; // drops may reach it
} mn_wet_conditions;

typedef struct mn_wet {
    const mn_guides *guides;
    mn_wet_batch *batches;
    mn_wet_segment *segments;
    mn_airing *airings; // per segment, from the last step
    mn_bead *beads;     // per joint: a segment's place × LANES + the lane
    wv *pulls;          // per segment: cohesion's force on the far end, per mass
    mn_neighbour_grid grid;
    mn_wet_conditions now;
} mn_wet;

// Dry, for guides that lie within `bounds`. NULL if memory is out.
mn_wet *mn_wet_create(const mn_guides *guides, box bounds, float metre,
                      const mane_allocator *allocator);
void mn_wet_destroy(mn_wet *wet, const mane_allocator *allocator);
// Forgets all its water.
void mn_wet_clear(const mn_wet *wet);
double mn_wet_held(const mn_wet *wet);

// Around a change of a batch's lengths, each segment keeps its wetness, and a new one takes that of
// the one before. Each returns the water in the batch, at `capacity` per length.
double mn_wet_loosen(const mn_wet *wet, uint32_t batch, float capacity);
double mn_wet_refit(const mn_wet *wet, uint32_t batch, float capacity);
// Then breaks the bonds of joints that are no more.
void mn_wet_unbind_lost(const mn_wet *wet);

// Binds each joint of a batch that is not simulated to the same place on the strand that it
// follows, in slots[lane], so that water still passes between them.
void mn_wet_tether(const mn_wet *wet, uint32_t batch, const uint32_t slots[LANES]);

// The steps of cohesion: each batch posts its joints, the clumps are summed, and each batch is
// drawn to its clumps and looks for others.
typedef void mn_wet_batch_fn(const mn_wet *wet, uint32_t batch, bool simulated, void *scratch);
MN_WIDE_DECLARE(mn_wet_batch_fn, mn_post);
void mn_sum_clumps(const mn_wet *wet);
MN_WIDE_DECLARE(mn_wet_batch_fn, mn_cohere);

// Water soaks along a batch's strands, runs, drips and dries.
MN_WIDE_DECLARE(mn_wet_batch_fn, mn_flow);

// Gives a sweep links and water loads, in `scratch`, that are those of the batch as wet as it is.
typedef void mn_soften_fn(const mn_wet *wet, uint32_t batch, mn_sweep *sweep, void *scratch);
MN_WIDE_DECLARE(mn_soften_fn, mn_soften);
// The same for a batch of rods, which hold no water, and feel only pools.
typedef void mn_immerse_fn(const mn_wet *wet, mn_sweep *sweep, void *scratch);
MN_WIDE_DECLARE(mn_immerse_fn, mn_immerse);

// What any of these needs.
static inline size_t wet_scratch(uint32_t segments) {
    return segments * (sizeof(mn_link) + sizeof(mn_water_load) + sizeof(mn_airing));
}

#endif
