// Finding points in a lattice.
#ifndef MN_LATTICE_WIDE_H
#define MN_LATTICE_WIDE_H

#include "base/wide_vector.h"
#include "field/lattice.h"

// The cell that holds a point, or the nearest one if the point is not `inside`.
typedef struct cell {
    wi node;  // at its low corner
    wv share; // of the way across it
    wm inside;
} cell;

WIDE wv place_in(const mn_lattice *lattice, wv x) {
    return wv_scale(wv_sub(x, wv_splat(lattice->origin)), wf_splat(1 / lattice->cell));
}

WIDE wv kept_in(const mn_lattice *lattice, wv place) {
    vec3 counts = v3((float)lattice->nx, (float)lattice->ny, (float)lattice->nz);
    return wv_min(wv_max(place, wv_splat(v3_splat(0.001f))),
                  wv_splat(v3_sub(counts, v3_splat(1.001f))));
}

WIDE wv rounded(wv a) { return (wv){wf_round(a.x), wf_round(a.y), wf_round(a.z)}; }

WIDE wi node_at(const mn_lattice *lattice, wv whole) {
    float row = (float)lattice->nx;
    return wi_truncate(wv_dot(whole, wv_splat(v3(1, row, row * (float)lattice->ny))));
}

WIDE wi nearest_node(const mn_lattice *lattice, wv x) {
    return node_at(lattice, rounded(kept_in(lattice, place_in(lattice, x))));
}

WIDE cell cell_at(const mn_lattice *lattice, wv x) {
    wv free = place_in(lattice, x), p = kept_in(lattice, free), off = wv_sub(free, p);
    wv corner = rounded(wv_sub(p, wv_splat(v3_splat(0.5f))));
    return (cell){node_at(lattice, corner), wv_sub(p, corner),
                  wf_less(wv_dot(off, off), wf_splat(1e-4f))};
}

#endif
