// How each fibre differs from its neighbours in the light.
#ifndef MN_QUIRKS_H
#define MN_QUIRKS_H

#include "render/strand.h"

// Fibres gather in wisps finer than a lamp's map, and the lift of a look-up passes over the
// nearest.
#define LAMP_SHADE 1.55f

typedef struct quirks {
    float exposure; // a factor on the fibres before it: a map knows only their mean
    float variance, lean, shine, twist_rate, twist_phase;
} quirks;

static inline quirks quirks_of(const mn_curve *curve) {
    return (quirks){.exposure = LAMP_SHADE * f_max(1 + 1.75f * mn_curve_trait(curve, MN_SHADE), 0),
                    .variance = roughness_variance(curve->hair->look.roughness),
                    .lean = 0.3f * mn_curve_trait(curve, MN_TILT),
                    .shine = f_max(1 + 2 * mn_curve_trait(curve, MN_SHINE), 0),
                    .twist_rate = 30 * (1 + 0.8f * mn_curve_trait(curve, MN_TWIST)),
                    .twist_phase = 1 + mn_chance(curve->seed, MN_PHASE)};
}

// A wave along a curve, within ± the look's variation, with `rate` crests to a turn of the fibre.
WIDE wf wave_at(const mn_curve *curve, const quirks *q, uint32_t index, float rate) {
    float step = q->twist_rate * curve->length / ((float)curve->count - 1);
    wf turns = wf_scale(
        wf_offset(wf_scale(wf_offset(wf_lane_index(), (float)index), step), q->twist_phase), rate);
    wf wave = wf_offset(wf_scale(wf_abs(wf_sub(turns, wf_round(turns))), 4), -1);
    return wf_scale(wf_min(wave, wf_one()), curve->hair->look.variation);
}

// `index` counts from the curve's root.
WIDE fibre fibre_at(const strand *s, const quirks *q, uint32_t index) {
    const mn_curve *curve = s->curve;
    ptrdiff_t vertex = curve->first + index;
    float last = (float)curve->count - 1;
    wf indices = wf_offset(wf_lane_index(), (float)index);
    wv here = position_from(s->curves, vertex);
    wv before = wv_select(wf_less(wf_zero(), indices), position_from(s->curves, vertex - 1), here);
    wv after =
        wv_select(wf_less(indices, wf_splat(last)), position_from(s->curves, vertex + 1), here);

    // The fibre's oval section turns slowly, and its scales catch the light here and there.
    wf wave = wave_at(curve, q, index, 1);
    wf sparkle = wf_scale(wave_at(curve, q, index, 1.7f), 0.6f);
    wf joint = wf_load(s->curves->joint + vertex);
    return (fibre){.tangent = wv_unit(wv_sub(after, before)),
                   .absorption = absorption_at(s, indices, joint),
                   .variance = wf_splat(q->variance),
                   .tilt = wf_splat(CUTICLE_TILT),
                   .lean = wf_offset(wf_scale(wave, 0.1f), q->lean),
                   .shine = wf_scale(wf_offset(sparkle, 1), q->shine),
                   .glint = wf_offset(wave, 1),
                   .wet = wetting_at(s, joint)};
}

#endif
