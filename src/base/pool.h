// The built-in task system: threads that sleep until there is a job.
#ifndef MN_POOL_H
#define MN_POOL_H

#include <mane/base.h>

typedef struct mn_pool mn_pool;

uint32_t mn_processor_count(void);
void mn_yield(void);

// NULL if memory is out. Where the system gives fewer threads than asked for, it makes do.
mn_pool *mn_pool_create(const mane_allocator *allocator, uint32_t threads);
void mn_pool_destroy(mn_pool *pool);

// Runs one job at a time. A call that no thread has begun by the finish is dropped, which a crew
// allows: its caller has done that work by then.
mane_tasks mn_pool_tasks(mn_pool *pool);

#endif
