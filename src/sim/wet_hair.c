// Wetting a hair by decree, and setting how it takes to water.
#include "sim/read.h"
#include "sim/water.h"

#include "base/ranges.h"
#include "groom/strands.h"

#include <string.h>

MN_DEFINE_DEFAULT(mane_wetting, mane_default_wetting, MN_DEFAULTS(MN_WETTING_FIELDS))
MN_DEFINE_CHECK(check_wetting, mane_wetting, MN_WETTING_FIELDS, "")
MN_DEFINE_DEFAULT(mane_soak, mane_default_soak, MN_DEFAULTS(MN_SOAK_FIELDS))
MN_DEFINE_CHECK(check_soak, mane_soak, MN_SOAK_FIELDS, "the soak's ")

mane_status mn_admit_wet(mane_hair *hair, mane_error *error) {
    if (hair->wet)
        return MANE_OK;
    mane_world *world = hair->body->world;
    const mane_strands *strands = mane_groom_strands(hair->groom);
    uint64_t segments = (uint64_t)hair->guides.segment_count * LANES;
    if (segments > MANE_MAX_WET_SEGMENTS)
        return MN_FAIL(error, MANE_ERROR_LIMIT,
                       "a hair has %llu simulated segments, and with water may have %d",
                       (unsigned long long)segments, MANE_MAX_WET_SEGMENTS);
    uint32_t most = mn_hair_most_segments(hair);
    hair->wet = mn_wet_create(&hair->guides, mn_groomed_bounds(hair),
                              1 / hair->body->root_frame->goal.scale, &world->def.allocator);
    if (hair->wet &&
        mn_clumps_create(&hair->clumps, &hair->guides, &hair->followers, strands,
                         &world->def.allocator) &&
        mn_world_reserve(world, solving_scratch(most) + 2 * wet_scratch(most), 0))
        return MANE_OK;
    mn_release_wet(hair);
    return MN_OUT_OF_MEMORY(error);
}

void mn_release_wet(mane_hair *hair) {
    mane_world *world = hair->body->world;
    if (hair->wet)
        world->water.drops.state.drained += mn_wet_held(hair->wet);
    mn_wet_destroy(hair->wet, &world->def.allocator);
    mn_clumps_release(&hair->clumps, &world->def.allocator);
    hair->wet = NULL;
}

mane_status mane_hair_set_wetting(mane_hair *hair, const mane_wetting *given, mane_error *error) {
    MN_TRY(mn_hair_check(hair, error));
    mane_wetting wetting = mane_default_wetting();
    MN_TRY(mn_take_def(&wetting, given, "wetting", error));
    MN_TRY(check_wetting(&wetting, error));
    hair->state.wetting = wetting;
    return MANE_OK;
}

bool mane_hair_is_wet(const mane_hair *hair) { return hair && hair->state.wet; }

void mn_pour(mane_hair *hair, uint32_t segment, uint32_t lane, float wetness, float share) {
    mn_drop_state *books = &hair->body->world->water.drops.state;
    float *water = &hair->wet->segments[segment].water.lane[lane], before = *water;
    float full = mn_hair_capacity(hair) * hair->guides.links[segment].length.lane[lane];
    *water = share < 1 ? f_lerp(before, wetness * full, share) : wetness * full;
    *(*water > before ? &books->emitted : &books->drained) += fabs((double)*water - before);
    hair->state.wet |= *water > 0;
    hair->body->state.stirred |= *water != before;
}

// `point` is from the region's centre.
static float share_in(const mane_soak *soak, vec3 point) {
    float depth = soak->radius - v3_length(point);
    if (v3_length(soak->normal) > 0)
        depth = f_min(depth, v3_dot(point, v3_unit(soak->normal)));
    return f_clamp(depth / f_max(soak->feather, 1e-12f), 0, 1);
}

mane_status mane_hair_soak(mane_hair *hair, const mane_soak *given, mane_error *error) {
    MN_TRY(mn_hair_check(hair, error));
    mane_soak soak = mane_default_soak();
    MN_TRY(mn_take_def(&soak, given, "soak", error));
    MN_TRY(check_soak(&soak, error));
    MN_TRY(mn_check_place("the soak's center", soak.center, error));
    MN_TRY(mn_check_vector("the soak's normal", soak.normal, 1e9, error));
    MN_TRY(mn_admit_water(hair->body->world, 0, error));

    mn_placing placing = mn_placing_about(hair, soak.center);
    mn_place(hair, &placing);
    wv *points = hair->body->world->workers[0].scratch;
    for (uint32_t b = 0; b < hair->guides.batch_count; b++) {
        const mn_batch *batch = &hair->guides.batches[b];
        mn_guide_points(hair, &placing, b, points);
        for (uint32_t i = 0; i < batch->segment_count; i++)
            for (uint32_t lane = 0; lane < batch->lane_count; lane++) {
                vec3 middle =
                    v3_lerp(wv_lane(&points[i], lane), wv_lane(&points[i + 1], lane), 0.5f);
                mn_pour(hair, batch->first_segment + i, lane, soak.wetness,
                        share_in(&soak, v3_add(affine_point(&placing.map, middle), placing.shift)));
            }
    }
    return MANE_OK;
}

static float float_at(const void *floats, size_t stride, size_t index) {
    float value;
    memcpy(&value, (const char *)floats + index * stride, sizeof value);
    return value;
}

mane_status mane_hair_set_wetness(mane_hair *hair, const void *wetness, size_t stride, size_t count,
                                  mane_error *error) {
    MN_TRY(mn_hair_check(hair, error));
    MN_REQUIRE(wetness, error);
    MN_TRY(mn_check_range("stride", (double)stride, sizeof(float), 1e6, error));
    const mane_strands *strands = mane_hair_strands(hair);
    if (count != mn_point_count(strands))
        return MN_FAIL(error, MANE_ERROR_ARGUMENT, "there are %zu wetnesses for %u points", count,
                       mn_point_count(strands));
    for (size_t i = 0; i < count; i++)
        MN_TRY(mn_check_range("a wetness", float_at(wetness, stride, i), 0, 1, error));
    MN_TRY(mn_admit_water(hair->body->world, 0, error));
    for (uint32_t b = 0; b < hair->guides.batch_count; b++) {
        const mn_batch *batch = &hair->guides.batches[b];
        for (uint32_t lane = 0; lane < batch->lane_count; lane++) {
            size_t first = strands->offsets[batch->strand[lane]];
            for (uint32_t i = 0; i < mn_segment_count(strands, batch->strand[lane]); i++)
                mn_pour(hair, batch->first_segment + i, lane,
                        (float_at(wetness, stride, first + i) +
                         float_at(wetness, stride, first + i + 1)) /
                            2,
                        1);
        }
    }
    return MANE_OK;
}
