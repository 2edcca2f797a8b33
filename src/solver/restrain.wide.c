// What overrules the solver: gel that has set, and a plane that strands are kept in.
#include "solver/solver.h"

// A step for a batch in which nothing is free to move.
static void carry(mn_sweep *sweep) {
    mn_batch *batch = sweep->batch;
    wv root = batch->root;
    if (sweep->anchor) {
        footing skin = footing_on(sweep->anchor, sweep->vertices);
        batch->root = skin.root;
        batch->root_turn = wq_of(skin.turn);
    }
    root = wv_sub(batch->root, root);
    sweep->activity->motion = sqrtf(wf_largest(wv_dot(root, root)));
    for (mn_segment *s = sweep->segments; s < sweep->segments + batch->segment_count; s++) {
        s->previous = s->orientation;
        s->velocity = wv_affine_vector(&sweep->conditions->turn, s->velocity);
        s->acceleration = wv_zero();
    }
}

void MN_WIDE(mn_solve_restrained)(mn_sweep *sweep, const wf *firmness, vec3 plane) {
    const mn_link *links = sweep->groomed_links;
    const mn_batch *batch = sweep->batch;
    wm firm = wf_less(wf_zero(), *firmness);
    bool flat = v3_dot(plane, plane) > 0 && !wm_all(firm);
    wv start = batch->root;
    if (wm_all(firm))
        carry(sweep);
    else
        MN_WIDE(mn_solve)(sweep);
    if (!flat && !wm_any(firm))
        return;

    wq set = batch->root_turn;
    wv root_move = wv_sub(batch->root, start);
    wv x = batch->root, low = x, high = x, normal = wv_splat(plane);
    for (uint32_t i = 0; i < batch->segment_count; i++) {
        mn_segment *segment = &sweep->segments[i];
        wq q = segment->orientation;
        if (flat) {
            wv t = wq_z_axis(q);
            q = wq_unit(wq_mul(wq_swing(t, wv_unit(wv_across(t, normal))), q));
        }
        set = wq_unit(wq_mul(set, links[i].rest));
        segment->orientation = q = wq_select(firm, set, q);
        x = wv_step(x, wq_z_axis(q), links[i].length);
        low = wv_min(low, x);
        high = wv_max(high, x);
        wv carried = wv_add(wv_affine_point(&sweep->conditions->carry, x), root_move);
        wv own = wv_where(wm_not(firm), wv_across(wv_sub(segment->velocity, carried), normal));
        wv change = wv_sub(wv_add(carried, own), segment->velocity);
        segment->acceleration = wv_add(segment->acceleration, change);
        segment->velocity = wv_add(carried, own);
    }
    sweep->activity->bounds = wv_bounds(low, high);
}
