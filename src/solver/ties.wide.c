// A step for a batch with ties. Segments that are tied all the way from the root are carried, and
// the solver starts where they end. A point that is tied farther on is drawn to its place by a
// spring, so that the loose hair before it gives way.
#include "solver/contact_wide.h"
#include "solver/link_wide.h"
#include "solver/rods.h"

// The allowance of a carried segment, which meets no obstacle.
static const float any_depth = 1e9f;

// Eight of mn_carrier.
typedef struct carrier {
    wq turn;
    wv shift, axis;
} carrier;

WIDE carrier carrier_of(const mn_sweep *sweep, const mn_fastening *fastening, carrier body) {
    wm bundled = is_bundled(fastening);
    if (!wm_any(bundled))
        return body;
    wf a[LANES], b[LANES];
    for (uint32_t lane = 0; lane < LANES; lane++) {
        const float *own = (const float *)&sweep->carriers[fastening->carriers[lane]];
        a[lane] = wf_load(own);
        b[lane] = wf_load(own + LANES);
    }
    wf_transpose(a);
    wf_transpose(b);
    return (carrier){wq_select(bundled, (wq){{a[0], a[1], a[2]}, a[3]}, body.turn),
                     wv_select(bundled, (wv){a[7], b[0], b[1]}, body.shift),
                     wv_where(bundled, (wv){a[4], a[5], a[6]})};
}

// Where the carried part of each strand ends.
typedef struct lead {
    wv before, now; // a step ago, and at the end of this one
    wq orientation;
    wf length;
    uint32_t common, most; // how many segments all lanes carry, and any lane does
    uint32_t tethered;     // one past the last segment that has a spring
    wv low, high;
    wf motion;
} lead;

// Moves the lead on by the edge e, in the lanes that are `carried`. `to` may be `old`.
WIDE void carry(lead *end, const mn_segment *old, mn_segment *to, wm carried, wq q, wv e, wf length,
                const mn_conditions *now) {
    wq previous = old->orientation;
    q = wq_scale(q, wf_select(wf_less(wq_dot(q, previous), wf_zero()), wf_splat(-1), wf_one()));
    length = wf_where(carried, length);
    end->before = wv_step(end->before, wq_z_axis(previous), length);
    end->now = wv_add(end->now, wv_where(carried, e));
    end->orientation = wq_select(carried, q, end->orientation);
    end->length = wf_add(end->length, length);
    end->low = wv_min(end->low, end->now);
    end->high = wv_max(end->high, end->now);
    wv moved = wv_sub(end->now, end->before);
    end->motion = wf_max(end->motion, wv_dot(moved, moved));
    to->orientation = q;
    to->previous = previous;
    to->velocity = wv_add(moved, wv_affine_point(&now->carry, end->before));
    to->allowance = wf_splat(any_depth);
}

// From root to tip: carries what can be, and finds the places of the other tied points.
static lead follow_ties(const mn_sweep *sweep, wv root) {
    const mn_batch *batch = sweep->batch;
    root = wv_sub(root, slip_of(sweep->anchor, root));
    lead end = {wv_sub(batch->root, slip_of(sweep->anchor, batch->root)), root, batch->root_turn,
                .low = root, .high = root};
    carrier body = {batch->root_turn,
                    wv_sub(root, wq_rotate(batch->root_turn, batch->groomed_root)), wv_zero()};
    bool aims = false; // Until a rod has had a say, each segment starts at its place.
    wm carried = wf_less(wf_zero(), wf_one()), was_bundled = wm_not(carried);
    for (uint32_t i = 0; i < u_min(batch->tied_count, batch->segment_count); i++) {
        const mn_link *link = &sweep->groomed_links[i];
        const mn_fastening *fastening = &sweep->fastenings[i];
        carrier by = carrier_of(sweep, fastening, body);
        wv target = wv_add(wq_rotate(by.turn, fastening->x), by.shift);
        wm live = wf_less(wf_zero(), link->length);
        carried = wm_and(carried, wm_or(is_fastened(fastening), wm_not(live)));
        mn_tether *tether = &sweep->tethers[i];
        if (wm_any(carried)) {
            wq q = wq_mul(by.turn, fastening->orientation);
            wv t = wq_z_axis(q), e = wv_scale(t, link->length);
            aims |= wm_any(is_bundled(fastening));
            if (aims) {
                e = aimed(e, wv_sub(target, end.now), by.axis, 0);
                wq swing = wq_swing(t, wv_select(live, wv_scale(e, wf_inverse(link->length)), t));
                q = wq_scale(wq_mul(swing, q), wf_inverse(wf_sqrt(wq_dot(swing, swing))));
            }
            mn_segment *segment = &sweep->segments[i], *to = segment;
            if (!wm_all(carried))
                *(to = &tether->segment) = (mn_segment){0};
            carry(&end, segment, to, carried, q, e, link->length, sweep->conditions);
            end.most = i + 1;
        }
        if (wm_all(carried)) {
            end.common = i + 1;
            continue;
        }
        wm drawn = wm_and(wm_and(is_fastened(fastening), live), wm_not(carried));
        tether->carried = wf_where(carried, wf_one());
        tether->across = wf_where(drawn, wf_one());
        // Within a bundle the first point has the say over how far along the rest are.
        tether->along =
            wf_where(wm_not(wm_and(was_bundled, is_bundled(fastening))), tether->across);
        tether->target = target;
        tether->axis = by.axis;
        was_bundled = is_bundled(fastening);
        end.tethered = wm_any(drawn) ? i + 1 : end.tethered;
    }
    return end;
}

