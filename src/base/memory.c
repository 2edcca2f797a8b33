#include "base/memory.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>

enum { CACHE_LINE = 64 };

// Sits just before the memory handed out.
typedef struct header {
    void *start;
    size_t size;
} header;

static void *libc_allocate(void *context, size_t size) {
    (void)context;
    return malloc(size);
}

static void libc_release(void *context, void *memory, size_t size) {
    (void)context, (void)size;
    free(memory);
}

mane_status mn_take_allocator(mane_allocator *kept, const mane_allocator *given,
                              mane_error *error) {
    if (given && !given->allocate != !given->release)
        return MN_FAIL(error, MANE_ERROR_ARGUMENT, "an allocator needs both allocate and release");
    *kept = given && given->allocate ? *given : (mane_allocator){libc_allocate, libc_release, NULL};
    return MANE_OK;
}

void *mn_allocate(const mane_allocator *allocator, size_t count, size_t size) {
    size_t extra = sizeof(header) + CACHE_LINE;
    if (size && count > (SIZE_MAX - extra) / size)
        return NULL;
    size_t total = count * size + extra;
    char *start = allocator->allocate(allocator->context, total);
    if (!start)
        return NULL;
    char *memory = start + extra - (uintptr_t)(start + extra) % CACHE_LINE;
    memcpy(memory - sizeof(header), &(header){start, total}, sizeof(header));
    return memset(memory, 0, count * size);
}

static header header_of(const void *memory) {
    header before;
    memcpy(&before, (const char *)memory - sizeof before, sizeof before);
    return before;
}

void mn_release(const mane_allocator *allocator, const void *memory) {
    if (!memory)
        return;
    header before = header_of(memory);
    allocator->release(allocator->context, before.start, before.size);
}

void *mn_duplicate(const mane_allocator *allocator, const void *source, size_t count, size_t size) {
    void *copy = source ? mn_allocate(allocator, count, size) : NULL;
    return copy ? memcpy(copy, source, count * size) : NULL;
}

void *mn_clone(const mane_allocator *allocator, const void *memory) {
    size_t size = memory ? header_of(memory).size - sizeof(header) - CACHE_LINE : 0;
    return mn_duplicate(allocator, memory, size, 1);
}
