// What a curve is like at eight vertices: its pigment and its wetness.
#ifndef MN_STRAND_H
#define MN_STRAND_H

#include "groom/strands.h"
#include "render/fibre.h"
#include "render/frame.h"
#include "render/shadow_lookup.h"
#include "render/texture.h"

// What is the same all along a curve.
typedef struct strand {
    wv root, tip; // absorptions, unless its points have colours
    const mn_curves *curves;
    const mn_curve *curve;
    const float *from_srgb;
    float pigment, paint; // factors on the absorption of each
} strand;

WIDE strand strand_of(const mn_frame *frame, const mn_curve *curve) {
    const mane_look *look = &curve->hair->look;
    bool grey = mn_chance(curve->seed, MN_GREY) < 2 * look->grey - 1;
    float stray = curve->kind == MN_FIBRE ? mn_curve_trait(curve, MN_PIGMENT) : 0;
    return (strand){.root = look_absorption(look),
                    .tip = look->tip_length > 0 ? tip_absorption(look) : wv_zero(),
                    .curves = &frame->curves,
                    .from_srgb = frame->from_srgb,
                    .curve = curve,
                    .pigment = grey ? GREY_PIGMENT : 1 + 0.9f * stray,
                    .paint = 1 + 0.9f * stray};
}

// One of the `stride` floats that each of the strand's points has, at `joint` among them.
WIDE wf between_points(const strand *s, const float *values, uint32_t stride, wf joint) {
    const mane_strands *strands = &s->curve->hair->strands;
    values += (size_t)stride * strands->offsets[s->curve->strand];
    float last_span = (float)mn_segment_count(strands, s->curve->strand) - 1;
    wf point = wf_min(wf_floor(joint), wf_splat(last_span)), place = wf_scale(point, (float)stride);
    return wf_lerp(wf_pick(values, place), wf_pick(values + stride, place), wf_sub(joint, point));
}

// The dye that would have an absorption: dye_absorption in reverse.
WIDE wv color_of(wv absorption) { return wv_decay(wv_sqrt(absorption), wf_splat(DYE_SCALE)); }

// Paint is mixed as a colour and not as a pigment, so that it keeps its hue on the darkest hair.
WIDE wv under_paint(const strand *s, wv absorption, wf joint) {
    const mane_strands *strands = &s->curve->hair->strands;
    const mane_rgba *paint = strands->paint + strands->offsets[s->curve->strand];
    uint32_t last_span = mn_segment_count(strands, s->curve->strand) - 1;
    float joints[LANES], colors[3][LANES], alphas[LANES];
    wf_store(joints, joint);
    for (uint32_t i = 0; i < LANES; i++) {
        uint32_t point = u_min((uint32_t)joints[i], last_span);
        mn_film film =
            mn_film_between(paint[point], paint[point + 1], joints[i] - (float)point, s->from_srgb);
        colors[0][i] = film.color.x;
        colors[1][i] = film.color.y;
        colors[2][i] = film.color.z;
        alphas[i] = film.alpha;
    }
    // The film's opacity is squared, or a soft edge would look hard against dark hair.
    wf alpha = wf_square(wf_load(alphas));
    wv film = wv_scale(wv_load(colors[0], colors[1], colors[2]), wf_load(alphas));
    wv color = wv_step(film, color_of(absorption), wf_rest(alpha));
    wv dye = {dye_absorption(color.x), dye_absorption(color.y), dye_absorption(color.z)};
    dye = wv_scale(dye, wf_lerp(wf_one(), wf_splat(s->paint), alpha));
    return wv_select(wf_less(wf_zero(), alpha), dye, absorption);
}

// `indices` count vertices from the curve's root.
WIDE wv absorption_at(const strand *s, wf indices, wf joint) {
    const vec3 *colors = s->curve->hair->strands.colors;
    float tip_length = s->curve->hair->look.tip_length;
    wv absorption = s->root;
    if (colors)
        absorption = (wv){dye_absorption(between_points(s, &colors->x, 3, joint)),
                          dye_absorption(between_points(s, &colors->y, 3, joint)),
                          dye_absorption(between_points(s, &colors->z, 3, joint))};
    else if (tip_length > 0)
        absorption = mix_pigments(
            s->root, s->tip,
            tip_share(tip_length, wf_scale(indices, 1 / (float)(s->curve->count - 1))));
    absorption = wv_scale(absorption, wf_splat(s->pigment));
    return s->curve->hair->strands.paint ? under_paint(s, absorption, joint) : absorption;
}

WIDE wetting wetting_at(const strand *s, wf joint) {
    const mn_scene_hair *hair = s->curve->hair;
    return wetting_of(&hair->look, hair->wetness
                                       ? wf_saturate(between_points(s, hair->wetness, 1, joint))
                                       : wf_splat(hair->look.wetness));
}

WIDE wv position_from(const mn_curves *curves, ptrdiff_t vertex) {
    return wv_load(curves->x + vertex, curves->y + vertex, curves->z + vertex);
}

WIDE void store_lights(mn_vertex_light *lights, wv radiance, wf band, wf ring) {
    float color[3][LANES], bands[LANES], rings[LANES];
    wv_store(color, radiance);
    wf_store(bands, band);
    wf_store(rings, ring);
    for (uint32_t i = 0; i < LANES; i++)
        lights[i] = (mn_vertex_light){{color[0][i], color[1][i], color[2][i]}, bands[i], rings[i]};
}

#endif
