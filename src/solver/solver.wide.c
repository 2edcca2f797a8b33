// The strand solver: rigid segments on elastic ball joints, and one Newton step of an implicit
// integrator, solved exactly by a sweep from tip to root and one back. See docs/how-it-works.md.
// The sweeps are those of the articulated-body method (Featherstone, 1983), with springs at the
// joints.
#include "solver/solver.h"

#include "solver/air_wide.h"
#include "solver/contact_wide.h"
#include "solver/volume_wide.h"

// How much of the last acceleration the integrator expects again. 0 is implicit Euler, which damps
// heavily, and 1 is Houbolt's method (1950), which is second order and hardly damps at all.
static const float liveliness = 0.85f;
// A joint whose velocity changes by this share of its strand's length in a step is beyond what a
// step can follow, and gets half of that liveliness.
static const float violence = 0.06f;
// The most that a swinging segment is expected to draw its far end in by, as a share of its length.
static const float deepest_sagitta = 0.1f;
// Once left alone, hair sticks below these m/s if it hangs free, lies on something, or is wedged.
// The first is for a metre of it: the longer it is, the more slowly it sinks to its place.
static const float hanging_speed = 0.02f, lying_speed = 0.08f, wedged_speed = 1;

// All that hangs beyond a point, as the force and torque with which it answers a move δx and a
// turn δθ there: a − A δx − B δθ, and c − Bᵀ δx − C δθ.
typedef struct tail {
    wsym A, C;
    wmat Bt;
    wv a, c;
} tail;

// The rotation vector of a joint's strain, 2 asin |v| along v, by its series.
WIDE wv strain(wq parent, wq rest, wq child) {
    wq off = wq_over(child, wq_mul(parent, rest));
    wf s = wv_dot(off.v, off.v);
    wf size = wf_step(wf_splat(2), s, wf_step(wf_splat(1.0f / 3), s, wf_splat(0.2f)));
    return wv_scale(off.v, wf_select(wf_less(off.w, wf_zero()), wf_neg(size), size));
}

// From root to tip: where each far end is, and where it would swing to if left alone.
static void lay_out(const mn_sweep *sweep) {
    const mn_conditions *now = sweep->conditions;
    wv x = sweep->batch->root, swung = sweep->root_move, drawn_in = wv_zero();
    wv low = x, high = x;
    for (uint32_t i = 0; i < sweep->batch->segment_count; i++) {
        const mn_link *link = &sweep->links[i];
        mn_segment *segment = &sweep->segments[i];
        mn_work *work = &sweep->work[i];
        wv t = work->t = wq_z_axis(segment->orientation);
        x = work->x = wv_step(x, t, link->length);
        low = wv_min(low, x);
        high = wv_max(high, x);
        wv carried = wv_splat(now->carry.origin), velocity = segment->velocity;
        if (now->turns) {
            carried = wv_affine_point(&now->carry, x);
            velocity = segment->velocity = wv_affine_vector(&now->turn, velocity);
        }
        work->carried = carried;
        wv swing = wv_across(wv_sub(wv_sub(velocity, carried), swung), t);
        wf sagitta = wf_min(wf_mul(wv_dot(swing, swing), wf_scale(link->chase, 0.5f)),
                            wf_scale(link->length, deepest_sagitta));
        drawn_in = work->drawn_in = wv_back(drawn_in, t, sagitta);
        swung = wv_add(swung, swing);
        work->guess = wv_add(swung, drawn_in);
    }
    sweep->activity->bounds = wv_bounds(low, high);
}

