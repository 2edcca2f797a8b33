// Going over a saved state piece by piece, to measure it, and to copy it if there is a place to or
// from.
#ifndef MN_VISIT_H
#define MN_VISIT_H

#include "base/digest.h"

#include <mane/body.h>
#include <stdbool.h>
#include <string.h>

struct mn_guides;

typedef struct visit {
    char *to;
    const char *from;
    size_t size;
    uint64_t layout; // a digest of the pieces' sizes
    // A state that is about to be restored. Hair copies now what that will make it rewrite.
    const char *ahead;
    bool out_of_memory;
    // Unless they are NULL, these are called where a body's state, or some guides' segments, start.
    void (*at_body)(struct visit *v, mane_body *body);
    void (*at_guides)(struct visit *v, const struct mn_guides *guides);
} visit;

// Goes over all of a world's state.
void mn_visit_world(mane_world *world, visit *v);
// Refuses a state that is not of this world.
mane_status mn_check_state(mane_world *world, const void *state, size_t size, mane_error *error);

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
