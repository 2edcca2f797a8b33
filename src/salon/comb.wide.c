// The comb. A stroke is taken in short strides. In each, the joints that the comb holds go with it
// and draw those before them along, and the strand is then laid out again from its root.
#include "salon/styling_wide.h"

// The precision comb goes over its last stride this many times more, to close on its mark.
enum { CLOSING_STRIDES = 12 };

// The share of the comb's radius over which its hold fades in, so that a hair's breadth makes no
// great difference.
static const float rim = 0.12f;
// The cosine of the sharpest bend that a comb makes in hair with no gel.
static const float loose_limit = 0.1f;

typedef struct combed {
    wv x;      // the far end
    wv wanted; // there
    wf least;  // the cosine of its bend
} combed;

WIDE wm in_sweep(const mn_stroke_def *stroke, wv x) {
    vec3 way = v3_across(v3_scale(stroke->stride, (float)stroke->strides), stroke->brush.through);
    vec3 per_length = v3_scale(way, 1 / f_max(v3_dot(way, way), 1e-30f));
    wf share = wf_saturate(wv_dot(wv_sub(x, wv_splat(stroke->brush.center)), wv_splat(per_length)));
    return brush_nears(&stroke->brush, wv_back(x, wv_splat(way), share), wf_zero());
}

bool MN_WIDE(mn_combs)(const mn_styling *own, const mn_stroke_def *stroke) {
    wv x = own->batch->root;
    for (uint32_t i = 0; i < own->batch->segment_count; i++) {
        x = wv_step(x, wq_z_axis(own->segments[i].orientation), own->links[i].length);
        if (wm_any(in_sweep(stroke, x)))
            return true;
    }
    return false;
}

// From tip to root. Returns the strands that the comb has hold of.
WIDE wf draw(const mn_styling *own, const mn_stroke_def *stroke, vec3 center, combed *joints) {
    wv stride = wv_splat(v3_across(stroke->stride, stroke->plane));
    wf drawn = wf_zero();
    for (uint32_t i = own->batch->segment_count; i-- > 0;) {
        combed *joint = &joints[i];
        wv off = wv_across(wv_sub(joint->x, wv_splat(center)), wv_splat(stroke->brush.through));
        wf depth = wf_back(wf_one(), wv_length(off), wf_splat(1 / stroke->brush.radius));
        wf hold = wf_where(wf_less(wf_zero(), own->links[i].length),
                           wf_saturate(wf_scale(depth, 1 / rim)));
        wv to = wv_add(joint->x, stride);
        if (stroke->held) {
            to = wv_add(joint->x,
                        wv_across(wv_sub(wv_splat(v3_add(center, stroke->stride)), joint->x),
                                  wv_splat(stroke->plane)));
            hold = i + 1 == stroke->held ? stroke->lanes : wf_zero();
        }
        wv wanted = joint->x;
        wm trails = wf_less(wf_zero(), drawn);
        if (wm_any(trails)) {
            wv next = joint[1].wanted;
            wanted = wv_select(
                trails, wv_step(next, wv_unit(wv_sub(wanted, next)), own->links[i + 1].length),
                wanted);
        }
        joint->wanted = wv_lerp(wanted, to, hold);
        drawn = wf_max(drawn, hold);
    }
    return drawn;
}

// From root to tip, at the strand's own lengths and within its limits.
WIDE void lay(const mn_styling *own, const mn_stroke_def *stroke, const mn_solids *solids,
              uint32_t near_count, wm drawn, combed *joints, wv *directions) {
    wv x = own->batch->root, last = wv_zero();
    for (uint32_t i = 0; i < own->batch->segment_count; i++) {
        wf length = own->links[i].length;
        wf gap = wf_sub(wf_splat(resting_height * stroke->metre), own->segments[i].allowance);
        wv to = wv_unit(wv_sub(joints[i].wanted, x));
        wm free = wm_and(drawn, wf_less(wf_splat(0.5f), wv_dot(to, to)));
        free = wm_and(free, wm_not(wm_or(wf_less(wf_splat((float)i), own->style->tied),
                                         fastened_at(own, i))));
        if (i == 0 && !stroke->pivot)
            free = wm_and(free, wm_not(is_firm(own)));
        to = wv_select(
            free, near_count ? cleared(solids, near_count, x, to, length, gap, stroke->plane) : to,
            directions[i]);
        if (i)
            to = wv_select(drawn, bent_no_more(last, to, joints[i].least), to);
        directions[i] = last = to;
        joints[i].x = x = wv_step(x, to, length);
    }
}

void MN_WIDE(mn_arrange)(const mn_styling *own, const wv *directions, const wf *lanes) {
    wm moved = wf_less(wf_zero(), *lanes);
    wq parent = own->batch->root_turn;
    for (uint32_t i = 0; i < own->batch->segment_count; i++) {
        mn_segment *segment = &own->segments[i];
        mn_styled *joint = &own->styled[i];
        wm live = wf_less(wf_zero(), own->links[i].length);
        // From where its parent now carries it, which is never a half turn away.
        wq carried = wq_mul(parent, own->links[i].rest);
        wq q =
            wq_select(live, wq_mul(wq_swing(wq_z_axis(carried), directions[i]), carried), carried);
        q = wq_unit(q);
        joint->set = wq_select(moved, wq_select(live, within(parent, q, joint->rest), joint->rest),
                               joint->set);
        segment->orientation = wq_select(moved, q, segment->orientation);
        segment->previous = wq_select(moved, q, segment->previous);
        segment->velocity = wv_where(wm_not(moved), segment->velocity);
        segment->acceleration = wv_where(wm_not(moved), segment->acceleration);
        parent = q;
    }
    // What may yet grow must be within the limit too.
    for (uint32_t i = own->batch->segment_count; i < own->batch->segment_capacity; i++)
        own->styled[i].set = wq_select(moved, own->styled[i].rest, own->styled[i].set);
}

void MN_WIDE(mn_comb_batch)(const mn_styling *own, const mn_stroke_def *stroke,
                            const mn_solids *solids, void *scratch) {
    uint32_t count = own->batch->segment_count;
    combed *joints = scratch;
    wv *directions = (wv *)(joints + count), x = own->batch->root;
    wf limit = wf_lerp(wf_splat(f_min(loose_limit, stroke->cos_limit)), wf_splat(stroke->cos_limit),
                       own->style->gel);
    for (uint32_t i = 0; i < count; i++) {
        directions[i] = wq_z_axis(own->segments[i].orientation);
        x = wv_step(x, directions[i], own->links[i].length);
        joints[i] = (combed){x, x, wf_min(limit, wq_z_axis(own->styled[i].rest).z)};
    }
    wm moved = wf_less(wf_zero(), stroke->lanes);
    if (wm_any(moved) && !stroke->held) {
        lay(own, stroke, solids, 0, moved, joints, directions);
    } else {
        uint32_t near_count = select_near(solids, own->batch->root, own->batch->length);
        for (uint32_t k = 0; k < stroke->strides + (stroke->held ? CLOSING_STRIDES : 0); k++) {
            vec3 center =
                v3_step(stroke->brush.center, stroke->stride, (float)u_min(k, stroke->strides - 1));
            wm drawn = wf_less(wf_zero(), draw(own, stroke, center, joints));
            if (wm_any(drawn))
                lay(own, stroke, solids, near_count, drawn, joints, directions);
            moved = wm_or(moved, drawn);
        }
    }
    wf lanes = wf_where(moved, wf_one());
    MN_WIDE(mn_arrange)(own, directions, &lanes);
}
