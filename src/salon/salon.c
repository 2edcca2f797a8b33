// A salon's life, its strokes, and what every tool starts with.
#include "salon/salon.h"

#include "sim/water.h"

#include <string.h>

static void release(mane_salon *salon) {
    mn_lock_paint_release(salon);
    mn_accessories_release(salon);
    mn_clippings_release(salon);
    mn_journal_release(&salon->journal);
    mane_groom_destroy(salon->shown);
    const void *arrays[] = {salon->def.fixed_slots, salon->kinship.tiers,
                            salon->kinship.leads,   salon->reaches,
                            salon->styled,          salon->styled_batches,
                            salon->shape_marks,     salon->paint_marks,
                            salon->style_marks,     salon->pose_marks,
                            salon->shown_reaches,   salon->lengths,
                            salon->firmness,        salon->rods,
                            salon->needs,           salon->strand_lanes,
                            salon->old_offsets,     salon->work_items,
                            salon->posed,           salon->filled,
                            salon->first_joints,    salon};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++)
        mn_release(&salon->hair->body->world->def.allocator, arrays[i]);
}

static void step(mane_salon *salon, double seconds) {
    mn_match_detail(salon);
    mn_step_clippings(salon, seconds);
}

static const mn_editor editor = {release, step, mn_salon_relink, mn_visit_salon};

static void *new_array(const mane_salon *salon, size_t count, size_t size, bool *complete) {
    void *array = *complete ? mn_allocate(salon->allocator, count, size) : NULL;
    *complete = array;
    return array;
}

static bool allocate_arrays(mane_salon *salon) {
    const mane_hair *hair = salon->hair;
    const mane_strands *whole = &salon->whole->strands;
    size_t strands = whole->count, batches = hair->guides.batch_count,
           segments = hair->guides.segment_count;
    bool complete = true;
#define ALLOCATE(member, count)                                                                    \
    salon->member = new_array(salon, count, sizeof *salon->member, &complete)
    ALLOCATE(reaches, strands);
    ALLOCATE(styled, segments);
    ALLOCATE(styled_batches, batches);
    ALLOCATE(shape_marks, strands);
    ALLOCATE(paint_marks, strands);
    ALLOCATE(style_marks, batches);
    ALLOCATE(pose_marks, batches);
    ALLOCATE(shown_reaches, strands);
    ALLOCATE(lengths, segments);
    ALLOCATE(firmness, batches);
    ALLOCATE(first_joints, hair->guides.count + (size_t)1);
    ALLOCATE(rods, batches);
    ALLOCATE(needs, batches);
    ALLOCATE(old_offsets, strands + 1);
    ALLOCATE(strand_lanes, strands);
    ALLOCATE(work_items, batches + hair->followers.packet_count);
    ALLOCATE(posed, mn_point_count(whole));
    ALLOCATE(filled, strands);
#undef ALLOCATE
    if (complete && whole->root_uvs)
        memcpy(salon->shown->root_uvs, whole->root_uvs, strands * sizeof *whole->root_uvs);
    return complete;
}

static void attach_to_hair(mane_salon *salon, const float *reaches) {
    mane_hair *hair = salon->hair;
    mn_guides *guides = &hair->guides;
    for (uint32_t f = 0; f < hair->followers.packet_count; f++)
        for (uint32_t lane = 0; lane < hair->followers.packets[f].lane_count; lane++)
            salon->strand_lanes[hair->followers.packets[f].strand[lane]] =
                (guides->batch_count + f) * LANES + lane;
    // A guide of a later tier is in a packet too, and is known by its batch.
    for (uint32_t b = 0; b < guides->batch_count; b++) {
        for (uint32_t lane = 0; lane < guides->batches[b].lane_count; lane++)
            salon->strand_lanes[guides->batches[b].strand[lane]] = b * LANES + lane;
        salon->styled_batches[b].gel = wf_splat(salon->def.gel);
    }
    for (uint32_t i = 0; i < guides->segment_count; i++)
        salon->styled[i].set = guides->links[i].rest;
    for (uint32_t i = 0; i < salon->whole->strands.count; i++) {
        salon->reaches[i] = reaches[i];
        salon->shape_marks[i].changed = true;
    }
    salon->reach_mark.changed = true;
    guides->trim = (mn_trim){salon->shown_reaches, salon->lengths, salon->firmness,
                             salon->first_joints, salon->def.plane};
    hair->shown = &salon->shown->strands;
    mn_salon_refresh(salon);
    for (uint32_t b = 0; b < guides->batch_count; b++)
        mn_wake_batch(guides, b);
    mn_hair_start(hair);
}

