// The air's part in the solver.
#ifndef MN_AIR_WIDE_H
#define MN_AIR_WIDE_H

#include "base/wide_vector.h"
#include "solver/air.h"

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
    wf speed = wf_splat(air->speed);
    for (uint32_t i = 0; i < air->jet_count; i++) {
        const mn_jet *jet = &air->jets[i];
        wv away = wv_sub(x, wv_splat(jet->position)), out = wv_unit(away);
        wf cosine = wv_dot(out, wv_splat(jet->direction));
        wf cone = wf_saturate(wf_scale(wf_offset(cosine, -jet->edge), jet->sharpness));
        wf blast = wf_div(wf_scale(cone, jet->speed),
                          wf_offset(wf_scale(wv_dot(away, away), jet->falloff), 1));
        wind = wv_step(wind, out, blast);
        speed = wf_add(speed, blast);
    }
    wv gust = wv_zero();
    for (uint32_t i = 0; i < air->wave_count; i++) {
        const mn_wave *wave = &air->waves[i];
        wf cycles = wf_offset(wv_dot(wv_splat(wave->number), x), wave->phase);
        gust = wv_step(gust, wv_splat(wave->amplitude), ripple(cycles));
    }
    return air->wave_count ? wv_step(wind, gust, speed) : wind;
}

// Slow air drags half as much along a fibre as across it, and fast air far less than that.
WIDE drag drag_on(const mn_drag *air, wv t, wv flow) {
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
