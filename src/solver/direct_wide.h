// What a director's controls share. Each is worked out from the strand as it now is, so that it
// suits hair that has been cut, combed or soaked.
#ifndef MN_DIRECT_WIDE_H
#define MN_DIRECT_WIDE_H

#include "solver/pair_wide.h"

// The squares of the slowest swing of a clamped beam, in EI / m L⁴, and of a chain, in g / L.
static const float beam_swing = 12.362f, chain_swing = 1.446f;

// Each piece of the ramp adds as much of its rise as lies before `place`.
static inline wf ramp_at(const mane_ramp *ramp, wf place) {
    wf value = wf_splat(ramp->values[0]);
    place = wf_scale(place, (float)(ramp->value_count - 1));
    for (uint32_t i = 1; i < ramp->value_count; i++)
        value = wf_step(value, wf_saturate(wf_offset(place, 1 - (float)i)),
                        wf_splat(ramp->values[i] - ramp->values[i - 1]));
    return value;
}

// Takes a distance along the batch to a share of the whole strand.
WIDE wf place_of(const mn_sweep *sweep, wf along) {
    return wf_div(wf_add(sweep->stems->behind, along),
                  wf_max(wf_add(sweep->stems->behind, sweep->stems->length), wf_splat(1e-20f)));
}

#endif
