// Working out again what depends on whatever a tool, or undo, has changed.
#include "salon/salon.h"

#include <string.h>

enum { STRANDS_PER_ITEM = 1024 };

mn_styling mn_styling_of(const mane_salon *salon, uint32_t b) {
    const mn_guides *guides = &salon->hair->guides;
    uint32_t first = guides->batches[b].first_segment;
    return (mn_styling){&guides->batches[b],
                        guides->links + first,
                        guides->segments + first,
                        salon->styled + first,
                        salon->lengths + first,
                        &salon->styled_batches[b],
                        guides->fastenings ? guides->fastenings + first : NULL};
}

void mn_remember_style(mane_salon *salon, uint32_t b) {
    mn_styling own = mn_styling_of(salon, b);
    mn_mark *mark = &salon->style_marks[b];
    mn_remember_also(&salon->journal, mark, own.styled,
                     own.batch->segment_capacity * sizeof *own.styled);
    mn_remember(&salon->journal, mark, &salon->styled_batches[b], sizeof *own.style);
}

mn_styling mn_begin_moving(mane_salon *salon, uint32_t b) {
    mn_styling own = mn_styling_of(salon, b);
    mn_remember_style(salon, b);
    mn_mark *mark = &salon->pose_marks[b];
    mn_remember_also(&salon->journal, mark, own.segments,
                     own.batch->segment_capacity * sizeof *own.segments);
    mn_remember(&salon->journal, mark, &own.batch->stepped, sizeof own.batch->stepped);
    mn_wake_batch(&salon->hair->guides, b);
    return own;
}

// Has a leader be simulated as far as a strand of `count` segments needs, that reaches so far.
static void lead_to(mane_salon *salon, const mn_leader *leader, float reach, uint32_t count) {
    if (leader->count != count)
        reach = f_min(reach * (float)leader->count / (float)count, (float)leader->count);
    uint32_t slot = salon->strand_lanes[salon->hair->guides.strands[leader->guide]];
    float *need = &salon->needs[slot / LANES].lane[slot % LANES];
    *need = f_max(*need, reach);
}

// Guides of the later tiers may be left to follow those before them. The last go first, so that
// each passes on what its own followers need.
static void lead_tiers(mane_salon *salon) {
    const mn_guides *guides = &salon->hair->guides;
    const mn_followers *followers = &salon->hair->followers;
    for (uint32_t b = guides->batch_count; b-- > guides->tiers[0].end_batch;)
        for (uint32_t lane = 0; lane < guides->batches[b].lane_count; lane++) {
            const mn_lead *lead = &followers->leads[b * LANES + lane];
            for (int k = 0; k < MOST_LEADERS; k++)
                if (lead->weights[k] > 0)
                    lead_to(salon, &followers->leaders[lead->ids[k]], salon->needs[b].lane[lane],
                            followers->leaders[b * LANES + lane].count);
        }
}

// A guide is simulated as far as it, or any strand that follows it, reaches.
void mn_measure_needs(mane_salon *salon) {
    const mn_guides *guides = &salon->hair->guides;
    const mn_followers *followers = &salon->hair->followers;
    for (uint32_t b = 0; b < guides->batch_count; b++)
        for (uint32_t lane = 0; lane < LANES; lane++)
            salon->needs[b].lane[lane] = salon->reaches[guides->batches[b].strand[lane]];
    for (uint32_t f = 0; f < followers->packet_count; f++) {
        const mn_packet *packet = &followers->packets[f];
        wf reach;
        for (uint32_t lane = 0; lane < LANES; lane++)
            reach.lane[lane] = salon->reaches[packet->strand[lane]];
        for (uint32_t k = 0; k < packet->leader_count; k++) {
            float most = 0;
            for (uint32_t lane = 0; lane < LANES; lane++)
                most = f_max(most, packet->weights[k].lane[lane] > 0 ? reach.lane[lane] : 0);
            lead_to(salon, &packet->leaders[k], most, packet->segment_count);
        }
    }
    if (salon->leads_tiers)
        lead_tiers(salon);
}

void mn_match_detail(mane_salon *salon) {
    if (salon->leads_tiers == mn_guides_follow(salon->hair))
        return;
    salon->leads_tiers = !salon->leads_tiers;
    mn_measure_needs(salon);
    mn_salon_refresh(salon);
    if (salon->hair->wet)
        mn_wet_unbind_lost(salon->hair->wet);
}

