// Memory from the host's allocator.
#ifndef MN_MEMORY_H
#define MN_MEMORY_H

#include <mane/base.h>

// The allocator to keep for an object: `given`, or the C library's if that is NULL or empty.
mane_status mn_take_allocator(mane_allocator *kept, const mane_allocator *given, mane_error *error);

// Zeroed memory that starts on a cache line, or NULL. A count of zero is no failure.
void *mn_allocate(const mane_allocator *allocator, size_t count, size_t size);
#define MN_NEW(allocator, type, count) ((type *)mn_allocate(allocator, count, sizeof(type)))

// Takes NULL too. `allocator` may lie inside `memory`.
void mn_release(const mane_allocator *allocator, const void *memory);

// A copy of an array, or NULL if memory is out or `source` is NULL.
void *mn_duplicate(const mane_allocator *allocator, const void *source, size_t count, size_t size);
// A copy of all of something that mn_allocate gave, or NULL if memory is out or `memory` is NULL.
void *mn_clone(const mane_allocator *allocator, const void *memory);

#endif
