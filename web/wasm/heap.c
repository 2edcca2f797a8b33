// malloc and free, at a fraction of the size of the C library's. Free blocks are joined to their
// neighbours, and listed by size with four lists to each doubling, after TLSF (Masmano et al.,
// 2004).
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { PAGE = 65536, ALIGNMENT = 16, HEADER = 8, LISTS = 128, MOST_TRIES = 16 };

typedef struct block {
    size_t before;                 // the size of the block before, or 0 for the first
    size_t size : 31, is_free : 1; // with the header
    struct block *next, **link;    // in its list. A block in use has its contents here
} block;

extern char __heap_base;
static block *lists[LISTS];
static block *end; // a header with no block, in the last bytes of the memory

static block *beside(block *b, size_t offset) { return (block *)((uintptr_t)b + offset); }

static uint32_t list_of(size_t size) {
    uint32_t power = 31 - (uint32_t)__builtin_clz(size);
    return 4 * power + (size >> (power - 2) & 3);
}

static void set_size(block *b, size_t size) { b->size = beside(b, size)->before = size; }

static void take(block *b) {
    b->is_free = false;
    if ((*b->link = b->next))
        b->next->link = b->link;
}

void free(void *memory) {
    if (!memory)
        return;
    block *b = beside(memory, -HEADER), *after = beside(b, b->size);
    block *before = beside(b, -b->before);
    size_t size = b->size;
    if (after->is_free)
        take(after), size += after->size;
    if (before->is_free)
        take(before), size += before->size, b = before;
    set_size(b, size);
    b->is_free = true;
    b->link = &lists[list_of(size)];
    if ((b->next = *b->link))
        b->next->link = &b->next;
    *b->link = b;
}

// Any block of a later list is large enough, so that only the first list is searched.
static block *find(size_t size) {
    for (uint32_t list = list_of(size); list < LISTS; list++) {
        block *b = lists[list];
        for (int tries = 0; b && tries < MOST_TRIES; b = b->next, tries++)
            if (b->size >= size)
                return b;
    }
    return NULL;
}

// Makes the last block a free one of at least this size. It takes up any pages that JavaScript
// added.
static block *grow(size_t size) {
    if (!end) {
        end = (block *)(((uintptr_t)&__heap_base + ALIGNMENT) / ALIGNMENT * ALIGNMENT + HEADER);
        *end = (block){0};
    }
    block *last = beside(end, -end->before);
    if (!last->is_free)
        last = end;
    size_t pages = ((uintptr_t)last + size + HEADER + PAGE - 1) / PAGE;
    size_t had = __builtin_wasm_memory_size(0);
    if (pages > had && __builtin_wasm_memory_grow(0, pages - had) == SIZE_MAX)
        return NULL;
    block *added = end;
    end = (block *)(__builtin_wasm_memory_size(0) * PAGE - HEADER);
    if (added != end) {
        end->size = end->is_free = 0;
        set_size(added, (uintptr_t)end - (uintptr_t)added);
        free(beside(added, HEADER));
    }
    return last;
}

void *malloc(size_t size) {
    if (size > INT32_MAX - PAGE)
        return NULL;
    size = (size + HEADER + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    block *b = find(size);
    if (!b && !(b = grow(size)))
        return NULL;
    take(b);
    size_t rest = b->size - size;
    if (rest) {
        set_size(b, size);
        beside(b, size)->is_free = false;
        set_size(beside(b, size), rest);
        free(beside(b, size + HEADER));
    }
    return beside(b, HEADER);
}

void *calloc(size_t count, size_t size) {
    void *memory = __builtin_mul_overflow(count, size, &size) ? NULL : malloc(size);
    return memory ? memset(memory, 0, size) : NULL;
}
