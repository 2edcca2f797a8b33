#include "memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

struct arena_piece {
    struct arena_piece *previous;
    max_align_t data[];
};

static void *or_exit(void *memory) {
    if (!memory) {
        print_error("there is not enough memory");
        exit(EXIT_FAILED);
    }
    return memory;
}

// Never zero, for which the C library may return NULL.
static size_t bytes_for(size_t count, size_t size) {
    if (count > PTRDIFF_MAX / size)
        or_exit(NULL);
    return count ? count * size : size;
}

void *allocate(size_t count, size_t size) { return or_exit(calloc(1, bytes_for(count, size))); }

void *reallocate(void *memory, size_t count, size_t size) {
    return or_exit(realloc(memory, bytes_for(count, size)));
}

void *arena_try(struct arena *arena, size_t count, size_t size) {
    struct arena_piece *piece = calloc(1, sizeof *piece + bytes_for(count, size));
    if (!piece)
        return NULL;
    piece->previous = arena->last;
    arena->last = piece;
    return piece->data;
}

void *arena_allocate(struct arena *arena, size_t count, size_t size) {
    return or_exit(arena_try(arena, count, size));
}

char *arena_print(struct arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = arena_allocate(arena, size, 1);
    va_start(arguments, format);
    (void)vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

void arena_free(struct arena *arena) {
    while (arena->last) {
        struct arena_piece *piece = arena->last;
        arena->last = piece->previous;
        free(piece);
    }
}