// The load of inertia, weight, air and other hair on each far end.
static void weigh(const mn_sweep *sweep) {
    const mn_conditions *now = sweep->conditions;
    wf limit = wf_offset(wf_square(wf_scale(sweep->batch->length, violence)), 1e-20f);
    for (uint32_t i = 0; i < sweep->batch->segment_count; i++) {
        const mn_link *link = &sweep->links[i];
        mn_segment *segment = &sweep->segments[i];
        mn_work *work = &sweep->work[i];
        // An impact must not be expected again, or the hair would bounce.
        wv again = segment->acceleration;
        wf lead = wf_div(wf_scale(limit, liveliness), wf_add(limit, wv_dot(again, again)));
        lead = wf_where(wm_not(wf_less(wf_zero(), segment->pressure)), lead);
        wv t = work->t, x = work->x, carried = work->carried, velocity = segment->velocity;
        wv coast = wv_sub(velocity, carried);
        wf inertia = wf_offset(lead, 1);
        wv push = wv_step(wv_step(wv_splat(now->gravity), coast, inertia), again, lead);

        const mn_water_load *water = sweep->water_loads ? &sweep->water_loads[i] : NULL;
        wv wind = wind_at(sweep->air, x);
        wf density = wf_zero();
        if (sweep->volume) {
            crowd around = crowd_at(sweep->volume, ahead_of(now, x, coast));
            density = around.density;
            if (now->takes_density)
                segment->density = density;
            if (water)
                around.slope = wv_scale(around.slope, water->fluff);
            wf crowding = wf_scale(segment->density, now->crowding);
            push = wv_add(push, jostle(&around, crowding, coast, now));
            wind = wv_lerp(wv_splat(now->travel), wind, around.exposure);
        }
        drag rates = drag_on(&now->drag, t, wv_sub(wind, velocity));
        if (water)
            rates =
                (drag){wf_mul(rates.along, water->airiness), wf_mul(rates.across, water->airiness)};
        push = wv_add(push, drag_times(rates, t, wv_sub(wind, carried)));
        if (water) {
            sweep->airings[i] = (mn_airing){wv_length(wv_sub(wind, velocity)), density};
            push = wv_add(wv_add(push, water->push),
                          drag_times((drag){water->along, water->across}, t, coast));
            rates = (drag){wf_add(rates.along, water->along), wf_add(rates.across, water->across)};
        }
        wf along = wf_mul(link->mass, wf_add(inertia, rates.along));
        wf across = wf_mul(link->mass, wf_add(inertia, rates.across));
        // Both moves are taken to be as their names say: one along the strand, and one across it.
        wv force = wv_back(wv_scale(push, link->mass), work->drawn_in, along);
        work->load = (mn_load){wsym_axial(t, along, across), force};
        work->pull = wv_back(force, wv_sub(work->guess, work->drawn_in), across);
        work->touched = work->midway = false;
    }
}

// The same tail as seen from e nearer to the root.
WIDE tail move_back(tail s, wv e) {
    wmat Bt = wmat_add(s.Bt, wmat_cross(e, wsym_full(s.A)));
    wmat SB = wmat_add(wmat_cross(e, wmat_transpose(Bt)),
                       wmat_transpose(wmat_cross(e, wmat_transpose(s.Bt))));
    return (tail){s.A, wsym_add(s.C, wsym_of(SB)), Bt, s.a, wv_add(s.c, wv_cross(e, s.a))};
}

WIDE tail add_load(tail s, const mn_load *load) {
    return (tail){wsym_add(s.A, load->M), s.C, s.Bt, wv_add(s.a, load->a), s.c};
}

// A load that acts at `arm` from the tail's own point.
WIDE tail add_side_load(tail s, const mn_load *load, wv arm) {
    wmat Bt = wmat_cross(arm, wsym_full(load->M));
    s.C = wsym_add(s.C, wsym_of(wmat_cross(arm, wmat_transpose(Bt))));
    s.Bt = wmat_add(s.Bt, Bt);
    s.c = wv_add(s.c, wv_cross(arm, load->a));
    return add_load(s, load);
}

// Asks for the next batch's memory a piece at a time, while this one computes. It goes upward as
// `i` comes down, so that the processor's own prefetching joins in.
WIDE void prefetch_segment(const mn_sweep *sweep, uint32_t i) {
    uint32_t next = 2 * sweep->batch->segment_count - 1 - i;
    if (next < sweep->segments_left) {
        if (!sweep->water_loads && sweep->links != sweep->spare_links)
            wide_prefetch(&sweep->links[next], sizeof(mn_link), false);
        wide_prefetch(&sweep->segments[next], sizeof(mn_segment), false);
    }
}

WIDE bool is_held(const mn_sweep *sweep) {
    return sweep->conditions->held || sweep->direction->shape;
}

// How joint i is strained, and how the strand's tension resists turning there.
typedef struct joint {
    wv r;
    wf tension; // times the segment's length
    wv torque;  // of the hold
} joint;

// `pull` gathers the force on all that lies beyond.
WIDE joint stress(const mn_sweep *sweep, uint32_t i, wv *pull) {
    const mn_link *link = &sweep->links[i];
    const mn_work *work = &sweep->work[i];
    wv force = *pull = wv_add(*pull, work->pull), torque = wv_zero();
    if (is_held(sweep)) {
        wv hold = sweep->anchor ? wq_rotate(sweep->batch->root_turn, link->hold) : link->hold;
        force = wv_add(force, hold);
        torque = wv_cross(wv_scale(work->t, link->length), hold);
    }
    wq parent = i ? sweep->segments[i - 1].orientation : sweep->batch->root_turn;
    return (joint){strain(parent, link->rest, sweep->segments[i].orientation),
                   wf_mul(wv_length(force), link->length), torque};
}

