// Reading a hair back for a host that places the strands itself: as bones, or for the GPU.
#include "sim/read.h"

#include "groom/strands.h"

static affine shifted(affine map, vec3 by) {
    return (affine){map.x, map.y, map.z, v3_add(map.origin, by)};
}

// A guide that follows others points as the sway table has it, and keeps only so much of its `own`
// twist.
static wq following(const mane_hair *hair, const mn_placing *placing, uint32_t b, uint32_t i,
                    float own, const wq *root_turn, const wq *parent) {
    const mn_batch *batch = &hair->guides.batches[b];
    wq q = wq_mul(*parent, hair->guides.links[batch->first_segment + i].rest);
    if (own > 0) {
        wq simulated = placed_orientation(placing, batch, i, *parent);
        wf share =
            wf_select(wf_less(wq_dot(q, simulated), wf_zero()), wf_splat(-own), wf_splat(own));
        q = wq_scale(q, wf_splat(1 - own));
        q = (wq){wv_step(q.v, simulated.v, share), wf_step(q.w, simulated.w, share)};
    }
    q = wq_unit(q);
    return mn_swayed_orientation(&hair->followers, batch, b, i, root_turn, &q);
}

static void write_bones(const mane_hair *hair, const mn_placing *placing, uint32_t b,
                        mane_affine *bones) {
    const mn_guides *guides = &hair->guides;
    const mn_batch *batch = &guides->batches[b];
    footing skin = mn_footing_of(guides->anchors, b, placing->vertices, &batch->root);
    wv x = wv_sub(skin.root, slip_of(guides->anchors ? &guides->anchors[b] : NULL, skin.root));
    float own = f_smooth(hair->state.presence[batch->tier]);
    const uint32_t *trimmed = guides->trim.first_joints;
    wq root_turn = own < 1 ? mn_footing_turn(&skin) : batch->root_turn, q = root_turn;
    for (uint32_t i = 0; i < batch->segment_count; i++) {
        q = own < 1 ? following(hair, placing, b, i, own, &root_turn, &q)
                    : wq_unit(placed_orientation(placing, batch, i, q));
        wq turned =
            placing->frozen && own == 1 ? wq_mul(wq_over(mn_footing_turn(&skin), root_turn), q) : q;
        for (uint32_t lane = 0; lane < batch->lane_count; lane++) {
            size_t at =
                (size_t)i + (trimmed ? trimmed[batch->guide[lane]] : batch->first_joint[lane]);
            affine bone = affine_from(v3_splat(1), wq_lane(&turned, lane), wv_lane(&x, lane));
            if (i < mn_segment_count(mane_hair_strands(hair), batch->strand[lane]))
                bones[at] = shifted(affine_mul(&placing->map, &bone), placing->shift);
        }
        x = wv_step(x, wq_z_axis(turned), guides->links[batch->first_segment + i].length);
    }
}

mane_status mane_hair_read_bones(mane_hair *hair, const mane_pose *pose, mane_affine *bones,
                                 size_t capacity, mane_error *error) {
    mn_placing placing;
    MN_TRY(mn_begin_reading(hair, pose, &placing, error));
    MN_REQUIRE(bones, error);
    const uint32_t *trimmed = hair->guides.trim.first_joints;
    MN_TRY(mn_check_capacity("bones",
                             trimmed ? trimmed[hair->guides.count] : hair->guides.joint_count,
                             capacity, error));
    bool follows = mn_guides_follow(hair);
    if (follows) {
        placing.bare = true;
        mn_take_turn(hair->body->world);
        mn_place(hair, &placing);
    }
    for (uint32_t b = 0; b < hair->guides.batch_count; b++)
        write_bones(hair, &placing, b, bones);
    if (follows)
        mn_end_turn(hair->body->world);
    return MANE_OK;
}

uint32_t mane_hair_revision(const mane_hair *hair) { return hair ? hair->revision : 0; }

mane_status mane_hair_read_spans(mane_hair *hair, mane_span *spans, size_t capacity,
                                 mane_error *error) {
    MN_TRY(mn_hair_check(hair, error));
    MN_REQUIRE(spans, error);
    const mane_strands *whole = mane_groom_strands(hair->groom);
    const float *reaches = hair->guides.trim.reaches;
    MN_TRY(mn_check_capacity("strands", whole->count, capacity, error));
    for (uint32_t i = 0; i < whole->count; i++) {
        uint32_t segments = mn_segment_count(whole, i);
        spans[i] = (mane_span){reaches ? reaches[i] : (float)segments, segments,
                               mn_strand_length(whole, i)};
    }
    return MANE_OK;
}

mane_status mane_hair_read_leads(mane_hair *hair, mane_lead *leads, size_t capacity,
                                 mane_error *error) {
    mn_placing placing;
    MN_TRY(mn_begin_reading(hair, NULL, &placing, error));
    MN_REQUIRE(leads, error);
    MN_TRY(mn_check_capacity("strands", mane_hair_strands(hair)->count, capacity, error));
    for (uint32_t f = 0; f < hair->followers.packet_count; f++) {
        const mn_packet *packet = &hair->followers.packets[f];
        for (uint32_t lane = 0; lane < packet->lane_count; lane++) {
            mane_lead lead = {0};
            for (uint32_t leader = 0, used = 0; leader < packet->leader_count; leader++)
                if (packet->weights[leader].lane[lane] > 0) {
                    lead.guides[used] = packet->leaders[leader].guide;
                    lead.weights[used++] = packet->weights[leader].lane[lane];
                }
            leads[packet->strand[lane]] = lead;
        }
    }
    for (uint32_t i = 0; i < hair->guides.count; i++)
        leads[hair->guides.strands[i]] = (mane_lead){{i}, {1}};
    return MANE_OK;
}

