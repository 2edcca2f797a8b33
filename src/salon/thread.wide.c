// Laying strands out afresh, a joint at a time over the solids: through a band, or on from a tip.
#include "salon/styling_wide.h"

// Gathered hair lies this many metres off the head, and leaves its root no more sharply than this
// cosine allows.
static const float lift = 0.003f, root_limit = 0.2f;

void MN_WIDE(mn_thread)(const mn_styling *own, const mn_band *band, const mn_solids *solids,
                        wv *directions, wf *tied) {
    const mn_batch *batch = own->batch;
    mn_brush around = {band->place, band->plane, .radius = band->gather};
    wv x = batch->root, axis = wv_splat(band->direction), place = wv_splat(band->place);
    wm gathered = brush_nears(&around, x, wf_zero());
    for (uint32_t i = 0; i < batch->segment_count; i++) {
        x = wv_step(x, wq_z_axis(own->segments[i].orientation), own->links[i].length);
        gathered = wm_or(gathered, brush_nears(&around, x, wf_zero()));
    }
    // Each keeps to its own side of the band, so that the strands do not cross.
    x = batch->root;
    wv side = wv_across(wv_sub(x, place), axis);
    wf far = wf_offset(wv_length(side), 0.03f * band->metre);
    place = wv_step(place, side, wf_div(wf_splat(band->radius), far));

    uint32_t near_count = select_near(solids, x, batch->length);
    wv last = wq_z_axis(own->segments[0].orientation), flat = wv_splat(band->plane);
    wf through = wf_zero(), count = wf_zero();
    for (uint32_t i = 0; i < batch->segment_count; i++) {
        wf length = own->links[i].length;
        wm before = wm_not(wf_less(wf_zero(), through));
        wv ahead = wv_across(wv_sub(place, x), flat);
        wv to = wv_select(before, wv_unit(ahead), axis);
        to = bent_no_more(last, to, wf_splat(i ? -0.2f : root_limit));
        to = cleared(solids, near_count, x, to, length, wf_splat(lift * band->metre), band->plane);
        directions[i] = last =
            wv_select(fastened_at(own, i), wq_z_axis(own->segments[i].orientation), to);
        wf index = wf_splat((float)i + 1);
        wm live = wf_less(wf_zero(), length);
        wm arrives =
            wm_and(wm_and(before, live), wf_less(wv_length(ahead), wf_scale(length, 1.3f)));
        // The band holds the segment that reaches it, and the one that leaves it.
        count = wf_select(
            wm_and(live, wf_less(wf_abs(wf_sub(through, wf_splat((float)i))), wf_splat(0.5f))),
            wf_where(wm_not(before), index), count);
        through = wf_select(arrives, index, through);
        x = wv_step(x, last, length);
    }
    *tied = wf_where(gathered, count);
}

void MN_WIDE(mn_extend)(const mn_growth *growth, const mn_solids *solids, wv *points) {
    wv x = growth->tip, t = growth->outward;
    wf nearest = wf_splat(FLT_MAX), spacing = wf_splat(growth->spacing);
    for (uint32_t k = 0; k < solids->count; k++) {
        surface found = nearest_surface(solids->near[k], x);
        wm nearer = wm_and(wf_less(wf_abs(found.distance), nearest),
                           wf_less(wf_splat(0.5f), wv_dot(found.normal, found.normal)));
        t = wv_select(nearer, found.normal, t);
        nearest = wf_select(nearer, wf_abs(found.distance), nearest);
    }
    t = wv_select(wf_less(wf_zero(), wv_dot(growth->direction, growth->direction)),
                  growth->direction, t);
    // One that points straight out of its plane needs some way to go within it.
    wv anyway = wv_splat(v3_perpendicular(v3_unit(growth->plane)));
    for (uint32_t i = 0; i < growth->count; i++) {
        t = wv_unit(wv_add(t, wv_splat(growth->droop)));
        t = cleared(solids, solids->count, x, t, spacing, wf_splat(growth->gap), growth->plane);
        t = wv_select(wf_less(wf_splat(0.5f), wv_dot(t, t)), t, anyway);
        points[i] = x = wv_step(x, t, spacing);
    }
}