void mn_groomed_edges(const mane_salon *salon, uint32_t b, wv *edges) {
    const mn_batch *batch = &salon->hair->guides.batches[b];
    const mane_strands *whole = &salon->whole->strands;
    for (uint32_t lane = 0; lane < LANES; lane++)
        prefetch_shape(salon, batch->strand[lane]);
    for (uint32_t lane = 0; lane < LANES; lane++) {
        uint32_t count = mn_segment_count(whole, batch->strand[lane]);
        const vec3 *points = whole->points + whole->offsets[batch->strand[lane]];
        for (uint32_t i = 0; i < batch->segment_capacity; i++)
            wv_set_lane(&edges[i], lane,
                        i < count ? v3_sub(points[i + 1], points[i]) : v3(0, 0, 0));
    }
}

uint32_t mn_list_reshaped(mane_salon *salon) {
    uint32_t total = salon->hair->guides.batch_count + salon->hair->followers.packet_count,
             count = 0;
    memset(salon->work_items, 0, total * sizeof *salon->work_items);
    for (uint32_t i = 0; i < salon->whole->strands.count; i++)
        if (salon->shape_marks[i].changed)
            salon->work_items[salon->strand_lanes[i] / LANES] = 1;
    const mn_followers *followers = &salon->hair->followers;
    for (uint32_t f = 0; f < followers->guide_packets; f++)
        for (uint32_t lane = 0; lane < LANES; lane++)
            if (salon->shape_marks[followers->packets[f].strand[lane]].changed)
                salon->work_items[salon->hair->guides.batch_count + f] = 1;
    for (uint32_t i = 0; i < total; i++)
        if (salon->work_items[i])
            salon->work_items[count++] = i;
    return count;
}

static void reshape_guides(const mane_salon *salon, uint32_t b, wv *edges) {
    const mane_hair *hair = salon->hair;
    mn_styling own = mn_styling_of(salon, b);
    mn_groomed_edges(salon, b, edges);
    MN_WIDE_PICK(mn_rest_guides, hair->body->world->def.simd)
    (&own, edges, salon->lengths + own.batch->first_segment);
    mn_reshape_batch(&hair->followers, own.batch, &salon->whole->strands);
    salon->style_marks[b].changed = true;
    for (uint32_t lane = 0; hair->wet && lane < own.batch->lane_count; lane++)
        hair->clumps.clumps[own.batch->guide[lane]].length =
            mn_strand_length(&salon->whole->strands, own.batch->strand[lane]);
}

static void reshape(void *context, uint32_t item, uint32_t worker) {
    const mane_salon *salon = context;
    const mane_hair *hair = salon->hair;
    uint32_t work = salon->work_items[item], packet = work - hair->guides.batch_count;
    if (work < hair->guides.batch_count)
        reshape_guides(salon, work, hair->body->world->workers[worker].scratch);
    else
        mn_measure_packet(hair, packet,
                          mn_reshape_packet(&hair->followers, packet, &salon->whole->strands),
                          worker);
}

static void relink(mane_salon *salon, uint32_t b, bool resized) {
    mane_hair *hair = salon->hair;
    mane_world *world = hair->body->world;
    mn_styling own = mn_styling_of(salon, b);
    float capacity = mn_hair_capacity(hair), h = (float)world->clock.step;
    bool refits = resized && hair->state.wet;
    double held = refits ? mn_wet_loosen(hair->wet, b, capacity) : 0;
    salon->rods[b] = salon->needs[b];
    const mane_strands *whole = &salon->whole->strands;
    wv roots;
    for (uint32_t lane = 0; lane < LANES; lane++)
        wv_set_lane(&roots, lane, whole->points[whole->offsets[own.batch->strand[lane]]]);
    MN_WIDE_PICK(mn_relink, world->def.simd)
    (&own, &salon->rods[b], v3_scale(hair->gravity, h * h), hair->def.hold, &hair->guides.grip,
     &roots);
    salon->firmness[b] = wf_where(wm_not(wf_less(own.style->gel, wf_one())), wf_one());
    hair->state.conditions.held |= wf_largest(own.style->gel) > 0;
    if (refits) {
        double gained = mn_wet_refit(hair->wet, b, capacity) - held;
        *(gained > 0 ? &world->water.drops.state.emitted : &world->water.drops.state.drained) +=
            fabs(gained);
    }
}

static void show_strand(const mane_salon *salon, uint32_t strand) {
    const mane_strands *whole = &salon->whole->strands;
    mane_groom *shown = salon->shown;
    float reach = salon->reaches[strand];
    uint32_t from = whole->offsets[strand], to = shown->offsets[strand],
             count = segments_within(reach);
    mn_groom_copy_points(shown, to, whole, from, count + 1);
    if ((float)count > reach)
        mn_groom_blend_point(shown, to + count, whole, from + count - 1, from + count,
                             reach - (float)(count - 1));
}

