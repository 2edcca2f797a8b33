#include "arena.h"

#include "report.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

struct arena_piece {
    struct arena *arena;
    struct arena_piece *older, *newer;
    void (*finish)(void *piece);
    size_t size;
    max_align_t data[];
};

static struct arena_piece *piece_of(void *memory) {
    return (struct arena_piece *)((char *)memory - offsetof(struct arena_piece, data));
}

static void *allocate_zeros(const mane_allocator *allocator, size_t size) {
    if (!allocator->allocate)
        return calloc(1, size);
    void *memory = allocator->allocate(allocator->context, size);
    return memory ? memset(memory, 0, size) : NULL;
}

void *arena_try(struct arena *arena, size_t count, size_t size) {
    if (count > PTRDIFF_MAX / size)
        return NULL;
    size *= count ? count : 1;
    struct arena_piece *piece = allocate_zeros(&arena->caller->allocator, sizeof *piece + size);
    if (!piece)
        return NULL;
    *piece = (struct arena_piece){arena, arena->newest, .size = size};
    if (arena->newest)
        arena->newest->newer = piece;
    arena->newest = piece;
    return piece->data;
}

void *arena_allocate(struct arena *arena, size_t count, size_t size) {
    void *memory = arena_try(arena, count, size);
    if (memory)
        return memory;
    report_error(arena, MANE_ERROR_MEMORY, "there is not enough memory");
    if (arena->caller->out_of_memory)
        arena->caller->out_of_memory();
    longjmp(arena->caller->unwind, 1);
}

void *arena_hold(struct arena *arena, size_t size, void (*finish)(void *piece)) {
    void *memory = arena_allocate(arena, 1, size);
    piece_of(memory)->finish = finish;
    return memory;
}

// It grows by at least half, so that many small steps copy little.
void *arena_resize(struct arena *arena, void *memory, size_t count, size_t size) {
    if (!memory)
        return arena_allocate(arena, count, size);
    size_t capacity = piece_of(memory)->size / size, ample = capacity + capacity / 2;
    if (count <= capacity)
        return memory;
    void *larger = arena_allocate(arena, count > ample ? count : ample, size);
    memcpy(larger, memory, capacity * size);
    arena_release(memory);
    return larger;
}

char *arena_copy(struct arena *arena, const char *text) {
    size_t size = text ? strlen(text) + 1 : 0;
    return text ? memcpy(arena_allocate(arena, size, 1), text, size) : NULL;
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

void arena_release(void *memory) {
    if (!memory)
        return;
    struct arena_piece *piece = piece_of(memory);
    if (piece->finish)
        piece->finish(memory);
    *(piece->newer ? &piece->newer->older : &piece->arena->newest) = piece->older;
    if (piece->older)
        piece->older->newer = piece->newer;
    const mane_allocator *allocator = &piece->arena->caller->allocator;
    if (allocator->allocate)
        allocator->release(allocator->context, piece, sizeof *piece + piece->size);
    else
        free(piece);
}

void arena_free(struct arena *arena) {
    for (struct arena_piece *piece = arena->newest, *older; piece; piece = older) {
        older = piece->older;
        arena_release(piece->data);
    }
}
