// Who is where in a hair: a grid whose every cell names the joint in it that ranks highest, and the
// segment in it that is thirstiest. Whoever looks finds one name, however crowded the cell, which
// keeps the cost linear. The grid shifts in every step, so that in time all neighbours meet.
#ifndef MN_NEIGHBOUR_GRID_H
#define MN_NEIGHBOUR_GRID_H

#include "field/lattice.h"

#include <stdatomic.h>

// A key is a rank above a joint's index. Keys are ordered alike as integers and as floats, and the
// greatest wins a cell whatever order they come in. Zero is nobody.
enum { LEAST_KEY = 1 << 29, KEY_BITS = 30 };

typedef struct mn_neighbour_grid {
    mn_lattice lattice, thirst_lattice; // the first is coarser if spheres are wide
    float spacing;                      // the least that its cells may be
    float place; // along their segments at which joints post in this step, from −½ to ½
    float apart; // how far strands are from each other, on the whole
    // Where many strands share a cell, the batches take turns to post their thirst.
    uint32_t step, thirst_stride;
    uint32_t capacity;
    int index_bits;
    _Atomic uint32_t *leaders, *thirsty;
} mn_neighbour_grid;

// For `joints` on strands of this total length within `bounds`. False if memory is out.
bool mn_neighbour_grid_create(mn_neighbour_grid *grid, box bounds, uint32_t joints, double length,
                              float metre, const mane_allocator *allocator);
void mn_neighbour_grid_release(mn_neighbour_grid *grid, const mane_allocator *allocator);

// Empties the grid and lays it over `window`, for joints that meet within `reach`.
void mn_neighbour_grid_open(mn_neighbour_grid *grid, box window, float reach, uint32_t step);

static inline uint32_t joint_of_key(const mn_neighbour_grid *grid, uint32_t key) {
    return key & ((1u << grid->index_bits) - 1);
}

static inline void claim_cell(_Atomic uint32_t *holder, uint32_t key) {
    uint32_t seen = atomic_load_explicit(holder, memory_order_relaxed);
    while (seen < key && !atomic_compare_exchange_weak_explicit(
                             holder, &seen, key, memory_order_relaxed, memory_order_relaxed))
        continue;
}

// The key of the thirstiest segment on the way from one point to another, and the share of the way
// at which it lies. Zero if the way is clear.
uint32_t mn_neighbour_grid_first_on(const mn_neighbour_grid *grid, vec3 from, vec3 to,
                                    float *share);

#endif
