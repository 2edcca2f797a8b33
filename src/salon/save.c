// Writing a salon as a .mane file. docs/formats.md has the layout, and load.c reads it.
#include "formats/mane.h"
#include "salon/accessories.h"
#include "salon/lock_paint.h"
#include "sim/direction.h"

static void put_quat(mn_sink *sink, quat q) {
    mn_put_vec3(sink, q_vector(q));
    mn_put_f32(sink, q.w);
}

static void put_u64(mn_sink *sink, uint64_t value) {
    mn_put_u32(sink, (uint32_t)value);
    mn_put_u32(sink, (uint32_t)(value >> 32));
}

static void put_posed(const void *context, mn_sink *sink) {
    const mane_salon *salon = context;
    mane_strands posed = salon->shown->strands;
    posed.points = salon->posed;
    mn_put_strands(&posed, sink);
}

static void put_settings(const void *context, mn_sink *sink) {
    const mane_salon *salon = context;
    const mane_hair_def *hair = &salon->hair->def;
    const mane_material *m = &hair->material;
    const mane_wetting *w = &salon->hair->state.wetting;
    const mane_salon_def *def = &salon->def;
    const float numbers[] = {m->diameter,
                             m->density,
                             m->youngs_modulus,
                             m->shear_modulus,
                             m->friction,
                             hair->hold,
                             hair->volume,
                             hair->travel,
                             salon->hair->gravity.x,
                             salon->hair->gravity.y,
                             salon->hair->gravity.z,
                             w->capacity,
                             w->cohesion,
                             w->cohesion_radius,
                             w->diffusion,
                             w->closing,
                             w->cling,
                             w->softening,
                             w->loosening,
                             w->drying_time,
                             def->max_length,
                             def->spacing,
                             def->gel,
                             def->least_angle,
                             def->plane.x,
                             def->plane.y,
                             def->plane.z,
                             def->lock_width,
                             def->slot_spacing};
    const uint32_t counts[] = {hair->pinned,     def->pivot,           def->paint_length,
                               def->paint_width, def->clipping_points, def->fixed_slot_count};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
        mn_put_f32(sink, numbers[i]);
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++)
        mn_put_u32(sink, counts[i]);
    uint64_t floor;
    memcpy(&floor, &def->floor, sizeof floor);
    put_u64(sink, floor);
    for (uint32_t i = 0; i < def->fixed_slot_count; i++)
        mn_put_vec3(sink, def->fixed_slots[i]);
}

static void put_whole(const void *context, mn_sink *sink) {
    const mane_salon *salon = context;
    mn_put_strands(&salon->whole->strands, sink);
    for (uint32_t i = 0; i < salon->whole->strands.count; i++) {
        mn_put_f32(sink, salon->reaches[i]);
        const mn_batch *batches = salon->hair->guides.batches;
        mn_put_u32(sink, is_guide(salon, i) ? 1 + batches[salon->strand_lanes[i] / LANES].tier : 0);
        for (int k = 0; k < MOST_LEADERS; k++) {
            mn_put_u32(sink, salon->kinship.leads[i].ids[k]);
            mn_put_f32(sink, salon->kinship.leads[i].weights[k]);
        }
    }
}

static void put_guide(const mane_salon *salon, const mn_placing *placing, uint32_t strand,
                      mn_sink *sink) {
    const mane_hair *hair = salon->hair;
    uint32_t lane = salon->strand_lanes[strand] % LANES;
    mn_styling own = mn_styling_of(salon, salon->strand_lanes[strand] / LANES);
    put_quat(sink, wq_lane(&own.batch->root_turn, lane));
    mn_put_f32(sink, own.style->gel.lane[lane]);
    mn_put_u32(sink, (uint32_t)own.style->tied.lane[lane]);
    mn_put_u32(sink, (uint32_t)own.style->band.lane[lane]);
    wq parent = own.batch->root_turn;
    for (uint32_t i = 0; i < mn_segment_count(&salon->whole->strands, strand); i++) {
        wq q = placed_orientation(placing, own.batch, i, parent);
        const mn_wet_segment *wet =
            hair->state.wet ? &hair->wet->segments[own.batch->first_segment + i] : NULL;
        put_quat(sink, wq_lane(&q, lane));
        put_quat(sink, wq_lane(&own.styled[i].set, lane));
        mn_put_f32(sink, wet ? wet->water.lane[lane] : 0);
        mn_put_f32(sink, wet ? wet->film.lane[lane] : 0);
        parent = wq_unit(q);
    }
}

