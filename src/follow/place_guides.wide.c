#include "follow/keep_out_wide.h"
#include "follow/write_wide.h"

void MN_WIDE(mn_place_batch)(const mn_placing *placing, uint32_t batch, bool shown,
                             const mn_solids *solids, void *scratch) {
    const mn_guides *guides = placing->guides;
    const mn_followers *followers = placing->followers;
    uint32_t first = guides->batches[batch].first_segment,
             count = guides->batches[batch].segment_count;
    footing skin =
        footing_of(guides->anchors, batch, placing->vertices, guides->batches[batch].root);
    wv *points = scratch, *sway = points + count + 1, x = wv_zero();
    for (uint32_t i = 0; i < count; i++) {
        wq q = orientation_at(&guides->segments[first + i], placing->share);
        points[i + 1] = x = wv_step(x, wq_z_axis(q), guides->links[first + i].length);
    }
    // The shape trails the clock, and a skin does not wait for it.
    placed now = {skin.root, points + 1, count, least_height * placing->metre,
                  .segments = guides->segments + first};
    for (uint32_t k = 0; k < solids->count; k++)
        if (solids->all[k].deforms)
            keep_out(&now, &solids->all[k]);

    points[0] = wv_affine_point(&placing->map, skin.root);
    for (uint32_t i = 0; i < count; i++) {
        x = points[i + 1];
        points[i + 1] = wv_add(points[0], wv_affine_vector(&placing->map, x));
        if (followers->sway)
            sway[i] = wv_sub(x, wmat_apply(skin.turn, followers->guide_shapes[first + i]));
    }
    if (shown) {
        uint32_t firsts[LANES], counts[LANES];
        for (int lane = 0; lane < LANES; lane++) {
            const uint32_t *offsets = placing->offsets + guides->batches[batch].strand[lane];
            firsts[lane] = offsets[0];
            counts[lane] = offsets[1] - offsets[0];
        }
        write_strands(placing, firsts, counts, points);
    }
    if (followers->sway) {
        float *to[LANES];
        for (uint32_t lane = 0; lane < LANES; lane++)
            to[lane] = (float *)&followers->sway[followers->leaders[batch * LANES + lane].first];
        unzip(to, sway, count);
    }
}
