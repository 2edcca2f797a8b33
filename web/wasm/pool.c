// The pool of src/base/pool.h, whose threads are workers that JavaScript starts on a shared memory.
// Where there are none, as on the page itself, every call is dropped and the caller does the work.
#include "base/pool.h"

#include <stdatomic.h>

// A module steps one world at a time, so that all can share one pool.
struct mn_pool {
    _Atomic int32_t wanted; // calls that no thread has begun
    _Atomic int32_t busy;   // threads that are making one, or are looking for one
    void (*run)(void *job);
    void *job;
};
static mn_pool only;

__attribute__((import_module("mane"), import_name("processors"))) uint32_t host_processors(void);

uint32_t mn_processor_count(void) { return host_processors(); }

void mn_yield(void) {}

mn_pool *mn_pool_create(const mane_allocator *allocator, uint32_t threads) {
    (void)allocator, (void)threads;
    return &only;
}

void mn_pool_destroy(mn_pool *pool) { (void)pool; }

static void *start(void *context, void (*run)(void *job), void *job, uint32_t count) {
    only.run = run;
    only.job = job;
    only.wanted = (int32_t)count;
    __builtin_wasm_memory_atomic_notify((int *)&only.wanted, count);
    return context;
}

static void finish(void *context, void *started) {
    (void)context, (void)started;
    only.wanted = 0;
    while (only.busy)
        mn_yield();
}

mane_tasks mn_pool_tasks(mn_pool *pool) { return (mane_tasks){start, finish, pool}; }

// Makes a call, if one is wanted. A thread then sleeps while the word that this returns is zero.
__attribute__((export_name("help"))) void *help(void);

void *help(void) {
    only.busy++;
    int32_t wanted = only.wanted;
    if (wanted && atomic_compare_exchange_strong(&only.wanted, &wanted, wanted - 1))
        only.run(only.job);
    only.busy--;
    return &only.wanted;
}
