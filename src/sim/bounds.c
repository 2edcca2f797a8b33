// A box round a hair, from its groomed shape and the guides that are simulated.
#include "sim/read.h"

#include "groom/strands.h"

const mn_groomed_extent *mn_hair_extent(mane_hair *hair) {
    mn_groomed_extent *extent = &hair->extent;
    if (extent->revision == hair->revision + 1)
        return extent;
    const mane_strands *strands = mane_hair_strands(hair), *whole = mane_groom_strands(hair->groom);
    *extent = (mn_groomed_extent){box_empty(), .revision = hair->revision + 1};
    for (int slice = 0; slice < MN_SLICES; slice++)
        extent->slices[slice] = box_empty();
    for (uint32_t i = 0; i < strands->count; i++) {
        uint32_t count = u_max(mn_segment_count(whole, i), 1);
        for (uint32_t k = 0; k <= mn_segment_count(strands, i); k++) {
            box *slice = &extent->slices[k ? (k * MN_SLICES - 1) / count : 0];
            *slice = box_with(*slice, strands->points[strands->offsets[i] + k]);
        }
        extent->longest = f_max(extent->longest, mn_strand_length(strands, i));
    }
    for (int slice = 0; slice < MN_SLICES; slice++)
        extent->all = box_union(extent->all, extent->slices[slice]);
    return extent;
}

box mn_hair_bounds(mane_hair *hair, const mn_placing *placing) {
    const mn_groomed_extent *extent = mn_hair_extent(hair);
    mane_world *world = hair->body->world;
    mn_measure_batch_fn *measure = MN_WIDE_PICK(mn_measure_batch, world->def.simd);
    box bounds = box_empty(), sway[MN_SLICES] = {0};
    for (uint32_t b = 0, count = mn_active_batches(hair); b < count; b++)
        measure(placing, b, &bounds, sway, MN_SLICES, world->workers->scratch);
    for (int i = 0; placing->followers->sway && i < MN_SLICES; i++)
        if (!box_is_empty(extent->slices[i]))
            bounds = box_union(bounds, (box){v3_step(extent->slices[i].low, sway[i].low, 1.5f),
                                             v3_step(extent->slices[i].high, sway[i].high, 1.5f)});
    bounds = box_mapped(box_padded(bounds, 0.1f * extent->longest), &placing->map);
    return (box){v3_add(bounds.low, placing->shift), v3_add(bounds.high, placing->shift)};
}

mane_status mane_hair_read_bounds(mane_hair *hair, const mane_pose *pose, mane_vec3 *low,
                                  mane_vec3 *high, mane_error *error) {
    mn_placing placing;
    MN_TRY(mn_begin_reading(hair, pose, &placing, error));
    MN_REQUIRE(low, error);
    MN_REQUIRE(high, error);
    mn_take_turn(hair->body->world);
    box bounds = mn_hair_bounds(hair, &placing);
    mn_end_turn(hair->body->world);
    *low = bounds.low;
    *high = bounds.high;
    return MANE_OK;
}
