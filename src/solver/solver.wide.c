// The strand solver: rigid segments on elastic ball joints, and one Newton step of an implicit
// integrator, solved exactly by a sweep from tip to root and one back. See docs/how-it-works.md.
// The sweeps are those of the articulated-body method (Featherstone, 1983), with springs at the
// joints.
#include "solver/solver.h"

#include "solver/air_wide.h"
#include "solver/contact_wide.h"
#include "solver/pair_wide.h"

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

// The spring that draws a tied point to its place, over the mass of the strand.
static const float tether_stiffness = 100;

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

// Each asks for a `half` of what segment i of the next batch, or pair, will need. The calls are
// spread through the passes, since memory can only be busy with a few lines at once.
WIDE void prefetch_link(const mn_sweep *sweep, size_t i, size_t half) {
    enum { SIZE = sizeof(mn_link) / 2 };
    if (sweep->next_links && i < sweep->segments_ahead / (LANES / 8))
        wide_prefetch((const char *)sweep->next_links + (2 * i + half) * SIZE, SIZE, false);
}

WIDE void prefetch_segment(const mn_sweep *sweep, size_t i, size_t half) {
    enum { BATCHES = LANES / 8, SIZE = sizeof(mn_segment) / BATCHES };
    enum { ALWAYS = offsetof(mn_segment, jostling) / BATCHES };
    if (half >= BATCHES || i * BATCHES + half >= sweep->segments_ahead)
        return;
    const char *segment = (const char *)sweep->next_segments + (i * BATCHES + half) * SIZE;
    wide_prefetch(segment, ALWAYS, false);
    if (sweep->crowded)
        wide_prefetch(segment + ALWAYS, SIZE - ALWAYS, false);
}

// What a far end's load waits longest for, which is a division and a root.
typedef struct bearing {
    wf lead; // the share of its last acceleration that is expected again
    wv wind, flow;
    drag rates;
} bearing;

WIDE bearing bearing_of(const mn_sweep *sweep, uint32_t i, wv t, wv x, wv velocity, wf limit) {
    const mn_conditions *now = sweep->conditions;
    // An impact must not be expected again, or the hair would bounce.
    wv again = READ(sweep, segments, i, acceleration);
    wf lead = wf_div(wf_scale(limit, liveliness), wf_add(limit, wv_dot(again, again)));
    lead = wf_where(wm_not(wf_less(wf_zero(), READ(sweep, segments, i, pressure))), lead);
    wv wind = wind_at(sweep->air, x);
    if (sweep->crowded)
        wind = wv_lerp(wind, wv_splat(now->travel), READ(sweep, segments, i, shelter));
    wv flow = wv_sub(wind, velocity);
    return (bearing){lead, wind, flow, drag_on(&now->drag, t, flow)};
}

// The load of inertia, weight, air and other hair on a far end.
WIDE void weigh(const mn_sweep *sweep, uint32_t i, bearing on) {
    const mn_work *at = &sweep->work[i];
    wv t = at->t, wind = on.wind, flow = on.flow;
    wf inertia = wf_offset(on.lead, 1);
    wv push = wv_step(wv_step(wv_splat(sweep->conditions->gravity), at->coast, inertia),
                      READ(sweep, segments, i, acceleration), on.lead);
    if (sweep->crowded)
        push = wv_add(push, READ(sweep, segments, i, jostling));
    drag rates = on.rates;
    if (sweep->water_loads) {
        wf airiness = READ(sweep, water_loads, i, airiness);
        rates = (drag){wf_mul(rates.along, airiness), wf_mul(rates.across, airiness)};
    }
    push = wv_add(push, drag_times(rates, t, wv_sub(wind, at->carried)));
    if (sweep->water_loads) {
        drag own = {READ(sweep, water_loads, i, along), READ(sweep, water_loads, i, across)};
        WRITE(sweep, airings, i, speed, wv_length(flow));
        push =
            wv_add(wv_add(push, READ(sweep, water_loads, i, push)), drag_times(own, t, at->coast));
        rates = (drag){wf_add(rates.along, own.along), wf_add(rates.across, own.across)};
    }
    wf mass = READ(sweep, links, i, mass);
    wf along = wf_mul(mass, wf_add(inertia, rates.along));
    wf across = wf_mul(mass, wf_add(inertia, rates.across));
    // Both moves are taken to be as their names say: one along the strand, and one across it.
    wv force = wv_back(wv_scale(push, mass), at->drawn_in, along);
    mn_work *work = &sweep->work[i];
    work->load = (mn_load){wsym_axial(t, along, across), force};
    work->pull = wv_back(force, wv_sub(at->guess, at->drawn_in), across);
    work->touched = work->midway = false;
}

