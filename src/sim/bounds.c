// A box round a hair, from its groomed shape and the guides that are simulated. A follower is its
// groomed shape plus a mean of their sway, and so lies in the sum of the two boxes. That is taken a
// slice at a time along the strands, since the roots do not sway as the tips do.
#include "sim/read.h"

#include "groom/strands.h"

// Room for obstacles to push strands about, as a share of the longest.
static const float pushed = 0.05f;
// And for short hair to turn with a skin in ways that no guide does, m.
static const float turned = 0.05f;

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
        extent->longest_whole = f_max(extent->longest_whole, mn_strand_length(whole, i));
    }
    for (int slice = 0; slice < MN_SLICES; slice++)
        extent->all = box_union(extent->all, extent->slices[slice]);
    return extent;
}

static box box_sum(box a, box b) { return (box){v3_add(a.low, b.low), v3_add(a.high, b.high)}; }

// How far a skin has taken the followers' roots. With bones, the few vertices under them will do.
static box root_moves(const mane_hair *hair, const mn_placing *placing) {
    const mn_skin *skin = hair->body->skin;
    box moves = box_empty();
    for (uint32_t i = 0; skin->state.by_bones && i < skin->rooted.count; i++) {
        uint32_t vertex = skin->rooted.vertices[i];
        moves = box_with(moves, v3_sub(placing->vertices[vertex], skin->rest.positions[vertex]));
    }
    for (uint32_t i = 0; !skin->state.by_bones && i < hair->followers.packet_count; i++) {
        const wv *home = &hair->followers.packets[i].root;
        wv moved =
            wv_sub(mn_footing_of(hair->followers.anchors, i, placing->vertices, home).root, *home);
        moves = box_union(moves, wv_bounds(moved, moved));
    }
    return moves;
}

box mn_hair_bounds(mane_hair *hair, const mn_placing *placing) {
    const mn_groomed_extent *extent = mn_hair_extent(hair);
    mane_world *world = hair->body->world;
    mn_measure_swing_fn *measure = MN_WIDE_PICK(mn_measure_swing, world->def.simd);
    mn_swing swing = {extent->longest_whole, mn_guides_follow(hair) ? 2.25f : 1.5f,
                      .joints = box_empty()};
    // Guides that are cut are walked whole, so that their own joints will not do.
    mn_placing guides = *placing;
    guides.followers = hair->salon ? &hair->followers : placing->followers;
    for (uint32_t b = 0, count = mn_active_batches(hair); b < count; b++)
        measure(&guides, b, &swing, world->workers->scratch);
    box bounds = swing.joints;
    if (guides.followers->sway) {
        bounds = box_empty();
        if (hair->body->skin)
            swing.moves = box_union(swing.moves, root_moves(hair, placing));
        mn_placing rods = *placing;
        rods.guides = &hair->rods.guides;
        rods.followers = &(mn_followers){0};
        swing.leverage = 1;
        for (uint32_t b = 0; b < rods.guides->batch_count; b++)
            measure(&rods, b, &swing, world->workers->scratch);
        for (int i = 0; i < MN_SLICES; i++)
            if (!box_is_empty(extent->slices[i]))
                bounds = box_union(bounds,
                                   box_sum(box_sum(extent->slices[i], swing.moves), swing.sway[i]));
    }
    bool turns = hair->guides.anchors && hair->guides.anchors->turns;
    return box_padded(bounds, pushed * extent->longest +
                                  (turns ? f_min(extent->longest, turned * placing->metre) : 0));
}

box mn_mapped_bounds(box bounds, const mn_placing *placing) {
    bounds = box_mapped(bounds, &placing->map);
    bounds = box_padded(bounds, 1e-5f * (v3_length(bounds.low) + v3_length(bounds.high)));
    return (box){v3_add(bounds.low, placing->shift), v3_add(bounds.high, placing->shift)};
}

mane_status mane_hair_read_bounds(mane_hair *hair, const mane_pose *pose, mane_vec3 *low,
                                  mane_vec3 *high, mane_error *error) {
    mn_placing placing;
    MN_TRY(mn_begin_reading(hair, pose, &placing, error));
    MN_REQUIRE(low, error);
    MN_REQUIRE(high, error);
    mn_take_turn(hair->body->world);
    box bounds = mn_mapped_bounds(mn_hair_bounds(hair, &placing), &placing);
    hair->fenced = true;
    mn_end_turn(hair->body->world);
    *low = bounds.low;
    *high = bounds.high;
    return MANE_OK;
}
