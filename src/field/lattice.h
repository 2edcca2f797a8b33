// A box of evenly spaced nodes, numbered with x running fastest.
#ifndef MN_LATTICE_H
#define MN_LATTICE_H

#include "base/vector.h"

typedef struct mn_lattice {
    vec3 origin;
    float cell;
    uint32_t nx, ny, nz; // at least two each
} mn_lattice;

// Covers `bounds` and `margin` cells around it. Nodes lie at whole multiples of `cell`, so that
// they stay where they are while the bounds change.
static inline mn_lattice lattice_over(box bounds, float cell, float margin) {
    bounds =
        box_padded((box){v3_scale(bounds.low, 1 / cell), v3_scale(bounds.high, 1 / cell)}, margin);
    vec3 first = v3(floorf(bounds.low.x), floorf(bounds.low.y), floorf(bounds.low.z));
    vec3 cells = v3_min(v3_max(v3_sub(bounds.high, first), v3_splat(0)), v3_splat(1e6f));
    return (mn_lattice){v3_scale(first, cell), cell, (uint32_t)cells.x + 2, (uint32_t)cells.y + 2,
                        (uint32_t)cells.z + 2};
}

static inline bool box_holds(box b, vec3 p) {
    return p.z > b.low.z && p.z < b.high.z && p.y > b.low.y && p.y < b.high.y && p.x > b.low.x &&
           p.x < b.high.x;
}

static inline uint64_t lattice_nodes(const mn_lattice *lattice) {
    return (uint64_t)lattice->nx * lattice->ny * lattice->nz;
}

// The place of its last node, in cells.
static inline vec3 lattice_last(const mn_lattice *lattice) {
    return v3((float)lattice->nx - 1, (float)lattice->ny - 1, (float)lattice->nz - 1);
}

// A point in cells from the origin.
static inline vec3 lattice_place(const mn_lattice *lattice, vec3 point) {
    return v3_scale(v3_sub(point, lattice->origin), 1 / lattice->cell);
}

#endif
