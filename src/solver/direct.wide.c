// A director's controls: stiffness, damping and the pull back to the groomed shape. Each is worked
// out from the strand as it now is, so that it suits hair that has been cut, combed or soaked.
#include "solver/solver.h"

// A `shape` of s is a spring that would swing a point at s / (1 − s) of this, in radians a second.
static const float shape_rate = 7, fastest_rate = 1000;
// The squares of the slowest swing of a clamped beam, in EI / m L⁴, and of a chain, in g / L.
static const float beam_swing = 12.362f, chain_swing = 1.446f;

// Each piece of the ramp adds as much of its rise as lies before `place`.
static wf ramp_at(const mane_ramp *ramp, wf place) {
    wf value = wf_splat(ramp->values[0]);
    place = wf_scale(place, (float)(ramp->value_count - 1));
    for (uint32_t i = 1; i < ramp->value_count; i++)
        value = wf_step(value, wf_saturate(wf_offset(place, 1 - (float)i)),
                        wf_splat(ramp->values[i] - ramp->values[i - 1]));
    return value;
}

// The shape's spring, per mass.
static wf spring_at(const mn_conditions *now, const mane_ramp *shape, wf place) {
    wf share = ramp_at(shape, place);
    wf rate = wf_div(wf_scale(share, shape_rate),
                     wf_max(wf_sub(wf_one(), share), wf_splat(shape_rate / fastest_rate)));
    return wf_square(wf_scale(rate, now->seconds));
}

// Takes a distance along the batch to a share of the whole strand.
WIDE wf place_of(const mn_sweep *sweep, wf along) {
    return wf_div(wf_add(sweep->behind, along),
                  wf_max(wf_add(sweep->behind, sweep->batch->length), wf_splat(1e-20f)));
}

// A joint takes the factor at the middle of the length that it stands for.
static void stiffen(mn_sweep *sweep) {
    const mn_direction *direction = sweep->direction;
    wf along = wf_zero(), before = wf_zero();
    for (uint32_t i = 0; i < sweep->batch->segment_count; i++) {
        mn_link link = sweep->links[i];
        wf middle = wf_step(along, wf_sub(link.length, before), wf_splat(0.25f));
        link.stiffness =
            wf_mul(link.stiffness, ramp_at(direction->stiffness, place_of(sweep, middle)));
        sweep->spare_links[i] = link;
        along = wf_add(along, link.length);
        before = link.length;
    }
    sweep->links = sweep->spare_links;
}

// The square of the rate of a strand's slowest swing, in radians a step. Bending and weight each
// give one, from the sum of their flexibilities (Dunkerley, 1894), and those add (Southwell, 1921).
static wf slowest_swing(const mn_sweep *sweep) {
    const mn_conditions *now = sweep->conditions;
    wf beam = wf_splat(1e-30f), chain = beam, beyond = wf_zero(), mass = beyond, reach = beyond;
    wv tip = sweep->work[sweep->batch->segment_count - 1].x;
    for (uint32_t i = sweep->batch->segment_count; i-- > 0;) {
        const mn_link *link = &sweep->links[i];
        beyond = wf_add(beyond, link->length);
        mass = wf_add(mass, link->mass);
        beam = wf_step(beam, wf_mul(mass, wf_square(beyond)),
                       wf_inverse(wf_scale(link->stiffness, 3)));
        wv force =
            wv_step(wq_rotate(sweep->batch->root_turn, link->hold), wv_splat(now->gravity), mass);
        chain = wf_add(
            chain, wf_div(wf_mul(mass, link->length), wf_max(wv_length(force), wf_splat(1e-20f))));
        wv near = wv_back(sweep->work[i].x, sweep->work[i].t, link->length);
        reach = wf_max(reach, wv_length(wv_sub(tip, near)));
    }
    // A curl swings as a straight strand would that reached no farther.
    wf coiling = wf_min(wf_div(beyond, wf_max(reach, wf_splat(1e-20f))), wf_splat(3));
    return wf_mul(wf_square(coiling), wf_add(wf_div(wf_splat(now->bending * beam_swing / 12), beam),
                                             wf_div(wf_splat(chain_swing), chain)));
}

void MN_WIDE(mn_direct)(mn_sweep *sweep) {
    const mn_conditions *now = sweep->conditions;
    const mn_direction *direction = sweep->direction;
    if (direction->stiffness)
        stiffen(sweep);
    if (!direction->damping && !direction->shape)
        return;
    wf swing = direction->damping ? slowest_swing(sweep) : wf_zero(), along = wf_zero();
    wq groomed = sweep->batch->root_turn;
    wv home = wv_add(sweep->batch->root, sweep->root_move);
    for (uint32_t i = 0; i < sweep->batch->segment_count; i++) {
        const mn_link *link = &sweep->links[i];
        mn_work *work = &sweep->work[i];
        along = wf_add(along, link->length);
        wf place = place_of(sweep, along), spring = wf_zero();
        wv push = wv_zero();
        if (direction->shape) {
            groomed = wq_unit(wq_mul(groomed, link->rest));
            home = wv_step(home, wq_z_axis(groomed), link->length);
            spring = spring_at(now, direction->shape, place);
            push = wv_scale(wv_sub(home, work->x), spring);
        }
        // Critical damping is twice the rate of the swing. It is against the body, so that hair is
        // not left behind when that travels.
        wf ratio = direction->damping ? ramp_at(direction->damping, place) : wf_zero();
        wf damper =
            wf_mul(wf_scale(ratio, 2), wf_min(wf_sqrt(wf_add(swing, spring)), wf_splat(100)));
        add_spring(work, link->mass, wv_step(push, sweep->root_move, damper),
                   wf_add(spring, damper));
    }
}
