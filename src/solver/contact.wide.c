// The part of contact that comes before the solve: finding what each segment is about to touch,
// and adding that as a stiff load, so that the whole strand gives way and not one joint.
#include "solver/contact_wide.h"

// A groomed strand that lies no deeper than this in an obstacle, in metres, was styled that way,
// and stays until something moves it. A deeper one is eased out, at this many m/s.
static const float styled_depth = 6e-3f, emergence = 0.15f;
// A step leaves a free segment less deep than this in the springy layer, in metres.
static const float pinch_depth = 0.75e-3f;
// A contact holds unless it parts faster than this, m/s. Else it could open and shut for ever.
static const float clinging = 0.03f;
// Wet hair feels an obstacle from this many metres away, and takes on its speed at this rate, 1/s.
static const float cling_range = 0.025f, cling_drag = 60;

// How deep x, on segment i, is below the resting height of the obstacles, as they stood before this
// step.
static wf depth_at(const mn_sweep *sweep, uint32_t i, wv x) {
    wf distance = wf_splat(FLT_MAX);
    for (uint32_t k = 0; k < sweep->near_count; k++) {
        const mn_obstacle *obstacle = sweep->solids.near[k];
        wv there = wv_add(x, obstacle_motion(obstacle, x));
        distance = wf_min(distance, nearest_surface(obstacle, there).distance);
    }
    distance = less_girth(sweep, i, distance);
    return wf_positive(wf_sub(wf_splat(resting_height * sweep->conditions->metre), distance));
}

// Lets hair that finds itself inside an obstacle be there for now.
static void survey(const mn_sweep *sweep) {
    const mn_conditions *now = sweep->conditions;
    mn_stems *stems = sweep->stems;
    // Hair that has been resting is a little way into the springy layer by right.
    float usual = now->fresh ? 0 : 2 * resting_height * now->metre;
    wf deepest = wf_zero();
    for (uint32_t i = 0; i < sweep->count; i++) {
        wf allowance = READ(sweep, segments, i, allowance),
           depth = depth_at(sweep, i, sweep->work[i].x);
        wm sunk = wf_less(wf_offset(allowance, usual), depth);
        WRITE(sweep, segments, i, allowance, wf_select(sunk, depth, allowance));
        deepest = wf_max(deepest, wf_where(sunk, depth));
    }
    if (now->fresh && !sweep->girths) // which make up for a buried root
        stems->root_depth = depth_at(sweep, 0, stems->root);
    float styled = now->fresh && now->held ? (styled_depth + resting_height) * now->metre : 0;
    stems->emergence =
        wf_max(stems->emergence, wf_where(wf_less(wf_splat(styled), deepest), wf_splat(emergence)));
}

// An obstacle that a segment may meet in this step. Its contact's `gap` is the bare distance.
typedef struct prospect {
    mn_contact contact;
    wf approach; // by how much the guessed move closes that gap
    wf reach;    // and what is left of it
} prospect;

WIDE prospect either(wm first, const prospect *a, const prospect *b) {
    const mn_contact *p = &a->contact, *q = &b->contact;
    return (prospect){{wv_select(first, p->normal, q->normal),
                       wv_select(first, p->motion, q->motion), wf_select(first, p->gap, q->gap),
                       wf_select(first, p->place, q->place),
                       wf_select(first, p->obstacle, q->obstacle), .stiffness = wf_zero()},
                      wf_select(first, a->approach, b->approach),
                      wf_select(first, a->reach, b->reach)};
}

