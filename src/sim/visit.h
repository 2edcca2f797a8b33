// Going over a saved state piece by piece, to measure it, and to copy it if there is a place to or
// from.
#ifndef MN_VISIT_H
#define MN_VISIT_H

#include "base/digest.h"

#include <stdbool.h>
#include <string.h>

typedef struct visit {
    char *to;
    const char *from;
    size_t size;
    uint64_t layout; // a digest of the pieces' sizes
    // A state that is about to be restored. Hair copies now what that will make it rewrite.
    const char *ahead;
    bool out_of_memory;
} visit;

// A piece with `room` bytes, of which only the first `used` are copied.
static inline void visit_used(visit *v, void *bytes, size_t used, size_t capacity) {
    if (v->to)
        memcpy(v->to + v->size, bytes, used);
    if (v->from)
        memcpy(bytes, v->from + v->size, used);
    v->size += capacity;
    v->layout = digest_bytes(v->layout, &capacity, sizeof capacity);
}

static inline void visit_bytes(visit *v, void *bytes, size_t size) {
    visit_used(v, bytes, size, size);
}

#define VISIT(v, field) visit_bytes(v, &(field), sizeof(field))

// Whether restoring the next piece will change these `size` bytes of it, from `offset` on.
static inline bool visit_changes(const visit *v, const void *piece, size_t offset, size_t size) {
    return v->from && memcmp(v->from + v->size + offset, (const char *)piece + offset, size) != 0;
}

#endif