// From root to tip: where each far end is, and where it would swing to if left alone.
static void lay_out(const mn_sweep *restrict sweep) {
    const mn_conditions *now = sweep->conditions;
    wf limit = wf_offset(wf_square(wf_scale(sweep->stems->length, violence)), 1e-20f);
    wv x = sweep->stems->root, swung = sweep->stems->root_move, drawn_in = wv_zero();
    wv low = x, high = x;
    for (uint32_t i = 0; i < sweep->count; i++) {
        mn_work *work = &sweep->work[i];
        wf length = work->length = READ(sweep, links, i, length);
        wq q = work->orientation = READ(sweep, segments, i, orientation);
        wv t = work->t = wq_z_axis(q);
        x = work->x = wv_step(x, t, length);
        low = wv_min(low, x);
        high = wv_max(high, x);
        wv carried = wv_splat(now->carry.origin), velocity = READ(sweep, segments, i, velocity);
        if (now->turns) {
            carried = wv_affine_point(&now->carry, x);
            velocity = wv_affine_vector(&now->turn, velocity);
        }
        bearing on = bearing_of(sweep, i, t, x, velocity, limit);
        work->carried = carried;
        wv coast = work->coast = wv_sub(velocity, carried);
        wv swing = wv_across(wv_sub(coast, swung), t);
        wf sagitta =
            wf_min(wf_mul(wv_dot(swing, swing), wf_scale(READ(sweep, links, i, chase), 0.5f)),
                   wf_scale(length, deepest_sagitta));
        drawn_in = work->drawn_in = wv_back(drawn_in, t, sagitta);
        swung = wv_add(swung, swing);
        work->guess = wv_add(swung, drawn_in);
        prefetch_link(sweep, i, 0);
        weigh(sweep, i, on);
    }
    sweep->stems->low = low;
    sweep->stems->high = high;
}

// The same tail as seen from e nearer to the root.
WIDE tail move_back(tail s, wv e) {
    wmat Bt = wmat_add(s.Bt, wmat_cross(e, wsym_full(s.A)));
    wmat b = s.Bt, both = wmat_add(b, Bt);
    // The symmetric e × Btᵀ + (e × bᵀ)ᵀ, in which the diagonal's two terms share their factors.
    wmat near = wmat_cross(e, wmat_transpose(Bt)), far = wmat_cross(e, wmat_transpose(b));
    wmat diagonal = wmat_cross(e, wmat_transpose(both));
    wsym SB = {diagonal.x.x,
               diagonal.y.y,
               diagonal.z.z,
               wf_add(near.y.x, far.x.y),
               wf_add(near.z.x, far.x.z),
               wf_add(near.z.y, far.y.z)};
    return (tail){s.A, wsym_add(s.C, SB), Bt, s.a, wv_add(s.c, wv_cross(e, s.a))};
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
    const mn_work *work = &sweep->work[i];
    wv force = *pull = wv_add(*pull, work->pull), torque = wv_zero();
    if (is_held(sweep)) {
        wv hold = READ(sweep, links, i, hold);
        if (sweep->anchor)
            hold = wq_rotate(sweep->stems->root_turn, hold);
        force = wv_add(force, hold);
        torque = wv_cross(wv_scale(work->t, work->length), hold);
    }
    wq parent = i ? work[-1].orientation : sweep->stems->root_turn;
    return (joint){strain(parent, READ(sweep, links, i, rest), work->orientation),
                   wf_mul(wv_length(force), work->length), torque};
}