// The two obstacles that segment i is nearest to, now or at the end of its guessed move. With one
// obstacle near, both are that. Sets the segment's clearance, in the lanes that are `near`.
WIDE void find_nearest(const mn_sweep *sweep, uint32_t i, wm near, wv near_guess,
                       prospect nearest[2]) {
    mn_work *work = &sweep->work[i];
    wv e = wv_scale(work->t, work->length);
    wf clearance = wf_splat(1e15f);
    for (uint32_t k = 0; !k || k < sweep->near_count; k++) {
        const mn_obstacle *obstacle = sweep->solids.near[k];
        // The obstacle is where the step ends, so carry the hair there to see how they began.
        wv motion = obstacle_motion(obstacle, work->x);
        wv x = wv_add(work->x, motion), guess = work->guess;
        wf place = wf_one();
        if (obstacle->thin) {
            place = nearest_place(obstacle, wv_sub(x, e), e, i == 0);
            x = wv_back(x, e, wf_sub(wf_one(), place));
            guess = wv_lerp(near_guess, guess, place);
        }
        surface found = nearest_surface(obstacle, x);
        found.distance = less_girth(sweep, i, found.distance);
        wf closing = wv_dot(found.normal, wv_sub(motion, guess));
        wf gap =
            obstacle_moves(obstacle) ? wf_sub(found.distance, wv_length(motion)) : found.distance;
        clearance = wf_min(clearance, obstacle->thin ? wf_sub(gap, work->length) : gap);
        prospect own = {{found.normal, motion, found.distance, place, wf_splat((float)k),
                         .stiffness = wf_zero()},
                        closing,
                        wf_sub(found.distance, wf_positive(closing))};
        if (k == 0) {
            nearest[0] = nearest[1] = own;
            continue;
        }
        wm nearer = wf_less(own.reach, nearest[0].reach);
        prospect other = either(nearer, &nearest[0], &own);
        nearest[0] = either(nearer, &own, &nearest[0]);
        nearest[1] =
            k == 1 ? other : either(wf_less(other.reach, nearest[1].reach), &other, &nearest[1]);
    }
    work->clearance = wf_select(
        near, wf_offset(clearance, -least_height * sweep->conditions->metre), work->clearance);
}

// A spring along the normal, and Coulomb friction as a spring that weakens as it is drawn out.
WIDE mn_load contact_load(const mn_contact *contact, wf pressure, wv guess,
                          const mn_conditions *now) {
    wv n = contact->normal;

    wv anchor = wv_across(wv_sub(contact->motion, contact->shear), n);
    wf slip = wv_length(wv_sub(wv_across(guess, n), anchor));
    wf grip =
        wf_div(wf_scale(pressure, now->friction), wf_max(slip, wf_splat(shear_limit * now->metre)));
    grip = wf_min(grip, contact->stiffness);
    wf rise = wf_add(wv_dot(n, contact->motion), wf_positive(wf_neg(contact->gap)));
    return (mn_load){wsym_axial(n, contact->stiffness, grip),
                     wv_step(wv_scale(anchor, grip), n, wf_mul(contact->stiffness, rise))};
}

// Draws a wet joint to the obstacle, and returns how hard. Away from a mesh its normals swirl a
// little, and would keep the joint circling but for the drag.
WIDE wf cling(mn_work *work, const mn_contact *contact, wf mass, wf strength,
              const mn_conditions *now) {
    wf nearness =
        wf_saturate(wf_back(wf_one(), contact->gap, wf_splat(1 / (cling_range * now->metre))));
    wf grip = wf_mul(strength, nearness);
    wf pull = wf_scale(wf_mul(grip, nearness), 9.81f * now->seconds * now->seconds * now->metre);
    wf drag = wf_mul(wf_scale(grip, cling_drag * now->seconds), mass);
    wv force = wv_scale(wv_sub(contact->motion, work->drawn_in), drag);
    work->load.M =
        wsym_add(work->load.M, (wsym){drag, drag, drag, wf_zero(), wf_zero(), wf_zero()});
    work->load.a = wv_add(work->load.a, wv_back(force, contact->normal, wf_mul(pull, mass)));
    return pull;
}

// Most segments are far from everything, and a distance shows that at a tenth of a contact's cost.
static void measure_clearances(const mn_sweep *restrict sweep) {
    for (uint32_t k = 0; k < sweep->near_count; k++) {
        const mn_obstacle obstacle = *sweep->solids.near[k];
        float least = least_height * sweep->conditions->metre;
        if (obstacle.deforms)
            least += 2 * obstacle.field->fastest * v3_length(obstacle.out.x);
        for (uint32_t i = 0, count = sweep->count; i < count; i++) {
            mn_work *work = &sweep->work[i];
            wf gap = wf_offset(less_girth(sweep, i, least_distance(&obstacle, work->x)), -least);
            if (obstacle.elsewhere)
                gap = wf_back(gap, wv_length(wv_affine_point(&obstacle.motion, work->x)),
                              wf_splat(2));
            if (obstacle.thin)
                gap = wf_sub(gap, work->length);
            work->clearance = k ? wf_min(work->clearance, gap) : gap;
        }
    }
}

