// The pool of a platform with no threads. Its calls are all dropped, so the caller does the work.
#include "base/memory.h"
#include "base/pool.h"

struct mn_pool {
    mane_allocator allocator;
};

uint32_t mn_processor_count(void) { return 1; }

void mn_yield(void) {}

mn_pool *mn_pool_create(const mane_allocator *allocator, uint32_t threads) {
    (void)threads;
    mn_pool *pool = MN_NEW(allocator, mn_pool, 1);
    if (pool)
        pool->allocator = *allocator;
    return pool;
}

void mn_pool_destroy(mn_pool *pool) {
    if (pool)
        mn_release(&pool->allocator, pool);
}

static void *start(void *context, void (*run)(void *job), void *job, uint32_t count) {
    (void)run, (void)job, (void)count;
    return context;
}

static void finish(void *context, void *started) { (void)context, (void)started; }

mane_tasks mn_pool_tasks(mn_pool *pool) { return (mane_tasks){start, finish, pool}; }
