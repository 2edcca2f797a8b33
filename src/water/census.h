// Who is where in a hair: a grid whose every cell names the joint in it that ranks highest, and the
// segment in it that is thirstiest. Whoever looks finds one name, however crowded the cell, which
// keeps the cost linear. The grid shifts in every step, so that in time all neighbours meet.
#ifndef MN_CENSUS_H
#define MN_CENSUS_H

#include "field/lattice.h"

#include <stdatomic.h>

// A key is a rank above a joint's index. Keys are ordered alike as integers and as floats, and the
// greatest wins a cell whatever order they come in. Zero is nobody.
enum { LEAST_KEY = 1 << 29, KEY_BITS = 30 };

typedef struct mn_census {
    mn_lattice lattice, thirst_lattice; // the first is coarser if spheres are wide
    float spacing;                      // the least that its cells may be
    float place; // along their segments at which joints post in this step, from −½ to ½
    uint32_t capacity;
    int index_bits;
    _Atomic uint32_t *leaders, *thirsty;
} mn_census;

// For `joints` on strands of this total length within `bounds`. False if memory is out.
bool mn_census_create(mn_census *census, box bounds, uint32_t joints, double length, float metre,
                      const mane_allocator *allocator);
void mn_census_release(mn_census *census, const mane_allocator *allocator);

// Empties the grid and lays it over `window`, for joints that meet within `reach`.
void mn_census_open(mn_census *census, box window, float reach, uint32_t step);

static inline uint32_t census_index(const mn_census *census, uint32_t key) {
    return key & ((1u << census->index_bits) - 1);
}

static inline void census_claim(_Atomic uint32_t *seat, uint32_t key) {
    uint32_t seen = atomic_load_explicit(seat, memory_order_relaxed);
    while (seen < key && !atomic_compare_exchange_weak_explicit(
                             seat, &seen, key, memory_order_relaxed, memory_order_relaxed))
        continue;
}

// The key of the thirstiest segment on the way from one point to another, and the share of the way
// at which it lies. Zero if the way is clear.
uint32_t mn_census_first_on(const mn_census *census, vec3 from, vec3 to, float *share);

#endif
