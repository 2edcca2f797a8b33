// The inside of a world.
#ifndef MN_WORLD_H
#define MN_WORLD_H

#include "base/crew.h"
#include "base/error.h"
#include "base/memory.h"
#include "sim/detail.h"
#include "sim/neighbours.h"
#include "sim/path.h"
#include "sim/weather.h"
#include "water/drops.h"

// One thread's working memory.
typedef struct mn_worker {
    _Alignas(64) void *scratch;
    uint32_t seat; // of the body that its last item belonged to
    mn_seat *met;  // room to list the bodies that have solids
    mn_solids solids;
    const void *surrounded; // by those: a body, or the drops
} mn_worker;

// The frame that is being stepped through.
typedef struct mn_clock {
    double step;    // seconds
    double pending; // since the last inner step, in steps
    double frame;   // its length, in steps
    double reached; // how far into it the last inner step was, in steps
} mn_clock;

// The block of memory that the workers point into.
typedef struct mn_worker_memory {
    void *block;
    size_t scratch_size;        // of each worker, in bytes
    uint32_t obstacle_capacity; // of each worker
} mn_worker_memory;

// How far the step in hand has come.
typedef struct mn_progress {
    bool running;           // it has been started, and not finished
    uint32_t phase;         // of the inner step
    float share;            // of the way to their goals that it takes meshes and colliders
    mane_body *settling;    // the only one that is stepped, or NULL
    uint32_t last_settling; // how many of its steps are to be left
} mn_progress;

typedef struct mn_profiler {
    mane_profile profile;
    double *timed; // the part of that which the phase in hand adds to, or NULL
    double phase_began;
} mn_profiler;

// The water that is in no hair.
typedef struct mn_free_water {
    mn_drops drops;
    mn_path path; // their frame, which does not move within a step
    mn_gust_clock gusts;
} mn_free_water;

// What a step asks of snapshot.c, which is so left out of a program that takes none.
typedef struct mn_photographer {
    mn_stage (*take)(mane_world *world); // goes on with the step's job
    void (*show)(mane_hair *hair);       // once that is finished
} mn_photographer;

struct mane_world {
    mane_world_def def;
    mane_body *bodies, **last_link;
    mn_roster roster;
    uint64_t made_count;     // of bodies, ever
    uint32_t obstacle_count; // the most that a hair could meet: every collider and mesh
    mn_weather weather;
    mn_free_water water;
    mn_detail_settings detail;

    mn_clock clock;
    mn_progress step;
    mn_profiler profiler;

    const mn_photographer *photographer; // NULL until some hair keeps snapshots

    mn_crew crew;
    mn_worker *workers; // one for each thread of the crew
    mn_worker_memory worker_memory;
    _Atomic bool reading; // some thread has the turn to read
};

static inline bool has_water(const mane_world *world) { return world->water.drops.capacity > 0; }

// Refuses a world that is NULL or in the middle of a step.
mane_status mn_world_check(const mane_world *world, mane_error *error);

// Threads that read take turns, since reads share the crew, the workers' memory and the skins'
// fields.
void mn_take_turn(mane_world *world);
void mn_end_turn(mane_world *world);

// Gives each worker at least this many bytes of scratch, and room for this many obstacles.
bool mn_world_reserve(mane_world *world, size_t scratch_size, uint32_t obstacles);

// Has the workers forget what they knew of bodies, which may since have moved.
void mn_world_brief_workers(mane_world *world);

void mn_world_wake(mane_world *world);

#endif
