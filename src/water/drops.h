// A world's drops, in metres and seconds, from an origin that stays near them.
#ifndef MN_DROPS_H
#define MN_DROPS_H

#include "water/wet.h"

#define WATER_DENSITY 1000.0f
#define LEAST_DROP_RADIUS 1e-5f
#define MOST_DROP_RADIUS 0.05f

typedef struct mn_drop {
    mane_drop is;
    vec3 move; // in the last step
    float age;
    float grace; // seconds for which hair lets it by, since it has just left some
    float late;  // the share of its first step that passes before it is made
} mn_drop;

// A hair that drops may reach in this step.
typedef struct mn_catcher {
    const mn_wet *wet;
    affine was_into, into, out; // of its body's frame, before the step and after it
    bool *wetted;
    struct mn_catcher *next;
} mn_catcher;

// What befell a drop in this step.
typedef struct mn_fate {
    const mn_catcher *catcher; // that it is in, or NULL
    uint32_t joint;
    bool drained;
    vec3 blow; // its velocity against what it hit
    vec3 normal;
} mn_fate;

typedef struct mn_drop_state {
    mane_dvec3 origin;
    box bounds;    // of the drops
    float fastest; // m/s
    uint32_t count, step;
    uint32_t emitter_count, pool_count;
    mane_emitter emitters[MANE_MAX_EMITTERS];
    double owed[MANE_MAX_EMITTERS]; // kg
    mane_pool pools[MANE_MAX_POOLS];
    uint32_t most, seed;
    float life, splash;
    double emitted, drained, evaporated;
} mn_drop_state;

// What drops live through in one step.
typedef struct mn_drop_conditions {
    box reach; // that they cannot leave
    vec3 gravity;
    float seconds, drag;
    mn_breeze air; // in metres a step
    mn_catcher *catchers;
    mane_simd simd;
} mn_drop_conditions;

typedef struct mn_drops {
    mn_drop_state state;
    mn_drop_conditions now;
    uint32_t capacity;
    mn_drop *all;
    mn_fate *fates;
} mn_drops;

static inline vec3 drops_place(const mn_drops *drops, mane_dvec3 p) {
    mane_dvec3 origin = drops->state.origin;
    return v3((float)(p.x - origin.x), (float)(p.y - origin.y), (float)(p.z - origin.z));
}

// Makes room for this many. False if memory is out.
bool mn_drops_reserve(mn_drops *drops, uint32_t capacity, const mane_allocator *allocator);
void mn_drops_release(mn_drops *drops, const mane_allocator *allocator);

// Keeps the origin near the drops, or puts it at `idle` if there are none.
void mn_drops_recenter(mn_drops *drops, mane_dvec3 idle);
// A drop that finds no room is drained.
void mn_drops_add(mn_drops *drops, mn_drop drop);
// Drains all but the oldest so many.
void mn_drops_trim(mn_drops *drops, uint32_t count);
double mn_drops_mass(const mn_drops *drops);

// The steps of a drop's life. Only flying can be shared among threads.
void mn_drops_emit(mn_drops *drops, float seconds);
void mn_drops_fly(const mn_drops *drops, uint32_t first, uint32_t end, const mn_solids *solids);
void mn_drops_land(mn_drops *drops);

// Eight drops' ways through a step.
typedef struct mn_flight {
    wv x, velocity;   // in, and out but for any blow
    wf radius, share; // of the step that each flies for
    // The nearest solid at the end of the way.
    wv normal, motion;
    wf gap;
    wf plane; // 1 if it is one
} mn_flight;

typedef void mn_fly_fn(mn_flight *flight, const mn_drop_conditions *now, const mn_solids *solids);
MN_WIDE_DECLARE(mn_fly_fn, mn_fly);

#endif
