// Lights each vertex as it looks from the side on which it lies most open.
#include "cards/fibres.h"
#include "render/quirks.h"
#include "render/skylight.h"

// Lamps would bring out the differences between wisps, so these are baked in.
#define STREAKS 1.3f
// The share of its own colour that buried hair keeps. Motion uncovers it, and engines shade it
// again.
#define FILL 0.22f
#define SHEEN 2.6f // the irradiance of a lamp, beside the sky's π

typedef struct exposure {
    wv outward;
    wf open, buried;
} exposure;

// The bent normal of Landis (2002). Light fades slowly here, so that deep hair has one too.
WIDE exposure exposure_at(const mn_fibres *fibres, uint32_t first, wv point) {
    // This settles which way a thin sheet faces, which is as open on one side as on the other.
    wv away = wv_unit(wv_sub(point, wv_splat(fibres->center))), bent = wv_zero();
    wf clear = wf_zero(), unblocked = wf_splat(1e-3f), total = wf_splat(1e-6f);
    for (uint32_t i = first; i < MN_SKY_DIRECTIONS; i += 2) {
        const mn_shadow *shadow = &fibres->frame.shadows.sky[i];
        wv on_hair = on_grid(&shadow->hair.grid, point);
        wv on_meshes = on_grid(&shadow->meshes.grid, point);
        on_hair.z = wf_offset(on_hair.z, -SKY_LIFT);
        on_meshes.z = wf_offset(on_meshes.z, -0.5f);
        wf open = past_meshes(&shadow->meshes, on_meshes);
        wf before = fibres_before(&shadow->hair, on_hair);
        wf weight = wf_div(open, wf_offset(before, 2));
        bent = wv_step(bent, wv_splat(shadow->toward), weight);
        total = wf_add(total, weight);
        clear = wf_step(clear, open, wf_decay(before));
        unblocked = wf_add(unblocked, open);
    }
    return (exposure){wv_unit(wv_step(bent, away, wf_scale(total, 0.25f))),
                      wf_scale(clear, 1.0f / LOOKS), wf_rest(wf_div(clear, unblocked))};
}

// A soft lamp above the viewer, for the sheen by which the eye knows hair. A plain material's own
// highlight is too faint for that, and knows nothing of what is painted on a card.
WIDE wv sheen_of(fibre f, wv to_viewer, wf open) {
    wv level = wv_unit(wv_mul(to_viewer, wv_splat(v3(1, 0.2f, 1))));
    angles a = angles_of(f.tangent, wv_unit(wv_add(level, wv_splat(v3(0, 0.9f, 0)))),
                         wv_unit(wv_add(level, wv_splat(v3(0, 0.15f, 0)))));
    a.blur = 0.002f;
    return wv_scale(single_scattering(&f, &a), wf_scale(open, SHEEN));
}

WIDE void light_vertices(const mn_fibres *fibres, const strand *s, const quirks *q,
                         uint32_t index) {
    const mn_curve *curve = s->curve;
    uint32_t vertex = curve->first + index, directions = curve->seed % 2;
    wv point = position_from(s->curves, vertex);
    fibre f = fibre_at(s, q, index);
    exposure e = exposure_at(fibres, directions, point);
    medium m = medium_of(f.absorption, f.wet.darkening);
    wv to_viewer =
        wv_unit(wv_back(e.outward, f.tangent, wf_scale(wv_dot(e.outward, f.tangent), 0.7f)));
    wv color = skylight_at(&fibres->frame, directions, point, f.tangent, to_viewer, &m).radiance;
    color = wv_step(color, wv_step(color_of(f.absorption), m.returned, wf_splat(0.2f)),
                    wf_scale(e.buried, FILL));
    color = wv_add(color, sheen_of(f, to_viewer, wf_saturate(wf_scale(e.open, 2.5f))));
    color = wv_scale(color, wf_splat(1 + STREAKS * mn_curve_trait(curve, MN_SHADE)));

    float colors[3][LANES], outward[3][LANES], open[LANES], buried[LANES];
    wv_store(colors, color);
    wv_store(outward, e.outward);
    wf_store(open, e.open);
    wf_store(buried, e.buried);
    for (uint32_t i = 0; i < LANES; i++)
        fibres->lit[vertex + i] = (mn_lit){{colors[0][i], colors[1][i], colors[2][i]},
                                           {outward[0][i], outward[1][i], outward[2][i]},
                                           open[i],
                                           buried[i]};
}

void MN_WIDE(mn_light_for_cards)(void *context, uint32_t item, uint32_t worker) {
    (void)worker;
    const mn_fibres *fibres = context;
    const mn_curves *curves = &fibres->frame.curves;
    for (uint32_t c = item * MN_CURVE_BATCH; c < u_min((item + 1) * MN_CURVE_BATCH, curves->count);
         c++) {
        strand s = strand_of(&fibres->frame, &curves->curves[c]);
        quirks q = quirks_of(s.curve);
        for (uint32_t i = 0; i < s.curve->count; i += LANES)
            light_vertices(fibres, &s, &q, i);
    }
}
