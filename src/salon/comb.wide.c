// The comb. A stroke is taken in short strides. In each, the joints that the comb holds go with it
// and draw those before them along, and the strand is then laid out again from its root.
#include "salon/styling_wide.h"

enum { MOST_STRIDES = 2000 };

// A stride, as a share of the comb's radius.
static const float stride_share = 1.0f / 12;
// The cosine of the sharpest bend that a comb makes in hair with no gel.
static const float loose_limit = 0.1f;

typedef struct combed {
    wv x;      // the far end
    wv wanted; // there
    wf least;  // the cosine of its bend
} combed;

WIDE wm in_sweep(const mn_stroke_def *stroke, wv x) {
    vec3 way = v3_across(stroke->move, stroke->brush.through);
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
WIDE wm draw(const mn_styling *own, const mn_stroke_def *stroke, const mn_brush *brush, vec3 stride,
             combed *joints) {
    wm drawn = wf_less(wf_one(), wf_zero());
    for (uint32_t i = own->batch->segment_count; i-- > 0;) {
        combed *joint = &joints[i];
        wv to = wv_add(joint->x, wv_splat(stride));
        wm held = wm_and(brush_nears(brush, joint->x, wf_zero()),
                         wf_less(wf_zero(), own->links[i].length));
        if (stroke->held) {
            to = wv_splat(v3_add(brush->center, stride));
            held = wf_less(wf_zero(), i + 1 == stroke->held ? stroke->lanes : wf_zero());
        }
        joint->wanted = joint->x;
        if (wm_any(drawn)) {
            wv next = joint[1].wanted;
            wv trailing = wv_step(next, wv_unit(wv_sub(joint->x, next)), own->links[i + 1].length);
            joint->wanted = wv_select(drawn, trailing, joint->x);
        }
        joint->wanted = wv_select(held, to, joint->wanted);
        drawn = wm_or(drawn, held);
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
        free =
            wm_and(free, wm_not(wf_less(wf_splat((float)i),
                                        wf_max(own->style->tied, wf_splat((float)own->pinned)))));
        if (i == 0 && !stroke->pivot)
            free = wm_and(free, wm_not(is_firm(own)));
        to = wv_select(free, cleared(solids, near_count, x, to, length, gap, stroke->plane),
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
        joint->set = wq_select(wm_and(moved, live), within(parent, q, joint->rest), joint->set);
        segment->orientation = wq_select(moved, q, segment->orientation);
        segment->previous = wq_select(moved, q, segment->previous);
        segment->velocity = wv_where(wm_not(moved), segment->velocity);
        segment->acceleration = wv_where(wm_not(moved), segment->acceleration);
        parent = q;
    }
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
        vec3 move = v3_across(stroke->move, stroke->plane);
        float strides = f_clamp(ceilf(v3_length(move) / (stride_share * stroke->brush.radius)), 1,
                                MOST_STRIDES);
        for (uint32_t k = 0; k < (uint32_t)strides; k++) {
            mn_brush brush = stroke->brush;
            brush.center = v3_step(brush.center, stroke->move, (float)k / strides);
            wm drawn = draw(own, stroke, &brush, v3_scale(move, 1 / strides), joints);
            if (wm_any(drawn))
                lay(own, stroke, solids, near_count, drawn, joints, directions);
            moved = wm_or(moved, drawn);
        }
    }
    wf lanes = wf_where(moved, wf_one());
    MN_WIDE(mn_arrange)(own, directions, &lanes);
}
