// The pool of a platform with threads.
#include "base/pool.h"

#include "base/memory.h"
#include "base/scalar.h"

#ifdef _WIN32
#include "base/thread_windows.h"
#else
#include "base/thread_posix.h"
#endif

struct mn_pool {
    mane_allocator allocator;
    mutex guard;
    condition has_work, is_idle;
    void (*run)(void *job);
    void *job;
    uint32_t waiting, running; // calls of `run`
    bool closing;
    uint32_t thread_count;
    thread threads[MANE_MAX_THREADS];
};

uint32_t mn_processor_count(void) {
    long count = processors_online();
    return count < 1 ? 1 : u_min((uint32_t)count, MANE_MAX_THREADS);
}

void mn_yield(void) { thread_yield(); }

static thread_result THREAD_CALL serve(void *argument) {
    mn_pool *pool = argument;
    mutex_lock(&pool->guard);
    while (!pool->closing) {
        if (!pool->waiting) {
            condition_wait(&pool->has_work, &pool->guard);
            continue;
        }
        pool->waiting--;
        pool->running++;
        mutex_unlock(&pool->guard);
        pool->run(pool->job);
        mutex_lock(&pool->guard);
        if (--pool->running == 0)
            condition_wake_all(&pool->is_idle);
    }
    mutex_unlock(&pool->guard);
    return 0;
}

static void *start(void *context, void (*run)(void *job), void *job, uint32_t count) {
    mn_pool *pool = context;
    mutex_lock(&pool->guard);
    pool->run = run;
    pool->job = job;
    pool->waiting = count;
    mutex_unlock(&pool->guard);
    condition_wake_all(&pool->has_work);
    return pool;
}

static void finish(void *context, void *started) {
    (void)started;
    mn_pool *pool = context;
    mutex_lock(&pool->guard);
    pool->waiting = 0;
    while (pool->running)
        condition_wait(&pool->is_idle, &pool->guard);
    mutex_unlock(&pool->guard);
}

mn_pool *mn_pool_create(const mane_allocator *allocator, uint32_t threads) {
    mn_pool *pool = MN_NEW(allocator, mn_pool, 1);
    if (!pool)
        return NULL;
    pool->allocator = *allocator;
    mutex_init(&pool->guard);
    condition_init(&pool->has_work);
    condition_init(&pool->is_idle);
    while (pool->thread_count < threads &&
           thread_start(&pool->threads[pool->thread_count], serve, pool))
        pool->thread_count++;
    return pool;
}

void mn_pool_destroy(mn_pool *pool) {
    if (!pool)
        return;
    mutex_lock(&pool->guard);
    pool->closing = true;
    condition_wake_all(&pool->has_work);
    mutex_unlock(&pool->guard);
    for (uint32_t i = 0; i < pool->thread_count; i++)
        thread_join(pool->threads[i]);
    condition_release(&pool->is_idle);
    condition_release(&pool->has_work);
    mutex_release(&pool->guard);
    mn_release(&pool->allocator, pool);
}

mane_tasks mn_pool_tasks(mn_pool *pool) { return (mane_tasks){start, finish, pool}; }
