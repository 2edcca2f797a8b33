// A director's controls: stiffness, damping and the pull back to the groomed shape. Each is worked
// out from the strand as it now is, so that it suits hair that has been cut, combed or soaked.
#include "solver/solver.h"

// A `shape` of s alone would swing a limp strand at s / (1 − s) of this, in radians a second.
static const float shape_rate = 9, fastest_rate = 1000;
// Its pull is halved this far from home, as a share of the strand's length.
static const float shape_range = 0.06f;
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

// Each segment is pulled toward its groomed direction, as the hold pulls it. That fades where its
// near end is far from home, so that hair flies free once it is thrown, and is drawn back from the
// root outward, along the way that it came. A pull on its points would jam it against a shoulder.
static void pull_home(mn_sweep *sweep) {
    const mn_batch *batch = sweep->batch;
    wq groomed = {wv_zero(), wf_one()};
    wv home = wv_zero(), near = batch->root;
    wf along = wf_zero(),
       range = wf_offset(wf_square(wf_scale(batch->length, shape_range)), 1e-30f);
    for (uint32_t i = 0; i < batch->segment_count; i++) {
        mn_link link = sweep->links[i];
        wf middle = wf_step(along, link.length, wf_splat(0.5f));
        wf share = ramp_at(sweep->direction->shape, place_of(sweep, middle));
        wf rate = wf_div(wf_scale(share, shape_rate * sweep->conditions->seconds),
                         wf_max(wf_sub(wf_one(), share), wf_splat(shape_rate / fastest_rate)));
        wf gravity = wf_mul(wf_square(rate), wf_scale(batch->length, 1 / chain_swing));
        wv astray = wv_sub(wv_sub(near, batch->root), wq_rotate(batch->root_turn, home));
        wf nearness = wf_div(range, wf_add(range, wv_dot(astray, astray)));
        wf beyond = wf_where(wf_less(wf_zero(), link.length), wf_sub(batch->length, middle));
        groomed = wq_unit(wq_mul(groomed, link.rest));
        wv t = wq_z_axis(groomed);
        link.hold = wv_step(link.hold, t, wf_mul(wf_mul(gravity, beyond), nearness));
        sweep->spare_links[i] = link;
        home = wv_step(home, t, link.length);
        near = sweep->work[i].x;
        along = wf_add(along, link.length);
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

// Critical damping is twice the rate of the swing. It is against the body, so that hair is not left
// behind when that travels.
static void damp(const mn_sweep *sweep) {
    wf critical = wf_scale(wf_min(wf_sqrt(slowest_swing(sweep)), wf_splat(100)), 2),
       along = wf_zero();
    for (uint32_t i = 0; i < sweep->batch->segment_count; i++) {
        mn_work *work = &sweep->work[i];
        along = wf_add(along, sweep->links[i].length);
        wf rate = wf_mul(critical, ramp_at(sweep->direction->damping, place_of(sweep, along)));
        wf k = wf_mul(rate, sweep->links[i].mass);
        mn_load load = {{k, k, k, wf_zero(), wf_zero(), wf_zero()}, wv_scale(sweep->root_move, k)};
        work->load = sum_of_loads(work->load, offset_load(load, work->drawn_in));
        // The more it is damped, the less the point goes as guessed.
        work->pull =
            wv_step(work->pull, offset_load(load, work->guess).a, wf_inverse(wf_offset(rate, 1)));
    }
}

void MN_WIDE(mn_direct)(mn_sweep *sweep) {
    if (sweep->direction->stiffness)
        stiffen(sweep);
    if (sweep->direction->shape)
        pull_home(sweep);
    if (sweep->direction->damping)
        damp(sweep);
}