static void show(void *context, uint32_t item, uint32_t worker) {
    (void)worker;
    const mane_salon *salon = context;
    uint32_t end = u_min((item + 1) * STRANDS_PER_ITEM, salon->whole->strands.count);
    for (uint32_t i = item * STRANDS_PER_ITEM; i < end; i++) {
        if (i + AHEAD < end &&
            (salon->filled[i + AHEAD] || salon->shape_marks[i + AHEAD].changed)) {
            prefetch_reach(salon, i + AHEAD);
            prefetch_shown(salon, salon->shown->points, i + AHEAD);
        }
        if (salon->filled[i] || salon->shape_marks[i].changed || salon->paint_marks[i].changed)
            show_strand(salon, i);
        salon->shape_marks[i].changed = salon->paint_marks[i].changed = false;
    }
}

// Moves the strands from `first` up to `end`, which have not changed, to their new place.
static void shift_shown(const mane_salon *salon, uint32_t first, uint32_t end) {
    const uint32_t *old = salon->old_offsets;
    mn_groom_copy_points(salon->shown, salon->shown->offsets[first], &salon->shown->strands,
                         old[first], old[end] - old[first]);
}

// Flags in `filled` the strands that are cut or grown, and makes room for them. Runs of the rest
// that move down go first, and then those that move up, so that none is written over.
static void count_shown(mane_salon *salon) {
    uint32_t *offsets = salon->shown->offsets, *old = salon->old_offsets,
             count = salon->whole->strands.count;
    bool *changed = salon->filled;
    memcpy(old, offsets, (count + (size_t)1) * sizeof *old);
    for (uint32_t i = 0; i < count; i++) {
        changed[i] = salon->shown_reaches[i] != salon->reaches[i] || old[i + 1] == old[i];
        salon->shown_reaches[i] = salon->reaches[i];
        offsets[i + 1] = offsets[i] + 1 + segments_within(salon->reaches[i]);
    }
    for (uint32_t first = 0, end = 0; end <= count; end++)
        if (end == count || changed[end]) {
            if (offsets[first] < old[first])
                shift_shown(salon, first, end);
            first = end + 1;
        }
    for (uint32_t first = count + 1, end = count; first-- > 0;)
        if (first == 0 || changed[first - 1]) {
            if (offsets[first] > old[first])
                shift_shown(salon, first, end);
            end = first - 1;
        }
}

static void count_joints(mane_salon *salon) {
    const mn_guides *guides = &salon->hair->guides;
    for (uint32_t g = 0; g < guides->count; g++)
        salon->first_joints[g + 1] =
            salon->first_joints[g] + segments_within(salon->reaches[guides->strands[g]]);
}

static bool is_repainted(const mane_salon *salon) {
    for (uint32_t i = 0; i < salon->whole->strands.count; i++)
        if (salon->paint_marks[i].changed)
            return true;
    return false;
}

void mn_salon_refresh(mane_salon *salon) {
    mane_hair *hair = salon->hair;
    uint32_t strands = salon->whole->strands.count;
    uint32_t reshaped = mn_list_reshaped(salon);
    hair->revision +=
        reshaped || salon->reach_mark.changed || (!salon->lock_paint && is_repainted(salon));
    if (reshaped)
        mn_hair_for_rest(hair, reshape, salon, reshaped);
    if (salon->reach_mark.changed) {
        if (!salon->needs_known)
            mn_measure_needs(salon);
        count_shown(salon);
        count_joints(salon);
    } else {
        memset(salon->filled, 0, strands * sizeof *salon->filled);
    }
    bool moved = false;
    for (uint32_t b = 0; b < hair->guides.batch_count; b++) {
        bool resized = wm_any(wm_or(wf_less(salon->rods[b], salon->needs[b]),
                                    wf_less(salon->needs[b], salon->rods[b])));
        if (resized || salon->style_marks[b].changed)
            relink(salon, b, resized);
        moved |= resized || salon->style_marks[b].changed;
        salon->style_marks[b].changed = false;
    }
    if (hair->wet && salon->reach_mark.changed)
        mn_wet_unbind_lost(hair->wet);
    hair->body->state.stirred |= moved;
    bool moves_rods = hair->rods.groom && (reshaped || salon->reach_mark.changed);
    salon->reach_mark.changed = salon->needs_known = false;
    mn_crew_for(&hair->body->world->crew, show, salon,
                (strands + STRANDS_PER_ITEM - 1) / STRANDS_PER_ITEM);
    if (moves_rods) {
        mn_guides_def def = mn_hair_guides_def(hair, NULL);
        mn_rods_reshape(&hair->rods, &hair->guides, &def, hair->shown);
        mn_measure_rods(hair);
    }
}

void mn_salon_relink(mane_salon *salon) {
    for (uint32_t b = 0; b < salon->hair->guides.batch_count; b++)
        relink(salon, b, false);
}