static void copy_sway(const mane_hair *hair, const mn_placing *placing, uint32_t b, vec3 *sway) {
    const mn_batch *batch = &hair->guides.batches[b];
    const mane_strands *groomed = mane_groom_strands(hair->groom);
    const mn_followers *followers = placing->followers;
    if (followers->sway) {
        for (uint32_t lane = 0; lane < batch->lane_count; lane++) {
            mn_leader own = followers->leaders[b * LANES + lane];
            vec3 *to = sway + batch->first_joint[lane] + batch->guide[lane];
            *to = v3(0, 0, 0);
            memcpy(to + 1, followers->sway + own.first, own.count * sizeof *to);
        }
        return;
    }
    wmat turn = mn_footing_of(hair->guides.anchors, b, placing->vertices, &batch->root).turn;
    wv *now = hair->body->world->workers[0].scratch;
    mn_guide_points(hair, placing, b, now);
    for (uint32_t lane = 0; lane < batch->lane_count; lane++) {
        const vec3 *points = groomed->points + groomed->offsets[batch->strand[lane]];
        affine rest = {wv_lane(&turn.x, lane), wv_lane(&turn.y, lane), wv_lane(&turn.z, lane),
                       wv_lane(now, lane)};
        size_t first = (size_t)batch->first_joint[lane] + batch->guide[lane];
        for (uint32_t i = 0; i <= mn_segment_count(groomed, batch->strand[lane]); i++)
            sway[first + i] =
                v3_sub(wv_lane(&now[i], lane), affine_point(&rest, v3_sub(points[i], points[0])));
    }
}

mane_status mane_hair_read_sway(mane_hair *hair, const mane_pose *pose, mane_affine *map,
                                mane_vec3 *sway, size_t capacity, mane_error *error) {
    mn_placing placing;
    MN_TRY(mn_begin_reading(hair, pose, &placing, error));
    MN_REQUIRE(map, error);
    MN_REQUIRE(sway, error);
    MN_TRY(mn_check_capacity("points of guides",
                             (size_t)hair->guides.joint_count + hair->guides.count, capacity,
                             error));
    placing.reaches = NULL; // the guides go out whole
    mn_take_turn(hair->body->world);
    if (placing.followers->sway)
        mn_place(hair, &placing);
    for (uint32_t b = 0; b < hair->guides.batch_count; b++)
        copy_sway(hair, &placing, b, sway);
    mn_end_turn(hair->body->world);
    *map = shifted(placing.map, placing.shift);
    return MANE_OK;
}

void mn_read_moved_roots(const mane_hair *hair, const vec3 *vertices, const bool *moved,
                         const bool *wanted, mane_root *roots) {
    mn_write_roots_fn *write = MN_WIDE_PICK(mn_write_roots, hair->body->world->def.simd);
    const mn_guides *guides = &hair->guides;
    for (uint32_t i = 0; i < guides->batch_count + hair->followers.packet_count; i++) {
        uint32_t packet = i - guides->batch_count;
        bool batched = i < guides->batch_count, has_moved = false, is_wanted = false;
        const mn_anchor *anchor = batched ? &guides->anchors[i] : &hair->followers.anchors[packet];
        for (uint32_t corner = 0; corner < 3; corner++)
            for (uint32_t lane = 0; lane < LANES; lane++)
                has_moved |= moved[(uint32_t)anchor->corners[corner].lane[lane] / sizeof(vec3)];
        const uint32_t *strands =
            batched ? guides->batches[i].strand : hair->followers.packets[packet].strand;
        for (uint32_t lane = 0; has_moved && lane < LANES; lane++)
            is_wanted |= wanted[strands[lane]];
        if (is_wanted)
            write(vertices, anchor, &anchor->home, strands, roots);
    }
}

void mn_read_roots(const mane_hair *hair, const mn_placing *placing, mane_root *roots) {
    mn_order order = mn_order_of(&hair->guides, &hair->followers);
    mn_write_roots_fn *write = MN_WIDE_PICK(mn_write_roots, hair->body->world->def.simd);
    uint32_t wanted = placing->drawn ? placing->drawn : mane_hair_strands(hair)->count;
    for (uint32_t place = 0, count = 0; count < wanted; place++) {
        mn_group group = mn_group_at(&order, place);
        bool batched = place < order.counts[0];
        const mn_anchor *anchors = batched ? hair->guides.anchors : hair->followers.anchors;
        write(placing->vertices, anchors ? anchors + group.index : NULL,
              batched ? &hair->guides.batches[group.index].root
                      : &hair->followers.packets[group.index].root,
              group.strands, roots);
        count += group.count;
    }
}

mane_status mane_hair_read_roots(mane_hair *hair, mane_root *roots, size_t capacity,
                                 mane_error *error) {
    mn_placing placing;
    MN_TRY(mn_begin_reading(hair, NULL, &placing, error));
    MN_REQUIRE(roots, error);
    MN_TRY(mn_check_capacity("strands", mane_hair_strands(hair)->count, capacity, error));
    mn_read_roots(hair, &placing, roots);
    return MANE_OK;
}
