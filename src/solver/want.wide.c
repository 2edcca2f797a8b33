// Telling a composed field where guides are about to be, so that the rest of it need not be filled.
#include "field/lattice_wide.h"
#include "solver/guides.h"

// Where segment i's far end is, half a step on.
WIDE wv next_joint(const mn_guides *guides, uint32_t i, wv near) {
    const mn_segment *segment = &guides->segments[i];
    return wv_step(
        near,
        wv_lerp(wq_z_axis(segment->previous), wq_z_axis(segment->orientation), wf_splat(1.5f)),
        guides->links[i].length);
}

void MN_WIDE(mn_want_guides)(const mn_guides *guides, uint32_t batch_count,
                             const mn_lattice *bricks, uint8_t *wanted) {
    const mn_lattice lattice = *bricks;
    wv last = wv_splat(v3_sub(lattice_last(&lattice), v3_splat(1)));
    for (const mn_batch *batch = guides->batches; batch < guides->batches + batch_count; batch++) {
        wv x = batch->root;
        for (uint32_t i = 0; i < batch->segment_count; i++) {
            x = next_joint(guides, batch->first_segment + i, x);
            wv place = wv_sub(place_in(&lattice, x), wv_splat(v3_splat(0.5f)));
            int32_t nodes[LANES];
            wi_store(nodes, node_at(&lattice, rounded(wv_min(wv_max(place, wv_zero()), last))));
            for (int lane = 0; lane < LANES; lane++)
                wanted[nodes[lane]] = 1;
        }
    }
}
