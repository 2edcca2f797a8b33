// Spreading roots over a region of a mesh.
#ifndef MN_ROOTS_H
#define MN_ROOTS_H

#include "base/vector.h"

#include <mane/grow.h>

typedef struct mn_root {
    vec3 position, normal;
    mane_vec2 uv;
} mn_root;

// Fills `def->count` roots, in an order of which any start is even, and measures the region's
// area. `def->head` must be set if the region needs it.
mane_status mn_spread_roots(const mane_mesh *mesh, const mane_grow_def *def, mn_root *roots,
                            float *area, mane_error *error);

double mn_mesh_area(const mane_mesh *mesh);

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