// From tip to root: folds each segment and its joint into the tail.
static void eliminate(const mn_sweep *sweep) {
    const mn_conditions *now = sweep->conditions;
    tail s = {0};
    wv pull = wv_zero();
    joint next = stress(sweep, sweep->batch->segment_count - 1, &pull);
    for (uint32_t i = sweep->batch->segment_count; i-- > 0;) {
        const mn_link *link = &sweep->links[i];
        mn_work *work = &sweep->work[i];
        prefetch_segment(sweep, i);
        joint own = next;
        wv t = work->t, e = wv_scale(t, link->length), r = own.r;
        s = add_load(s, &work->load);
        wf rounding = wf_step(wsym_trace(s.C), wsym_trace(s.A), wf_square(link->length));
        if (sweep->direction->shape) // whose pull may dwarf all else
            rounding = wf_add(rounding, own.tension);
        s = move_back(s, e);
        if (work->midway)
            s = add_side_load(s, &work->side_load, wv_scale(e, work->contact.place));
        if (is_held(sweep))
            s.c = wv_add(s.c, own.torque);

        // Twist has no inertia, so that a curl pulled straight would spin for ever but for some
        // drag that grows with its strain. A trace more stays above the rounding in the rest of C.
        wf bending = wf_scale(link->stiffness, now->bending);
        wf spin = wf_step(wf_scale(rounding, 2e-5f), bending, wv_dot(r, r));
        s.C = wsym_add(s.C, wsym_axial(t, spin, own.tension));

        wsym K = wsym_axial(t, wf_scale(link->stiffness, now->twisting), bending);
        wldl D = wsym_factor(wsym_add(s.C, K));
        // Here it has the time that the factor's divisions take. The root's is made twice, unused.
        next = stress(sweep, i ? i - 1 : 0, &pull);

        // The turn that the loads alone would give. K (u + r) would cancel in a stiff strand.
        wv free = wldl_solve(D, wv_add(s.c, wsym_apply(s.C, r)));
        wv u = work->u = wv_sub(free, r);
        s.c = wsym_apply(K, free);
        wmat B = wmat_transpose(s.Bt);
        s.a = wv_sub(s.a, wmat_apply(B, u));

        // Xᵀ D⁻¹ Y is (L⁻¹ X)ᵀ d⁻¹ (L⁻¹ Y), so that half of a solve does for each.
        work->L = D.L;
        wmat P = wlower_forward_all(D.L, s.Bt);
        wmat H = work->H = wmat_scale_rows(P, D.inverse);
        s.A = wsym_sub(s.A, wsym_of(wmat_inner(P, H)));
        wmat G = work->G = wmat_scale_rows(wlower_forward_all(D.L, wsym_full(K)), D.inverse);
        s.Bt = wmat_inner(G, P);
        s.C = wsym_of(wmat_inner(G, wlower_forward_all(D.L, wsym_full(s.C))));
    }
}

// Twists q about its own direction t, then swings t to `to`.
WIDE wq turned(wq q, wv t, wv to, wf twist) {
    wf half = wf_scale(twist, 0.5f);
    wq twisted = {
        {wf_step(q.v.x, q.v.y, half), wf_back(q.v.y, q.v.x, half), wf_step(q.v.z, q.w, half)},
        wf_back(q.w, q.v.z, half)};
    return wq_unit(wq_mul(wq_swing(t, to), twisted));
}

WIDE void reorient(mn_segment *segment, const mn_work *work) {
    segment->previous = segment->orientation;
    segment->orientation = turned(segment->orientation, work->t, work->to, work->twist);
}

// Rounds to whole 2⁻⁴⁰ths, so that a strand coming to rest never reaches the slow, denormal floats.
WIDE wv settled(wv a) {
    wv coarse = wv_splat(v3_splat(0x1p-16f));
    return wv_sub(wv_add(a, coarse), coarse);
}

