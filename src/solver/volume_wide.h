// What a joint feels of the hair around it.
#ifndef MN_VOLUME_WIDE_H
#define MN_VOLUME_WIDE_H

#include "field/lattice_wide.h"
#include "solver/volume.h"

// Hair this dense, in 1/m, hardly touches: it fills about a three-hundredth of its space.
static const float loose_density = 60;

// A mn_node for each lane.
typedef struct crowd {
    wf density;
    wv flow, slope;
    wf exposure;
} crowd;

// Joints meet where they are about to be, which damps the pressure's waves.
WIDE wv ahead_of(const mn_conditions *now, wv x, wv coast) {
    return now->fresh ? x : wv_step(x, coast, wf_splat(now->foresight));
}

// The weights of a cell's four edges along x, and their nodes' distances from its first.
typedef struct cell_edges {
    float weights[4][LANES];
    int32_t nodes[LANES];
    size_t steps[4];
} cell_edges;

WIDE void find_edges(cell_edges *edges, const mn_lattice *lattice, const cell *at) {
    wf y = at->share.y, z = at->share.z, yz = wf_mul(y, z), z_only = wf_sub(z, yz);
    wf_store(edges->weights[0], wf_sub(wf_sub(wf_one(), y), z_only));
    wf_store(edges->weights[1], wf_sub(y, yz));
    wf_store(edges->weights[2], z_only);
    wf_store(edges->weights[3], yz);
    wi_store(edges->nodes, at->node);
    size_t row = lattice->nx, layer = row * lattice->ny;
    edges->steps[0] = 0, edges->steps[1] = row, edges->steps[2] = layer,
    edges->steps[3] = layer + row;
}

WIDE crowd crowd_at(const mn_volume *volume, wv x) {
    cell at = cell_at(&volume->lattice, x);
    cell_edges edges;
    find_edges(&edges, &volume->lattice, &at);
    float along[LANES];
    wf_store(along, at.share.x);
    wf rows[LANES];
    for (int lane = 0; lane < LANES; lane++) {
        const mn_node *first = volume->nodes + edges.nodes[lane];
        wf weight = wf_splat(edges.weights[0][lane]);
        wf near = wf_mul(wf_load(&first[0].density), weight);
        wf far = wf_mul(wf_load(&first[1].density), weight);
        for (int i = 1; i < 4; i++) {
            weight = wf_splat(edges.weights[i][lane]);
            near = wf_step(near, wf_load(&first[edges.steps[i]].density), weight);
            far = wf_step(far, wf_load(&first[edges.steps[i] + 1].density), weight);
        }
        rows[lane] = wf_lerp(near, far, wf_splat(along[lane]));
    }
    wf_transpose(rows);
    return (crowd){rows[0], {rows[1], rows[2], rows[3]}, {rows[4], rows[5], rows[6]}, rows[7]};
}

// The force, per mass, of hair that is pressed together more than it is styled to be. Dividing by
// the density bounds it, however dense the hair.
WIDE wv jostle(const crowd *around, wf crowding, const mn_conditions *now) {
    wf density = around->density, per_density = wf_inverse(wf_offset(density, loose_density));
    wf excess = wf_positive(wf_sub(density, wf_max(crowding, wf_splat(loose_density))));
    return wv_scale(around->slope,
                    wf_mul(wf_scale(excess, -now->pressure), wf_square(per_density)));
}

// The speed that a joint takes on from hair that rubs past. It is given at once: as a force that
// lasts, it would come late, and feed a quick tremor.
WIDE wv rub(const crowd *around, wv coast, const mn_conditions *now) {
    wf per_density = wf_inverse(wf_offset(around->density, loose_density));
    return wv_scale(wv_back(around->flow, coast, around->density),
                    wf_scale(per_density, now->rubbing));
}

#endif
