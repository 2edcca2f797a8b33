// A director's damping.
#include "solver/direct_wide.h"

// The square of the rate of a strand's slowest swing, in radians a step. Bending and weight each
// give one, from the sum of their flexibilities (Dunkerley, 1894), and those add (Southwell, 1921).
static wf slowest_swing(const mn_sweep *sweep) {
    const mn_conditions *now = sweep->conditions;
    wf beam = wf_splat(1e-30f), chain = beam, beyond = wf_zero(), mass = beyond, reach = beyond;
    wv tip = sweep->work[sweep->count - 1].x;
    for (uint32_t i = sweep->count; i-- > 0;) {
        wf length = sweep->work[i].length;
        beyond = wf_add(beyond, length);
        mass = wf_add(mass, READ(sweep, links, i, mass));
        beam = wf_step(beam, wf_mul(mass, wf_square(beyond)),
                       wf_inverse(wf_scale(READ(sweep, links, i, stiffness), 3)));
        wv force = wv_step(wq_rotate(sweep->stems->root_turn, READ(sweep, links, i, hold)),
                           wv_splat(now->gravity), mass);
        chain =
            wf_add(chain, wf_div(wf_mul(mass, length), wf_max(wv_length(force), wf_splat(1e-20f))));
        wv near = wv_back(sweep->work[i].x, sweep->work[i].t, length);
        reach = wf_max(reach, wv_length(wv_sub(tip, near)));
    }
    // A curl swings as a straight strand would that reached no farther.
    wf coiling = wf_min(wf_div(beyond, wf_max(reach, wf_splat(1e-20f))), wf_splat(3));
    return wf_mul(wf_square(coiling), wf_add(wf_div(wf_splat(now->bending * beam_swing / 12), beam),
                                             wf_div(wf_splat(chain_swing), chain)));
}

// Critical damping is twice the rate of the swing. It is against the body, so that hair is not left
// behind when that travels.
void MN_WIDE(mn_damp)(mn_sweep *sweep) {
    wf critical = wf_scale(wf_min(wf_sqrt(slowest_swing(sweep)), wf_splat(100)), 2),
       along = wf_zero();
    for (uint32_t i = 0; i < sweep->count; i++) {
        mn_work *work = &sweep->work[i];
        along = wf_add(along, work->length);
        wf rate = wf_mul(critical, ramp_at(sweep->direction->damping, place_of(sweep, along)));
        wf k = wf_mul(rate, READ(sweep, links, i, mass));
        mn_load load = {{k, k, k, wf_zero(), wf_zero(), wf_zero()},
                        wv_scale(sweep->stems->root_move, k)};
        work->load = sum_of_loads(work->load, offset_load(load, work->drawn_in));
        // The more it is damped, the less the point goes as guessed.
        work->pull =
            wv_step(work->pull, offset_load(load, work->guess).a, wf_inverse(wf_offset(rate, 1)));
    }
}