// From tip to root: folds each segment and its joint into the tail.
static void eliminate(const mn_sweep *restrict sweep) {
    const mn_conditions *now = sweep->conditions;
    tail s = {0};
    wv pull = wv_zero();
    joint next = stress(sweep, sweep->count - 1, &pull);
    for (uint32_t i = sweep->count; i-- > 0;) {
        mn_work *work = &sweep->work[i];
        prefetch_segment(sweep, sweep->count - 1 - i, 0);
        joint own = next;
        wv t = work->t, e = wv_scale(t, work->length), r = own.r;
        s = add_load(s, &work->load);
        wf rounding = wf_step(wsym_trace(s.C), wsym_trace(s.A), wf_square(work->length));
        if (sweep->direction->shape) // whose pull may dwarf all else
            rounding = wf_add(rounding, own.tension);
        s = move_back(s, e);
        if (work->midway)
            s = add_side_load(s, &work->side_load, wv_scale(e, work->contact.place));
        if (is_held(sweep))
            s.c = wv_add(s.c, own.torque);

        // Twist has no inertia, so that a curl pulled straight would spin for ever but for some
        // drag that grows with its strain. A trace more stays above the rounding in the rest of C.
        wf stiffness = READ(sweep, links, i, stiffness),
           bending = wf_scale(stiffness, now->bending);
        wf spin = wf_step(wf_scale(rounding, 2e-5f), bending, wv_dot(r, r));
        s.C = wsym_add(s.C, wsym_axial(t, spin, own.tension));

        wsym K = wsym_axial(t, wf_scale(stiffness, now->twisting), bending);
        wldl D = wsym_factor(wsym_add(s.C, K));
        if (i) // Here it has the time that the factor's divisions take.
            next = stress(sweep, i - 1, &pull);

        // The turn that the loads alone would give. K (u + r) would cancel in a stiff strand.
        wv free = wldl_solve(D, wv_add(s.c, wsym_apply(s.C, r)));
        wv u = work->u = wv_sub(free, r);

        prefetch_segment(sweep, sweep->count - 1 - i, 1);
        // Xᵀ D⁻¹ Y is (L⁻¹ X)ᵀ d⁻¹ (L⁻¹ Y), so that half of a solve does for each.
        work->L = D.L;
        wmat P = wlower_forward_all(D.L, s.Bt);
        wmat H = work->H = wmat_scale_rows(P, D.inverse);
        if (!i)
            break;
        s.c = wsym_apply(K, free);
        s.a = wv_sub(s.a, wmat_apply(wmat_transpose(s.Bt), u));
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

WIDE void reorient(const mn_sweep *sweep, uint32_t i, wv to, wf twist) {
    wq q = sweep->work[i].orientation;
    WRITE(sweep, segments, i, previous, q);
    WRITE(sweep, segments, i, orientation, turned(q, sweep->work[i].t, to, twist));
}

// Rounds to whole 2⁻⁴⁰ths, so that a strand coming to rest never reaches the slow, denormal floats.
WIDE wv settled(wv a) {
    wv coarse = wv_splat(v3_splat(0x1p-16f));
    return wv_sub(wv_add(a, coarse), coarse);
}

// From root to tip: turns each segment at constant length, and keeps it out of obstacles.
static void advance(const mn_sweep *restrict sweep) {
    wv turn = wv_zero();                 // δθ
    wv solved = sweep->stems->root_move; // δx, by the linear solve
    wv moved = solved;                   // δx, at constant length
    wv last_to = wv_zero();
    wf motion = wf_zero(), last_twist = wf_zero();
    for (uint32_t i = 0; i < sweep->count; i++) {
        const mn_work *work = &sweep->work[i];
        prefetch_link(sweep, i, 1);
        wv t = work->t;
        wv passed = wv_sub(i ? wmat_apply(work->G, turn) : turn, wmat_apply(work->H, solved));
        turn = settled(wv_add(work->u, wlower_backward(work->L, passed)));
        wv swing = wv_cross(turn, t), solved_swing = wv_scale(swing, work->length);
        wv near = wv_add(solved, work->drawn_in);
        wv to = wv_unit_soon(
            wv_step(wv_add(t, swing), wv_sub(near, moved), READ(sweep, links, i, chase)));
        if (i) // The last segment's turn has the time that this one waits for its direction.
            reorient(sweep, i - 1, last_to, last_twist);
        if (sweep->near_count) {
            feel_contact(sweep, i, near, solved_swing);
            to = swing_clear(sweep, i, moved, to);
        }
        solved = wv_add(solved, solved_swing);
        moved = wv_step(moved, wv_sub(to, t), work->length);

        wv acceleration = wv_sub(moved, work->coast);
        WRITE(sweep, segments, i, velocity, wv_add(moved, work->carried));
        WRITE(sweep, segments, i, acceleration, acceleration);
        last_to = to;
        last_twist = wv_dot(turn, t);

        // Over two steps, since a joint wedged in a crease can tremble by microns for ever.
        wv drift = wv_back(moved, acceleration, wf_splat(0.5f));
        motion = wf_max(motion, wv_dot(drift, drift));
    }
    reorient(sweep, sweep->count - 1, last_to, last_twist);
    sweep->stems->motion = motion;
}

// Stops a batch that has all but stopped, and says whether it did.
static bool stick(const mn_sweep *sweep) {
    mn_segment *first = sweep->segments, *end = first + sweep->count;
    wf motion = wf_zero(), pressure = wf_zero(), wedged = wf_zero();
    for (const mn_segment *segment = first; segment < end; segment++) {
        wv drift = wv_back(segment->velocity, segment->acceleration, wf_splat(0.5f));
        motion = wf_max(motion, wv_dot(drift, drift));
        pressure = wf_max(pressure, segment->pressure);
        wedged = wf_max(wedged, wf_min(segment->pressure, segment->allowance));
    }
    float metres = wf_largest(sweep->stems->length) / sweep->conditions->metre;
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

static void pull_tethers(const mn_sweep *sweep) {
    wf stiffness = wf_scale(sweep->stems->length, tether_stiffness);
    for (uint32_t i = 0; i < sweep->tether_count; i++) {
        const mn_tether *tether = &sweep->tethers[i];
        mn_work *work = &sweep->work[i];
        wsym M = wsym_axial(tether->axis, wf_mul(stiffness, tether->along),
                            wf_mul(stiffness, tether->across));
        mn_load load = {M, wsym_apply(M, wv_sub(tether->target, work->x))};
        work->load = sum_of_loads(work->load, offset_load(load, work->drawn_in));
        work->pull = wv_add(work->pull, offset_load(load, work->guess).a);
    }
}

void MN_WIDE(mn_sweep)(mn_sweep *sweep) {
    lay_out(sweep);
    sweep->stems->motion = wf_zero();
    if (!sweep->count || (sweep->conditions->sticks && stick(sweep)))
        return;
    if (sweep->direction->damping)
        MN_WIDE(mn_damp)(sweep);
    pull_tethers(sweep);
    for (uint32_t i = 0; sweep->added_loads && i < sweep->count; i++) {
        mn_work *work = &sweep->work[i];
        work->load = sum_of_loads(work->load, offset_load(sweep->added_loads[i], work->drawn_in));
    }
    MN_WIDE(mn_find_contacts)(sweep);
    eliminate(sweep);
    advance(sweep);
}
