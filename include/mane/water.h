// Water: drops, pools, and hair that soaks, clumps, drips and dries.
//
// A world makes room for water in the first call here that brings some, or sets it. Until then it
// costs nothing.
#ifndef MANE_WATER_H
#define MANE_WATER_H

#include "hair.h"

#define MANE_MAX_EMITTERS 16
#define MANE_MAX_POOLS 4
#define MANE_MAX_DROPS 10000000
#define MANE_MAX_WET_SEGMENTS 50000000 // in the guides of one hair

// ---- Where water comes from ----

// A disc that gives off drops. Make one with the three functions below, and change what you need.
typedef struct mane_emitter {
    mane_dvec3 position; // of the disc's middle, in the world, m
    mane_vec3 direction; // of the spray, of any length but zero
    float radius;        // of the disc: 0 to 1e4 m
    float angle;         // from the axis to the edge of the spray: 0 to π/2 radians
    float speed;         // of the drops as they leave: 0 to 1,000 m/s
    float rate;          // of the flow: 0 to 10,000 kg/s
    float drop_radius;   // the drops' mean radius: 1e-5 to 0.05 m
} mane_emitter;

MANE_API mane_emitter mane_shower(mane_dvec3 position, mane_vec3 direction);
MANE_API mane_emitter mane_spray_bottle(mane_dvec3 position, mane_vec3 direction);
// Heavy rain, from a level disc of this radius.
MANE_API mane_emitter mane_rain(mane_dvec3 position, float radius);

// Still or flowing water in an upright cylinder, which never runs dry or rises.
typedef struct mane_pool {
    mane_dvec3 center; // of its surface, in the world, m
    float radius;      // of its surface: 0 to 1e6 m
    float depth;       // from its surface to its bottom: 0 to 1e6 m
    mane_vec3 current; // m/s, up to 100
} mane_pool;

typedef struct mane_water {
    uint32_t size;
    uint32_t emitter_count, pool_count; // up to MANE_MAX_EMITTERS and MANE_MAX_POOLS; 0
    const mane_emitter *emitters;       // copied
    const mane_pool *pools;             // copied
    // Where the emitters would pass this, each of their drops carries the water of several. Any
    // other drop that finds no room is drained: 1 to MANE_MAX_DROPS; 100,000.
    uint32_t max_drops;
    float drop_life; // seconds of free fall before a drop is drained: 0.01 to 1,000; 2
    float splash;    // the share of a fast drop that flies off what it hits: 0 to 1; 0.3
    uint32_t seed;   // of the drops: 0 to UINT32_MAX; 0
} mane_water;
MANE_DEFAULT(mane_water, mane_default_water)

// `water` may be NULL, for none. Drops in flight go on, and wet hair stays wet.
MANE_API mane_status mane_world_set_water(mane_world *world, const mane_water *water,
                                          mane_error *error);

// ---- Drops ----

typedef struct mane_drop {
    mane_vec3 position; // from the call's `origin`, m
    mane_vec3 velocity; // m/s
    float radius;       // as the air feels it and as it is drawn: 1e-5 to 0.05 m
    float mass;         // kg, up to 1,000: more than its radius holds, if it stands for several
    uint32_t tag;       // the host's own, kept with it; 0 on those that Mane makes
} mane_drop;

// Hands in drops, such as the particles of the host's own fluid. They count as emitted. If they do
// not all fit in `max_drops`, none is taken.
MANE_API mane_status mane_world_add_drops(mane_world *world, mane_dvec3 origin,
                                          const mane_drop *drops, uint32_t count,
                                          mane_error *error);

MANE_API uint32_t mane_world_drop_count(mane_world *world);

// Writes where the drops now are, the oldest first.
MANE_API mane_status mane_world_read_drops(mane_world *world, mane_dvec3 origin, mane_drop *drops,
                                           size_t capacity, mane_error *error);

// Drains every drop. A host with its own fluid adds its particles, steps, reads back what the hair
// has left of them and what has dripped from it, and then calls this.
MANE_API mane_status mane_world_clear_drops(mane_world *world, mane_error *error);

// Where all the water is, in kg. Each is counted on its own, and the first is the sum of the rest.
typedef struct mane_water_balance {
    double emitted;    // by emitters and the host, by soaking, and from pools into hair
    double airborne;   // in drops, on a surface or not
    double held;       // in hair
    double drained;    // into a floor or a pool, wiped off, or gone with a drop's life or its hair
    double evaporated; // from hair
} mane_water_balance;

MANE_API mane_water_balance mane_world_water_balance(mane_world *world);

// ---- Wet hair ----

// How a hair takes to water. The look has the rest: see `wet_highlight` in render.h.
typedef struct mane_wetting {
    uint32_t size;
    float capacity;        // the water that soaked hair holds, over its own mass: 0.01 to 100; 1
    float cohesion;        // a factor on the force between wet joints: 0 to 10; 1
    float cohesion_radius; // of a soaked joint's sphere: 0 to 0.5 m; 0.005
    float diffusion;       // how far along a strand that force spreads: 0 to 10 m; 0.06
    float closing;         // how far followers close in on a soaked guide: 0 to 1; 1
    float cling;           // a factor on the pull of skin and other solids: 0 to 10; 1
    float softening;       // the share of its stiffness that soaked hair loses: 0 to 0.99; 0.6
    float loosening;       // the share of its curl that soaked hair loses: 0 to 1; 0.5
    // How long soaked hair takes to dry where it lies open to still air: 0.01 to 1e9 s; 120.
    float drying_time;
} mane_wetting;
MANE_DEFAULT(mane_wetting, mane_default_wetting)

// `wetting` may be NULL, for the defaults. This brings no water, and may be called at any time.
MANE_API mane_status mane_hair_set_wetting(mane_hair *hair, const mane_wetting *wetting,
                                           mane_error *error);

// What to soak: all that lies both in the ball and on the normal's side of the plane through its
// centre. In the world's space.
typedef struct mane_soak {
    uint32_t size;
    float wetness;     // how wet the hair is left, so that 0 is a towel: 0 to 1; 1
    mane_dvec3 center; // m; the origin
    float radius;      // of the ball: 0 to 1e12 m; 1e12
    mane_vec3 normal;  // zero, the default, for no plane
    float feather;     // the width of the soft edge, inside the region: 0 to 1e6 m; 0.01
} mane_soak;
MANE_DEFAULT(mane_soak, mane_default_soak)

// `soak` may be NULL, to soak all the hair.
MANE_API mane_status mane_hair_soak(mane_hair *hair, const mane_soak *soak, mane_error *error);

// Paints wetness by hand: a float from 0 to 1 every `stride` bytes, for each of the hair's `count`
// points. The guides take theirs, and the rest follow.
MANE_API mane_status mane_hair_set_wetness(mane_hair *hair, const void *wetness, size_t stride,
                                           size_t count, mane_error *error);

// Writes each point's wetness, a float from 0 to 1 every `stride` bytes.
MANE_API mane_status mane_hair_read_wetness(mane_hair *hair, void *wetness, size_t stride,
                                            size_t capacity, mane_error *error);

// While this is false the hair has no water in it, and its wetness need not be read.
MANE_API bool mane_hair_is_wet(const mane_hair *hair);

#endif
