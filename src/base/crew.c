#include "base/crew.h"

#include "base/error.h"

mane_status mn_crew_init(mn_crew *crew, uint32_t threads, const mane_tasks *tasks,
                         const mane_allocator *allocator, mane_error *error) {
    MN_TRY(mn_check_range("threads", threads, 1, MANE_MAX_THREADS, error));
    if (!tasks->start != !tasks->finish)
        return MN_FAIL(error, MANE_ERROR_ARGUMENT, "a task system needs both start and finish");
    *crew = (mn_crew){.size = threads, .tasks = *tasks};
    if (threads > 1 && !tasks->start) {
        crew->pool = mn_pool_create(allocator, threads - 1);
        if (!crew->pool)
            return MN_OUT_OF_MEMORY(error);
        crew->tasks = mn_pool_tasks(crew->pool);
    }
    return MANE_OK;
}

void mn_crew_release(mn_crew *crew) { mn_pool_destroy(crew->pool); }

static void open_stage(mn_crew *crew, mn_stage stage) {
    crew->run = stage.run;
    crew->stage_size = stage.count;
    crew->front = crew->back = 0;
    crew->stage_end += stage.count;
}

static void plan_next_stage(mn_crew *crew) {
    mn_stage stage = {NULL, 0};
    if (crew->plan)
        do
            stage = crew->plan(crew->context);
        while (stage.run && !stage.count);
    if (stage.run)
        open_stage(crew, stage);
    else
        crew->over = true;
}

static void work_as(mn_crew *crew, uint32_t worker) {
    while (!crew->over) {
        uint64_t first = crew->claimed, end = crew->stage_end;
        if (first >= end) {
            mn_yield();
            continue;
        }
        // Long runs of neighbouring items at first, for the cache; short ones last, to end level.
        uint32_t count = 1 + (uint32_t)(end - first) / (4 * crew->size);
        if (!atomic_compare_exchange_weak(&crew->claimed, &first, first + count))
            continue;
        // Each worker keeps to one end, so that its items tend to be those still in its cache.
        uint32_t start = worker % 2
                             ? crew->stage_size - atomic_fetch_add(&crew->back, count) - count
                             : atomic_fetch_add(&crew->front, count);
        for (uint32_t item = start; item < start + count; item++)
            crew->run(crew->context, item, worker);
        if (atomic_fetch_add(&crew->finished, count) + count == end)
            plan_next_stage(crew);
    }
}

static void work(void *job) {
    mn_crew *crew = job;
    work_as(crew, crew->workers++);
}

static void launch(mn_crew *crew, mn_stage first, mn_plan_fn *plan, void *context) {
    crew->plan = plan;
    crew->context = context;
    crew->workers = 1; // the caller is 0
    crew->over = false;
    open_stage(crew, first);
    if (crew->size > 1)
        crew->started = crew->tasks.start(crew->tasks.context, work, crew, crew->size - 1);
}

static void do_nothing(void *context, uint32_t item, uint32_t worker) {
    (void)context, (void)item, (void)worker;
}

// One empty item comes first, so that even the first plan is off the caller's thread.
void mn_crew_start(mn_crew *crew, mn_plan_fn *plan, void *context) {
    launch(crew, (mn_stage){do_nothing, 1}, plan, context);
}

void mn_crew_finish(mn_crew *crew) {
    work_as(crew, 0);
    if (crew->size > 1)
        crew->tasks.finish(crew->tasks.context, crew->started);
}

void mn_crew_for(mn_crew *crew, mn_item_fn *run, void *context, uint32_t count) {
    if (count == 1)
        run(context, 0, 0);
    if (count <= 1)
        return;
    launch(crew, (mn_stage){run, count}, NULL, context);
    mn_crew_finish(crew);
}
