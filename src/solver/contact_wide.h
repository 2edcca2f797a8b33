// The part of contact that follows the solve: noting its force, and swinging out what sank in.
#ifndef MN_CONTACT_WIDE_H
#define MN_CONTACT_WIDE_H

#include "solver/obstacle_wide.h"
#include "solver/pair_wide.h"

// Hair rests on a springy layer this far above an obstacle, in metres, and never passes the
// middle of the layer. Were both at one height, resting hair would jitter between the two.
static const float resting_height = 1e-3f, least_height = 0.5e-3f;
// How far a stuck contact gives before it slides, in metres.
static const float shear_limit = 5e-5f;

// A distance from the middle of segment i, as one from its surface.
WIDE wf less_girth(const mn_sweep *sweep, uint32_t i, wf distance) {
    return sweep->girths ? wf_sub(distance, sweep->girths[i].kept) : distance;
}

// `near` and near + swing are how the linear solve moves the segment's two ends.
WIDE void feel_contact(const mn_sweep *sweep, uint32_t i, wv near, wv swing) {
    const mn_work *work = &sweep->work[i];
    if (!work->touched) {
        WRITE(sweep, segments, i, pressure, wf_zero());
        return;
    }
    const mn_contact *contact = &work->contact;
    wv slide = wv_sub(wv_step(near, swing, contact->place), contact->motion);
    wf squeeze = wf_sub(wf_positive(wf_neg(contact->gap)), wv_dot(contact->normal, slide));
    WRITE(sweep, segments, i, pressure, wf_mul(contact->stiffness, wf_positive(squeeze)));

    wv shear = wv_across(wv_add(contact->shear, slide), contact->normal);
    wf limit = wf_splat(shear_limit * sweep->conditions->metre);
    shear = wv_scale(shear, wf_div(limit, wf_max(wv_length(shear), limit)));
    wm meets = wf_less(wf_zero(), contact->stiffness);
    WRITE(sweep, segments, i, shear, wv_select(meets, shear, READ(sweep, segments, i, shear)));
}

// Turns the direction `to` until a point `lever` along it has risen by `depth` along the normal.
WIDE wv lifted(wv to, wv normal, wf depth, wf lever) {
    wf rise = wv_dot(to, normal);
    wv level = wv_back(to, normal, rise);
    rise = wf_min(wf_add(rise, wf_div(depth, wf_max(lever, wf_splat(1e-12f)))), wf_one());
    wf run = wf_sqrt(wf_positive(wf_back(wf_one(), rise, rise)));
    wv result = wv_unit(wv_step(wv_scale(normal, rise), wv_unit(level), run));
    return wv_select(wf_less(wf_zero(), depth), result, to);
}

// A touch near the joint has little leverage, and must not fling the far end about.
WIDE wf leverage(wf place, wf length) { return wf_mul(wf_max(place, wf_splat(0.4f)), length); }

// A segment that was meeting this obstacle, and now lies alongside it on the other side, has gone
// through: it is as deep as the way back is long.
WIDE surface on_first_side(surface found, const mn_contact *contact, const mn_obstacle *obstacle,
                           uint32_t index, wf place) {
    wm same = wf_less(wf_abs(wf_offset(contact->obstacle, -(float)index)), wf_splat(0.5f));
    wm met = wm_and(same, wf_less(wf_zero(), contact->stiffness));
    wm beyond = wf_less(wv_dot(found.normal, contact->normal), wf_splat(-0.3f));
    wm through = wm_and(wm_and(met, beyond), wf_less(place, wf_one()));
    return (surface){
        wf_select(through, wf_sub(wf_splat(-2 * obstacle->radius), found.distance), found.distance),
        wv_select(through, wv_sub(wv_zero(), found.normal), found.normal)};
}

// The direction nearest to `to` that keeps segment i out of the obstacles, once its near end has
// moved by `moved`.
WIDE wv swing_clear(const mn_sweep *sweep, uint32_t i, wv moved, wv to) {
    const mn_work *work = &sweep->work[i];
    wf length = work->length;
    wv far_moved = wv_step(moved, wv_sub(to, work->t), length);
    wf safe = wf_positive(work->clearance);
    wm clear = wf_less(wv_dot(far_moved, far_moved), wf_square(safe));
    if (wm_all(clear))
        return to;

    wv near = wv_add(wv_back(work->x, work->t, length), moved);
    wf floor = wf_sub(wf_splat(least_height * sweep->conditions->metre),
                      READ(sweep, segments, i, allowance));
    for (uint32_t k = 0; k < sweep->near_count; k++) {
        const mn_obstacle *obstacle = sweep->solids.near[k];
        wv e = wv_scale(to, length);
        wf place = obstacle->thin ? nearest_place(obstacle, near, e, i == 0) : wf_one();
        surface found = nearest_surface(obstacle, wv_step(near, e, place));
        if (obstacle->thin && work->touched)
            found = on_first_side(found, &work->contact, obstacle, k, place);
        wf depth = unless_whole_batch(clear, wf_sub(floor, less_girth(sweep, i, found.distance)));
        wm sunk = wf_less(wf_zero(), depth);
        if (wm_any(sunk)) {
            to = lifted(to, found.normal, depth, leverage(place, length));
            WRITE(sweep, segments, i, pressure,
                  wf_max(READ(sweep, segments, i, pressure), wf_where(sunk, wf_splat(1e-15f))));
        }
    }
    return to;
}

#endif