// Whether a segment that moves by the root of `squared` stays `margin` inside its clearance.
WIDE wm stays_clear(const mn_work *work, wm pressed, wf squared, float margin) {
    wf gap = wf_positive(wf_offset(work->clearance, -margin));
    return wm_and(wf_less(squared, wf_square(gap)), wm_not(pressed));
}

// Whether a segment that lies `depth` deep could not get out: a second obstacle is in its way, or
// its joint is rigid, or it is `rooted` inside. In a fold of one moving mesh it is left to
// struggle, or it would sink ever deeper.
WIDE wm is_pinched(const mn_sweep *sweep, uint32_t i, wf depth, wf allowance,
                   const prospect *second, wm rooted) {
    float metre = sweep->conditions->metre;

    wm held =
        wm_or(rooted, wf_less(wf_splat(sweep->conditions->lulled ? 0 : 1e3f),
                              wf_mul(READ(sweep, links, i, stiffness), sweep->work[i].length)));
    if (sweep->near_count > 1)
        held = wm_or(held, wf_less(wf_add(second->contact.gap, allowance),
                                   wf_splat(2 * resting_height * metre)));
    return wm_and(wm_and(held, wf_less(wf_zero(), READ(sweep, links, i, mass))),
                  wf_less(wf_offset(allowance, pinch_depth * metre), depth));
}

// A pinched strand is eased out ever more slowly, or it would be pushed to and fro for ever.
WIDE wf next_emergence(wf speed, wm pinched) {
    wf slower =
        wf_select(wf_less(wf_zero(), speed),
                  wf_max(wf_scale(speed, 0.7f), wf_splat(emergence / 1000)), wf_splat(emergence));
    return wf_select(pinched, slower, wf_min(wf_scale(speed, 1.1f), wf_splat(emergence)));
}

// Short of the surface, a contact is a damper that is just stiff enough to stop the strand there.
// Unlike a spring, it cannot pull in a strand that would never have come.
WIDE wf stiffness_for(wf force, wf gap, wf firmest) {
    return wf_min(wf_div(force, wf_max(gap, wf_splat(1e-12f))), firmest);
}

// The far side of a crease, or of a pinch, which the nearest obstacle may push the segment into.
WIDE void add_second_contact(mn_work *work, wf allowance, wf pressure, const prospect *second,
                             wf heft, wf firmest, const mn_conditions *now) {
    const mn_contact *contact = &second->contact;
    wf gap = wf_offset(wf_add(contact->gap, allowance), -resting_height * now->metre);
    wf force =
        wf_step(pressure, heft, wf_sub(wf_offset(second->approach, v3_length(now->gravity)), gap));
    wm meets = wm_and(wf_less(wf_zero(), work->contact.stiffness), wf_less(wf_zero(), force));
    wf stiffness = wf_where(meets, stiffness_for(force, gap, firmest));
    wf rise = wf_add(wv_dot(contact->normal, contact->motion), wf_positive(wf_neg(gap)));
    mn_load load = {wsym_axial(contact->normal, stiffness, wf_zero()),
                    wv_scale(contact->normal, wf_mul(stiffness, rise))};
    work->load = sum_of_loads(work->load, offset_load(load, work->drawn_in));
}

WIDE mn_load load_where(wm m, mn_load load) {
    wsym M = load.M;
    return (mn_load){{wf_where(m, M.xx), wf_where(m, M.yy), wf_where(m, M.zz), wf_where(m, M.xy),
                      wf_where(m, M.xz), wf_where(m, M.yz)},
                     wv_where(m, load.a)};
}

// What a strand's segments so far pass on to the next.
typedef struct progress {
    wf buried;  // how deep it may lie, for its root's sake
    wm rooted;  // they all lie inside
    wm pinched; // one of them cannot get out
} progress;

