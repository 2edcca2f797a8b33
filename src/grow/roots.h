// Spreading roots over a region of a mesh.
#ifndef MN_ROOTS_H
#define MN_ROOTS_H

#include "grow/zones.h"

// Fills `def->count` roots in `def->zone`, in an order of which any start is even, and measures the
// zone's area.
mane_status mn_spread_roots(const mn_terrain *terrain, const mane_grow_def *def, mn_root *roots,
                            float *area, mane_error *error);

// The i-th of a sequence from 0 up to 1 that always fills its largest gap next.
static inline double van_der_corput(uint64_t i, uint32_t base) {
    double value = 0, digit = 1;
    for (; i; i /= base) {
        digit /= base;
        value += digit * (double)(i % base);
    }
    return value;
}

#endif