// From root to tip: turns each segment at constant length, and keeps it out of obstacles.
static void advance(const mn_sweep *sweep) {
    wv turn = wv_zero();          // δθ
    wv solved = sweep->root_move; // δx, by the linear solve
    wv moved = sweep->root_move;  // δx, at constant length
    wf motion = wf_zero();
    for (uint32_t i = 0; i < sweep->batch->segment_count; i++) {
        const mn_link *link = &sweep->links[i];
        mn_segment *segment = &sweep->segments[i];
        mn_work *work = &sweep->work[i];
        wv t = work->t;
        wv passed = wv_sub(wmat_apply(work->G, turn), wmat_apply(work->H, solved));
        turn = settled(wv_add(work->u, wlower_backward(work->L, passed)));
        wv swing = wv_cross(turn, t), solved_swing = wv_scale(swing, link->length);
        wv near = wv_add(solved, work->drawn_in);
        wv to = wv_unit_soon(wv_step(wv_add(t, swing), wv_sub(near, moved), link->chase));
        if (i) // The last segment's turn has the time that this one waits for its direction.
            reorient(segment - 1, work - 1);
        if (sweep->near_count) {
            feel_contact(segment, work, near, solved_swing, sweep->conditions);
            to = swing_clear(sweep, i, moved, to);
        }
        solved = wv_add(solved, solved_swing);
        moved = wv_step(moved, wv_sub(to, t), link->length);

        wv velocity = wv_add(moved, work->carried);
        segment->acceleration = wv_sub(velocity, segment->velocity);
        segment->velocity = velocity;
        work->to = to;
        work->twist = wv_dot(turn, t);

        // Over two steps, since a joint wedged in a crease can tremble by microns for ever.
        wv drift = wv_back(moved, segment->acceleration, wf_splat(0.5f));
        motion = wf_max(motion, wv_dot(drift, drift));
    }
    uint32_t last = sweep->batch->segment_count - 1;
    reorient(&sweep->segments[last], &sweep->work[last]);
    sweep->activity->motion = sqrtf(wf_largest(motion));
}

// Stops a batch that has all but stopped, and says whether it did.
static bool stick(const mn_sweep *sweep) {
    mn_segment *first = sweep->segments, *end = first + sweep->batch->segment_count;
    wf motion = wf_zero(), pressure = wf_zero(), wedged = wf_zero();
    for (const mn_segment *segment = first; segment < end; segment++) {
        wv drift = wv_back(segment->velocity, segment->acceleration, wf_splat(0.5f));
        motion = wf_max(motion, wv_dot(drift, drift));
        pressure = wf_max(pressure, segment->pressure);
        wedged = wf_max(wedged, wf_min(segment->pressure, segment->allowance));
    }
    float metres = wf_largest(sweep->batch->length) / sweep->conditions->metre;
    float speed = wf_largest(wedged) > 0     ? wedged_speed
                  : wf_largest(pressure) > 0 ? lying_speed
                                             : hanging_speed / f_max(metres, 0.25f);
    if (!(sqrtf(wf_largest(motion)) <
          speed * sweep->conditions->seconds * sweep->conditions->metre))
        return false;
    for (mn_segment *segment = first; segment < end; segment++) {
        segment->previous = segment->orientation;
        segment->velocity = segment->acceleration = wv_zero();
    }
    return true;
}

void MN_WIDE(mn_solve_loose)(mn_sweep *sweep, const wv *root) {
    mn_batch *batch = sweep->batch;
    sweep->root_move = wv_sub(*root, batch->root);
    lay_out(sweep);
    sweep->activity->motion = 0;
    if (sweep->conditions->sticks && stick(sweep))
        return;
    weigh(sweep);
    const mn_direction *direction = sweep->direction;
    if ((direction->stiffness || direction->damping || direction->shape) && batch->segment_count)
        MN_WIDE(mn_direct)(sweep);
    if (sweep->tether_count)
        MN_WIDE(mn_pull_tethers)(sweep);
    for (uint32_t i = 0; sweep->added_loads && i < batch->segment_count; i++) {
        mn_work *work = &sweep->work[i];
        work->load = sum_of_loads(work->load, offset_load(sweep->added_loads[i], work->drawn_in));
    }
    MN_WIDE(mn_find_contacts)(sweep);
    if (batch->segment_count) {
        eliminate(sweep);
        advance(sweep);
    }
    batch->root = *root;
}

void MN_WIDE(mn_solve)(mn_sweep *sweep) {
    mn_batch *batch = sweep->batch;
    wv root = batch->root;
    if (sweep->anchor) {
        footing skin = footing_on(sweep->anchor, sweep->vertices);
        root = skin.root;
        batch->root_turn = wq_of(skin.turn);
    }
    if (batch->tied_count)
        MN_WIDE(mn_solve_tied)(sweep, &root);
    else
        MN_WIDE(mn_solve_loose)(sweep, &root);
}