// Both are nothing but wide floats.
static void take_lanes(void *to, const void *from, size_t size, const wf *lanes) {
    wm taken = wf_less(wf_zero(), *lanes);
    for (size_t i = 0; i < size / sizeof(wf); i++)
        ((wf *)to)[i] = wf_select(taken, ((const wf *)from)[i], ((wf *)to)[i]);
}

// Writes the links of the loose part. A lane that is carried farther than the others has stiff
// segments of no length there, and each lane's first loose joint starts from the end of its lead.
static void link_loose_part(const mn_sweep *sweep, const lead *end) {
    const mn_batch *batch = sweep->batch;
    wq start = joint_from(batch->root_turn, end->orientation);
    wv velocity = wv_add(wv_sub(end->now, end->before),
                         wv_affine_point(&sweep->conditions->carry, end->before));
    wf first = wf_one();
    for (uint32_t i = end->common; i < batch->segment_count; i++) {
        mn_link *link = &sweep->spare_links[i - end->common];
        *link = sweep->links[i];
        if (i <= end->most)
            link->rest =
                wq_select(wf_less(wf_zero(), first), wq_mul(start, link->rest), link->rest);
        if (i >= end->most)
            continue;
        first = sweep->tethers[i].carried;
        mn_link stub = {{wv_zero(), wf_one()},
                        .stiffness = wf_scale(link->stiffness, PIN_STIFFENING)};
        mn_segment still = {batch->root_turn, batch->root_turn, velocity, .pressure = wf_zero()};
        take_lanes(link, &stub, sizeof stub, &first);
        take_lanes(&sweep->segments[i], &still, sizeof still, &first);
    }
}

void MN_WIDE(mn_solve_tied)(const mn_sweep *sweep, const wv *root) {
    mn_batch *batch = sweep->batch;
    lead end = follow_ties(sweep, *root);
    mn_activity activity = {wv_bounds(end.low, end.high), sqrtf(wf_largest(end.motion))};
    batch->root = *root;
    *sweep->activity = activity;
    if (end.common == batch->segment_count)
        return;
    link_loose_part(sweep, &end);
    mn_batch part = *batch;
    part.root = end.before;
    part.length = wf_positive(wf_sub(batch->length, end.length));
    part.segment_count -= end.common;
    mn_sweep loose = *sweep;
    loose.batch = &part;
    wf behind = sweep->behind ? wf_add(*sweep->behind, end.length) : end.length;
    loose.behind = &behind;
    loose.links = sweep->spare_links;
    loose.segments += end.common;

    loose.tethers += end.common;
    loose.tether_count = u_max(end.tethered, end.common) - end.common;
    loose.girths = sweep->girths ? sweep->girths + end.common : NULL;
    if (sweep->water_loads) {
        loose.water_loads += end.common;
        loose.airings += end.common;
    }
    MN_WIDE(mn_solve_loose)(&loose, &end.now);
    batch->root_depth = part.root_depth;
    batch->emergence = part.emergence;
    *sweep->activity = activity_union(*sweep->activity, activity);
    for (uint32_t i = end.common; i < end.most; i++)
        take_lanes(&sweep->segments[i], &sweep->tethers[i].segment, sizeof(mn_segment),
                   &sweep->tethers[i].carried);
}

void MN_WIDE(mn_find_carriers)(const mn_guides *rods, uint32_t b, const vec3 *vertices, float share,
                               mn_carrier *carriers) {
    const mn_batch *batch = &rods->batches[b];
    wv x = footing_of(rods->anchors, b, vertices, batch->root).root;
    x = wv_sub(x, slip_of(rods->anchors ? &rods->anchors[b] : NULL, x));
    for (uint32_t i = batch->first_segment; i < batch->first_segment + batch->segment_count; i++) {
        const mn_fastening *groomed = &rods->fastenings[i];
        wq q = wq_unit(orientation_at(&rods->segments[i], share)),
           turn = wq_over(q, groomed->orientation);
        wv axis = wq_z_axis(q);
        x = wv_step(x, axis, rods->links[i].length);
        wv shift = wv_sub(x, wq_rotate(turn, groomed->x));
        wv along_x = wq_rotate(turn, wv_splat(v3(1, 0, 0))), along_z = wq_z_axis(turn),
           along_y = wv_cross(along_z, along_x);
        wf rows[3][LANES] = {
            {turn.v.x, turn.v.y, turn.v.z, turn.w, axis.x, axis.y, axis.z, shift.x},
            {shift.y, shift.z, along_x.x, along_x.y, along_x.z, along_y.x, along_y.y, along_y.z},
            {along_z.x, along_z.y, along_z.z}};
        for (size_t k = 0; k < 3; k++) {
            wf_transpose(rows[k]);
            for (size_t lane = 0; lane < LANES; lane++)
                wf_store((float *)&carriers[(size_t)i * LANES + lane] + k * LANES, rows[k][lane]);
        }
    }
}

void MN_WIDE(mn_fit_girths)(const mn_fastening *groomed, uint32_t count, const mn_solids *solids,
                            float metre, mn_girth *girths) {
    for (uint32_t i = 0; i < count; i++) {
        girths[i].kept = girths[i].radius;
        for (uint32_t k = 0; k < solids->count; k++) {
            wf distance = nearest_surface(&solids->all[k], groomed[i].x).distance;
            girths[i].kept = wf_min(girths[i].kept, wf_offset(distance, -resting_height * metre));
        }
    }
}
