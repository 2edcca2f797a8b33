// Memory for one piece of work. All that it holds can be freed at once, even if the work is cut
// off.
#ifndef SCENE_BASE_ARENA_H
#define SCENE_BASE_ARENA_H

#include "caller.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))

#ifdef __GNUC__
#define PRINTS(index) __attribute__((format(printf, index, (index) + 1)))
#define NEVER_NULL __attribute__((returns_nonnull))
#else
#define PRINTS(index)
#define NEVER_NULL
#endif

// It must not move while it holds anything.
struct arena {
    struct caller *caller;
    struct arena_piece *newest;
};

// The memory is zeroed.
NEVER_NULL void *arena_allocate(struct arena *arena, size_t count, size_t size);
// Returns NULL if there is not enough memory, for a caller that can name the cause.
void *arena_try(struct arena *arena, size_t count, size_t size);
// Allocates a piece that owns something else. `finish` is called on it just before it is freed,
// and must not release any other piece.
NEVER_NULL void *arena_hold(struct arena *arena, size_t size, void (*finish)(void *piece));
// Makes room in a piece, which may be NULL, and keeps its contents.
NEVER_NULL void *arena_resize(struct arena *arena, void *memory, size_t count, size_t size);
// Returns NULL if `text` is NULL.
char *arena_copy(struct arena *arena, const char *text);
PRINTS(2) char *arena_print(struct arena *arena, const char *format, ...);

// Frees one piece early. `memory` may be NULL.
void arena_release(void *memory);
void arena_free(struct arena *arena);

#endif