mane_status mn_salon_build(mane_body *body, const mane_hair_def *hair_def,
                           const mane_salon_def *def, const float *reaches,
                           const mn_kinship *kinship, mane_salon **salon, mane_error *error) {
    const mane_world *world = body->world;
    const mane_allocator *allocator = &world->def.allocator;
    const mane_strands *whole = hair_def->strands;
    mane_salon made = {.def = *def,
                       .allocator = allocator,
                       .kinship = *kinship,
                       .journal = {allocator, def->undo_bytes, .stroke = 1}};
    made.kinship.tiers = MN_NEW(allocator, uint8_t, whole->count);
    made.kinship.leads = MN_NEW(allocator, mn_lead, whole->count);
    mane_salon *kept = MN_NEW(allocator, mane_salon, 1);
    mane_status status =
        kept && made.kinship.tiers && made.kinship.leads ? MANE_OK : MN_OUT_OF_MEMORY(error);
    if (status == MANE_OK && !kinship->likeness) {
        memcpy(made.kinship.tiers, kinship->tiers, whole->count);
        memcpy(made.kinship.leads, kinship->leads, whole->count * sizeof(mn_lead));
    }
    if (status == MANE_OK)
        status = mn_hair_create(body, hair_def, &made.kinship, &made.hair, error);
    if (!made.hair) {
        mn_release(allocator, made.kinship.tiers);
        mn_release(allocator, made.kinship.leads);
        mn_release(allocator, kept);
        return status;
    }

    made.kinship.likeness = NULL;
    made.whole = made.hair->groom;
    made.def.fixed_slots =
        mn_duplicate(allocator, def->fixed_slots, def->fixed_slot_count, sizeof(vec3));
    *kept = made;
    made.hair->salon = kept;
    made.hair->editor = &editor;
    bool built = (made.def.fixed_slots || !def->fixed_slots) &&
                 mn_groom_allocate(whole->count, mn_point_count(whole), mn_attributes_of(whole),
                                   allocator, &kept->shown, NULL) == MANE_OK &&
                 allocate_arrays(kept);
    if (built)
        attach_to_hair(kept, reaches);
    if (!built || !mn_lock_paint_create(kept) || !mn_accessories_create(kept) ||
        !mn_clippings_create(kept)) {
        mane_hair_destroy(made.hair);
        return MN_OUT_OF_MEMORY(error);
    }
    *salon = kept;
    return MANE_OK;
}

void mane_salon_destroy(mane_salon *salon) { mane_hair_destroy(mane_salon_hair(salon)); }

mane_hair *mane_salon_hair(mane_salon *salon) { return salon ? salon->hair : NULL; }

mane_salon *mane_hair_salon(mane_hair *hair) { return hair ? hair->salon : NULL; }

const mane_salon_def *mane_salon_settings(const mane_salon *salon) {
    return salon ? &salon->def : NULL;
}

mane_status mn_salon_check(const mane_salon *salon, mane_error *error) {
    MN_REQUIRE(salon, error);
    return mn_hair_check(salon->hair, error);
}

affine mn_salon_map(const mane_salon *salon, mane_dvec3 origin) {
    mn_placing placing = mn_placing_about(salon->hair, origin);
    placing.map.origin = v3_add(placing.map.origin, placing.shift);
    return placing.map;
}

mane_status mn_take_brush(mn_brush *brush, const mane_salon *salon, const mane_brush *given,
                          mane_error *error) {
    MN_TRY(mn_salon_check(salon, error));
    mn_pose_idle_guides(salon->hair);
    *brush = (mn_brush){.radius = 1e15f};
    if (!given)
        return MANE_OK;
    MN_TRY(mn_check_place("the brush's center", given->center, error));
    MN_TRY(mn_check_range("the brush's radius", given->radius, 1e-6, 1e6, error));
    MN_TRY(mn_check_vector("the brush's direction", given->through, 1e9, error));
    affine out = mn_salon_map(salon, given->center), into = affine_inverse(&out);
    *brush = (mn_brush){into.origin, v3_unit_or(affine_vector(&into, given->through), v3(0, 0, 0)),
                        .radius = given->radius / salon->hair->body->root_frame->goal.scale};
    return MANE_OK;
}

const bool *mn_salon_pose(mane_salon *salon, const mn_brush *near) {
    mn_placing placing = mn_placing_in_frame(salon->hair, salon->posed);
    placing.near = near;
    placing.filled = salon->filled;
    memset(salon->filled, !near, salon->whole->strands.count * sizeof *salon->filled);
    mn_place(salon->hair, &placing);
    return salon->filled;
}

bool mn_passes_through(const mane_salon *salon, const mn_brush *brush, uint32_t strand) {
    for (uint32_t p = salon->shown->offsets[strand]; p < salon->shown->offsets[strand + 1]; p++)
        if (brush_holds(brush, salon->posed[p]))
            return true;
    return false;
}

void mane_salon_end_stroke(mane_salon *salon) {
    if (!salon)
        return;
    mn_journal_end_stroke(&salon->journal);
    salon->held.joint = 0;
    salon->comb_lag = v3(0, 0, 0);
}

static bool replay(mane_salon *salon, bool (*turn)(mn_journal *)) {
    if (!salon)
        return false;
    mane_world_finish_step(salon->hair->body->world);
    mane_salon_end_stroke(salon);
    bool turned = turn(&salon->journal);
    if (turned)
        mn_salon_refresh(salon);
    return turned;
}

bool mane_salon_undo(mane_salon *salon) { return replay(salon, mn_journal_undo); }
bool mane_salon_redo(mane_salon *salon) { return replay(salon, mn_journal_redo); }
