// The insides of worlds, bodies and hair.
#ifndef MN_WORLD_H
#define MN_WORLD_H

#include "base/crew.h"
#include "base/error.h"
#include "base/memory.h"
#include "sim/guides.h"
#include "sim/path.h"
#include "sim/solver.h"

struct mane_hair {
    mane_body *body;
    mane_hair *next; // in the world
    mane_groom *groom;
    mane_material material;
    mn_guides guides;
    mn_conditions conditions;
    uint32_t first_item; // its batches' place among the items of a step
};

struct mane_body {
    mane_world *world;
    mane_body *next;
    mane_pose pose;
    mn_path path;
    mn_gust_clock gusts;
    bool has_pivot;
    uint32_t collider_count;
    mane_collider *colliders;
    mn_field *field; // or NULL
    box bounds;      // of its colliders and mesh
};

// One thread's working memory.
typedef struct mn_worker {
    mn_work *work;
    mn_obstacle *obstacles;
    const mn_obstacle **near;
    uint32_t obstacle_count;
    const mane_hair *hair; // whose obstacles those are
} mn_worker;

// The frame that is being stepped through.
typedef struct mn_clock {
    double step;    // seconds
    double pending; // since the last inner step, in steps
    double frame;   // its length, in steps
    double reached; // how far into it the last inner step was, in steps
} mn_clock;

struct mane_world {
    mane_world_def def;
    mn_weather weather;
    mn_clock clock;
    mane_body *bodies;
    mane_hair *hair;
    bool stepping;
    mn_crew crew;
    mn_worker *workers;
    uint32_t work_capacity, obstacle_capacity;
};

// Refuses a world that is NULL or in the middle of a step.
mane_status mn_world_check(const mane_world *world, mane_error *error);

// Gives each worker room for at least this long a strand, and this many obstacles.
bool mn_world_reserve(mane_world *world, uint32_t segments, uint32_t obstacles);

// Has all hair look again at what it lies inside, since an obstacle has appeared from nowhere.
void mn_world_survey(mane_world *world);

// Lists the obstacles within a hair's reach in this step.
uint32_t mn_gather_obstacles(const mane_hair *hair, mn_obstacle *obstacles);

#endif
