// Putting things in an order that keeps neighbours in space together (Morton, 1966).
#ifndef MN_MORTON_H
#define MN_MORTON_H

#include "base/vector.h"

typedef struct mn_ranked {
    uint64_t rank;
    uint32_t index;
} mn_ranked;

// A point's place, in 30 bits, along a Z-order curve through `bounds`.
uint32_t mn_morton(vec3 point, box bounds);

// A rank that rises with a number, which is not NaN.
static inline uint64_t mn_rank_of(float number) {
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits >> 31 ? ~bits : bits | 1u << 31;
}

// By rank, and then by index, so that every C library gives the same order.
void mn_sort_ranked(mn_ranked *items, size_t count);

#endif
