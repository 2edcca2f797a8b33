#define _POSIX_C_SOURCE 200809L // NOLINT: the name is the C library's

#include "base/pool.h"

#include "base/memory.h"
#include "base/scalar.h"

#include <pthread.h>
#include <sched.h>
#include <unistd.h>

struct mn_pool {
    mane_allocator allocator;
    pthread_mutex_t lock;
    pthread_cond_t has_work, is_idle;
    void (*run)(void *job);
    void *job;
    uint32_t waiting, running; // calls of `run`
    bool closing;
    uint32_t thread_count;
    pthread_t threads[MANE_MAX_THREADS];
};

uint32_t mn_processor_count(void) {
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count < 1 ? 1 : u_min((uint32_t)count, MANE_MAX_THREADS);
}

void mn_yield(void) { sched_yield(); }

static void *serve(void *argument) {
    mn_pool *pool = argument;
    pthread_mutex_lock(&pool->lock);
    while (!pool->closing) {
        if (!pool->waiting) {
            pthread_cond_wait(&pool->has_work, &pool->lock);
            continue;
        }
        pool->waiting--;
        pool->running++;
        pthread_mutex_unlock(&pool->lock);
        pool->run(pool->job);
        pthread_mutex_lock(&pool->lock);
        if (--pool->running == 0)
            pthread_cond_signal(&pool->is_idle);
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

static void *start(void *context, void (*run)(void *job), void *job, uint32_t count) {
    mn_pool *pool = context;
    pthread_mutex_lock(&pool->lock);
    pool->run = run;
    pool->job = job;
    pool->waiting = count;
    pthread_mutex_unlock(&pool->lock);
    pthread_cond_broadcast(&pool->has_work);
    return pool;
}

static void finish(void *context, void *started) {
    (void)started;
    mn_pool *pool = context;
    pthread_mutex_lock(&pool->lock);
    pool->waiting = 0;
    while (pool->running)
        pthread_cond_wait(&pool->is_idle, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
}

mn_pool *mn_pool_create(const mane_allocator *allocator, uint32_t threads) {
    mn_pool *pool = MN_NEW(allocator, mn_pool, 1);
    if (!pool)
        return NULL;
    pool->allocator = *allocator;
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->has_work, NULL);
    pthread_cond_init(&pool->is_idle, NULL);
    while (pool->thread_count < threads &&
           pthread_create(&pool->threads[pool->thread_count], NULL, serve, pool) == 0)
        pool->thread_count++;
    return pool;
}

void mn_pool_destroy(mn_pool *pool) {
    if (!pool)
        return;
    pthread_mutex_lock(&pool->lock);
    pool->closing = true;
    pthread_cond_broadcast(&pool->has_work);
    pthread_mutex_unlock(&pool->lock);
    for (uint32_t i = 0; i < pool->thread_count; i++)
        pthread_join(pool->threads[i], NULL);
    pthread_cond_destroy(&pool->is_idle);
    pthread_cond_destroy(&pool->has_work);
    pthread_mutex_destroy(&pool->lock);
    mn_release(&pool->allocator, pool);
}

mane_tasks mn_pool_tasks(mn_pool *pool) { return (mane_tasks){start, finish, pool}; }
