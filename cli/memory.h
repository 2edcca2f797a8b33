// The program's memory. Running out of it ends the run, so that callers need not check.
#ifndef CLI_MEMORY_H
#define CLI_MEMORY_H

#include "messages.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))

// Zeroed, and for `free`.
__attribute__((returns_nonnull)) void *allocate(size_t count, size_t size);
__attribute__((returns_nonnull)) void *reallocate(void *memory, size_t count, size_t size);

// Owns many pieces that are freed together. All zeros is an empty one.
struct arena {
    struct arena_piece *last;
};

__attribute__((returns_nonnull)) void *arena_allocate(struct arena *arena, size_t count,
                                                      size_t size);
// NULL if there is not enough memory, for a caller that can name the cause.
void *arena_try(struct arena *arena, size_t count, size_t size);
PRINTS(2) char *arena_print(struct arena *arena, const char *format, ...);
void arena_free(struct arena *arena);

#endif
