// A crew spreads a job over threads. A job is a run of stages, and a stage is items that may be
// done in any order. Whoever finishes a stage plans the next, so that a whole job needs nothing
// from the caller's thread, and any one worker could do all of it alone.
#ifndef MN_CREW_H
#define MN_CREW_H

#include "base/pool.h"

#include <stdatomic.h>

// `worker` is below the crew's size, and no two threads hold the same one at once.
typedef void mn_item_fn(void *context, uint32_t item, uint32_t worker);

typedef struct mn_stage {
    mn_item_fn *run; // NULL ends the job
    uint32_t count;
} mn_stage;

// Runs on one thread, while no item does.
typedef mn_stage mn_plan_fn(void *context);

typedef struct mn_crew {
    uint32_t size;
    mane_tasks tasks;
    mn_pool *pool; // NULL with the host's tasks, or alone
    void *started;
    mn_plan_fn *plan;
    mn_item_fn *run;
    void *context;
    // Items are counted on through the stages, so that a slow worker cannot claim a stale one.
    uint32_t stage_size;
    _Atomic uint64_t stage_end, claimed, finished;
    _Atomic uint32_t front, back; // how many of the stage's items have been taken from each end
    _Atomic uint32_t workers;
    _Atomic bool over;
} mn_crew;

mane_status mn_crew_init(mn_crew *crew, uint32_t threads, const mane_tasks *tasks,
                         const mane_allocator *allocator, mane_error *error);
void mn_crew_release(mn_crew *crew);

// Starts a job on the other threads. The caller joins in at the finish.
void mn_crew_start(mn_crew *crew, mn_plan_fn *plan, void *context);
void mn_crew_finish(mn_crew *crew);

// From within a plan, has the job go on under another, from the stage that this one returns.
static inline void mn_crew_hand_over(mn_crew *crew, mn_plan_fn *plan, void *context) {
    crew->plan = plan;
    crew->context = context;
}

// A job of one stage, from start to finish.
void mn_crew_for(mn_crew *crew, mn_item_fn *run, void *context, uint32_t count);

#endif
