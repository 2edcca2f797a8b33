// The air's part in the solver.
#ifndef MN_AIR_WIDE_H
#define MN_AIR_WIDE_H

#include "base/wide_vector.h"
#include "sim/air.h"

// Force per mass and per speed, along a strand and across it.
typedef struct drag {
    wf along, across;
} drag;

// Two parabolas that pass for sin 2πx.
WIDE wf ripple(wf x) {
    wf near = wf_sub(x, wf_round(x));
    return wf_mul(near, wf_back(wf_splat(8), wf_splat(16), wf_abs(near)));
}

WIDE wv wind_at(const mn_breeze *air, wv x) {
    wv wind = wv_splat(air->wind);
    for (uint32_t i = 0; i < air->wave_count; i++) {
        const mn_wave *wave = &air->waves[i];
        wf cycles = wf_offset(wv_dot(wv_splat(wave->number), x), wave->phase);
        wind = wv_step(wind, wv_splat(wave->amplitude), ripple(cycles));
    }
    return wind;
}

// Slow air drags half as much along a fibre as across it, and fast air far less than that.
WIDE drag drag_on(const mn_breeze *air, wv t, wv flow) {
    wf axial = wv_dot(flow, t);
    wf broadside = wf_sqrt(wf_positive(wf_back(wv_dot(flow, flow), axial, axial)));
    return (drag){wf_offset(wf_scale(wf_abs(axial), 0.04f * air->turbulent), 0.5f * air->viscous),
                  wf_offset(wf_scale(broadside, air->turbulent), air->viscous)};
}

WIDE wv drag_times(drag rates, wv t, wv flow) {
    wf axial = wf_mul(wv_dot(flow, t), wf_sub(rates.along, rates.across));
    return wv_step(wv_scale(flow, rates.across), t, axial);
}

#endif
