// From what the salon keeps of a batch to what the solver wants.
#include "salon/styling_wide.h"

// Less of a segment than this is simulated as this much.
static const float least_share = 0.05f;

WIDE wf length_within(const mn_styling *own, wf rod, uint32_t i) {
    if (i >= own->batch->segment_capacity)
        return wf_zero();
    wf share = wf_min(wf_offset(rod, -(float)i), wf_one());
    return wf_where(wf_less(wf_zero(), share),
                    wf_mul(own->lengths[i], wf_max(share, wf_splat(least_share))));
}

WIDE wq blended(const mn_styled *joint, wf gel) {
    wq mix = wq_unit(
        (wq){wv_lerp(joint->rest.v, joint->set.v, gel), wf_lerp(joint->rest.w, joint->set.w, gel)});
    return wq_select(wf_less(wf_zero(), gel), wq_select(wf_less(gel, wf_one()), mix, joint->set),
                     joint->rest);
}

void MN_WIDE(mn_relink)(const mn_styling *own, const wf *rod, vec3 gravity, float hold,
                        const mn_scalp_grip *grip, const wv *roots) {
    mn_batch *batch = own->batch;
    wf gel = own->style->gel, loose = wf_sub(wf_one(), gel), total = wf_zero();
    batch->segment_count = (uint32_t)ceilf(wf_largest(*rod));
    for (uint32_t i = 0; i < batch->segment_count; i++)
        total = wf_add(total, length_within(own, *rod, i));
    batch->length = total;
    wf stiffening =
        wf_inverse(wf_max(wf_mul(wf_square(loose), loose), wf_splat(1 / PIN_STIFFENING)));
    wm hangs = wm_not(wf_less(wf_zero(), own->style->tied)); // from its root, and not from a band
    wv held = wv_scale(wv_splat(gravity), wf_max(wf_where(hangs, wf_splat(hold)), gel));
    linking strands = {grip, held, wf_div(total, wf_max(*rod, wf_one())), total, wf_zero()};

    wv x = *roots;
    wq groomed = {wv_zero(), wf_one()}, posed = batch->root_turn;
    wf length = length_within(own, *rod, 0);
    for (uint32_t i = 0; i < batch->segment_capacity; i++) {
        if (i >= batch->segment_count) {
            own->links[i] = (mn_link){.rest = own->styled[i].set, .stiffness = wf_one()};
            continue;
        }
        wf after = length_within(own, *rod, i + 1);
        wm live = wf_less(wf_zero(), length), tied = wf_less(wf_splat((float)i), own->style->tied);
        wq rest = wq_select(wm_and(live, wm_not(tied)), blended(&own->styled[i], gel),
                            own->styled[i].set);
        rest = wq_select(fastened_at(own, i), own->styled[i].rest, rest);
        groomed = wq_unit(wq_mul(groomed, rest));
        wf firmness = wf_select(tied, wf_splat(PIN_STIFFENING), stiffening);
        groomed_segment groomed_as = {rest, x, wq_z_axis(groomed), length, after, firmness};
        own->links[i] = next_link(&strands, &groomed_as);
        x = wv_step(x, groomed_as.direction, length);
        if (own->fastenings) {
            own->fastenings[i].orientation = groomed;
            own->fastenings[i].x = x;
        }
        if (i < batch->stepped && wm_any(is_firm(own))) {
            mn_segment *segment = &own->segments[i];
            posed = wq_unit(wq_mul(posed, rest));
            segment->orientation = wq_select(is_firm(own), posed, segment->orientation);
            segment->previous = wq_select(is_firm(own), posed, segment->previous);
        }
        length = after;
    }
}

void MN_WIDE(mn_freeze)(const mn_styling *own, const wf *rod, const wf *old_rod, uint32_t first,
                        uint32_t end) {
    for (uint32_t i = first; i < end; i++) {
        wf index = wf_splat((float)i);
        wm lost = wm_and(wm_and(wf_less(index, *old_rod), wm_not(wf_less(index, *rod))),
                         wm_not(is_firm(own)));
        if (!wm_any(lost))
            continue;
        mn_styled *joint = &own->styled[i];
        wq parent = i ? own->segments[i - 1].orientation : own->batch->root_turn;
        joint->set =
            wq_select(lost, within(parent, own->segments[i].orientation, joint->rest), joint->set);
    }
}