// Finds segment i's contact in the lanes that are `near` something, and adds its load.
WIDE_APART void meet(const mn_sweep *restrict sweep, uint32_t i, wm near, progress *strand) {
    const mn_conditions *now = sweep->conditions;
    const mn_stems *stems = sweep->stems;
    mn_work *work = &sweep->work[i];
    wf heft = wf_scale(stems->length, 0.25f), pressure = READ(sweep, segments, i, pressure);
    wf easing = wf_scale(stems->emergence, now->seconds * now->metre);
    wm pressed = wf_less(wf_zero(), pressure);
    prospect nearest[2];
    find_nearest(sweep, i, near, i ? work[-1].guess : stems->root_move, nearest);
    mn_contact contact = nearest[0].contact;
    wf approach = nearest[0].approach;

    wf depth = wf_sub(wf_splat(resting_height * now->metre), contact.gap);
    // A pinched segment may lie as deep as it does. Ground once given up is not given back.
    wf allowance = READ(sweep, segments, i, allowance);
    wm stuck = wm_and(near, is_pinched(sweep, i, depth, allowance, &nearest[1], strand->rooted));
    allowance = wf_select(stuck, wf_offset(depth, -pinch_depth * now->metre), allowance);
    allowance = wf_select(near, wf_max(wf_min(wf_sub(allowance, easing), depth), strand->buried),
                          strand->buried);
    WRITE(sweep, segments, i, allowance, allowance);
    strand->pinched = wm_or(strand->pinched, stuck);
    strand->rooted = wm_and(strand->rooted, wf_less(wf_zero(), allowance));
    contact.gap = wf_sub(allowance, depth);

    wf falling = wf_positive(wf_neg(wv_dot(contact.normal, wv_splat(now->gravity))));
    if (sweep->water_loads)
        falling = wf_add(falling, cling(work, &contact, READ(sweep, links, i, mass),
                                        wf_where(near, READ(sweep, water_loads, i, cling)), now));
    approach = wf_add(approach, wf_where(pressed, wf_splat(clinging * now->seconds * now->metre)));
    wf force = wf_step(pressure, heft, wf_sub(wf_add(approach, falling), contact.gap));
    wm meets = wm_and(
        near, wm_and(wf_less(wf_zero(), force), wf_less(wf_zero(), READ(sweep, links, i, mass))));
    if (!wm_any(meets))
        return;
    wf springiness = wf_mul(wf_square(READ(sweep, links, i, chase)),
                            wf_scale(READ(sweep, links, i, stiffness), now->bending));
    wf firmest =
        wf_min(wf_step(wf_scale(heft, 160), springiness, wf_splat(0.3f)), wf_scale(heft, 1e4f));
    contact.stiffness = wf_where(meets, stiffness_for(force, contact.gap, firmest));

    contact.shear = wv_where(pressed, READ(sweep, segments, i, shear));
    mn_load load = offset_load(contact_load(&contact, pressure, work->guess, now), work->drawn_in);
    work->touched = true;
    work->contact = contact;
    wm midway = wm_and(meets, wf_less(contact.place, wf_one()));
    work->midway = wm_any(midway);
    if (work->midway) {
        work->side_load = load_where(midway, load);
        load = load_where(wm_not(midway), load);
    }
    work->load = sum_of_loads(work->load, load);
    if (sweep->near_count > 1)
        add_second_contact(work, allowance, pressure, &nearest[1], heft, firmest, now);
}

void MN_WIDE(mn_find_contacts)(mn_sweep *restrict sweep) {
    const mn_conditions *now = sweep->conditions;
    mn_stems *stems = sweep->stems;
    if (!sweep->near_count) {
        for (uint32_t i = 0; i < sweep->count; i++) {
            WRITE(sweep, segments, i, pressure, wf_zero());
            WRITE(sweep, segments, i, allowance, wf_zero());
        }
        return;
    }
    if (now->survey)
        survey(sweep);

    measure_clearances(sweep);
    float margin =
        v3_length(now->gravity) + (sweep->water_loads ? cling_range : resting_height) * now->metre;
    wf far_move = wv_dot(sweep->stems->root_move, sweep->stems->root_move);
    wm none = wf_less(wf_one(), wf_zero());
    progress strand = {stems->root_depth, wm_not(none), none};
    for (uint32_t i = 0; i < sweep->count; i++) {
        const mn_work *work = &sweep->work[i];
        wm pressed = wf_less(wf_zero(), READ(sweep, segments, i, pressure));
        // A strand with a buried root needs some of its length to climb out.
        strand.buried = wf_positive(wf_back(strand.buried, work->length, wf_splat(0.2f)));
        wf near_move = far_move;
        far_move = wv_dot(work->guess, work->guess);
        wm near = wm_not(stays_clear(work, pressed, wf_max(near_move, far_move), margin));
        if (!wm_any(near)) {
            WRITE(sweep, segments, i, allowance, strand.buried);
            strand.rooted = wm_and(strand.rooted, wf_less(wf_zero(), strand.buried));
            continue;
        }
        meet(sweep, i, near, &strand);
    }
    stems->emergence = next_emergence(stems->emergence, strand.pinched);
}