static void put_guides(const void *context, mn_sink *sink) {
    const mane_salon *salon = context;
    mn_placing placing = mn_placing_in_frame(salon->hair, NULL);
    mn_put_f32(sink, mn_hair_capacity(salon->hair));
    for (uint32_t g = 0; g < salon->hair->guides.count; g++)
        put_guide(salon, &placing, salon->hair->guides.strands[g], sink);
}

static void put_accessories(const void *context, mn_sink *sink) {
    const mane_salon *salon = context;
    for (uint32_t i = 0; i < MANE_MAX_ACCESSORIES; i++) {
        const mn_accessory *worn = &salon->accessories->worn[i];
        const uint32_t words[] = {i + 1, worn->mount, worn->kind, worn->index, worn->joint};
        if (!worn->mount)
            continue;
        for (size_t k = 0; k < sizeof words / sizeof *words; k++)
            mn_put_u32(sink, words[k]);
        mn_put_vec3(sink, worn->place);
        mn_put_vec3(sink, worn->direction);
        mn_put_f32(sink, worn->radius);
    }
}

static void put_grip(const void *context, mn_sink *sink) {
    const mane_salon *salon = context;
    mn_put_f32(sink, salon->hair->def.grip);
    mn_put_f32(sink, salon->hair->def.toss);
}

static void put_direction(const void *context, mn_sink *sink) {
    mn_put_direction(&((const mane_salon *)context)->hair->def, sink);
}

static void put_detail(const void *context, mn_sink *sink) {
    const mane_salon *salon = context;
    const mn_guides *guides = &salon->hair->guides;
    const mn_followers *followers = &salon->hair->followers;
    mn_put_u32(sink, salon->hair->def.detail_levels);
    for (uint32_t g = 0; g < guides->count; g++) {
        uint32_t slot = salon->strand_lanes[guides->strands[g]];
        for (int k = 0; guides->batches[slot / LANES].tier && k < MOST_LEADERS; k++) {
            mn_put_u32(sink, followers->leaders[followers->leads[slot].ids[k]].guide);
            mn_put_f32(sink, followers->leads[slot].weights[k]);
        }
    }
}

static void put_lock_paint(const void *context, mn_sink *sink) {
    const mane_salon *salon = context;
    const mane_lock_paint *paint = &salon->lock_paint->view;
    mn_put_f32(sink, paint->span);
    mn_put_bytes(sink, paint->texels,
                 sizeof *paint->texels * salon->whole->strands.count * paint->length *
                     paint->width);
}

mane_status mane_salon_save(mane_salon *salon, const mane_writer *writer, mane_error *error) {
    MN_TRY(mn_salon_check(salon, error));
    MN_REQUIRE(writer, error);
    MN_REQUIRE(writer->write, error);
    mn_pose_idle_guides(salon->hair);
    mn_placing in_body = mn_placing_in_frame(salon->hair, salon->posed);
    in_body.map = mn_placing_through(salon->hair, mane_default_pose()).map;
    mn_place(salon->hair, &in_body);
    mn_part parts[9] = {{"STRD", put_posed},     {"SETS", put_settings},    {"WHOL", put_whole},
                        {"GUID", put_guides},    {"WORN", put_accessories}, {"GRIP", put_grip},
                        {"DRCT", put_direction}, {"DETL", put_detail}};
    size_t count = 8;
    if (salon->lock_paint)
        parts[count++] = (mn_part){"LOCK", put_lock_paint};
    mn_sink sink = {.writer = *writer};
    mn_put_mane(parts, count, salon, &sink);
    return mn_sink_close(&sink, error);
}
