// What a curve is like at eight vertices: its pigment, its wetness and its place in the picture.
#ifndef MN_STRAND_H
#define MN_STRAND_H

#include "groom/strands.h"
#include "render/fibre.h"
#include "render/frame.h"
#include "render/shadow_lookup.h"

// What is the same all along a curve.
typedef struct strand {
    wv root, tip; // absorptions, unless its points have colours
    const mn_curves *curves;
    const mn_curve *curve;
    float pigment; // a factor on absorption
} strand;

WIDE strand strand_of(const mn_curves *curves, const mn_curve *curve) {
    const mane_look *look = &curve->hair->look;
    bool grey = mn_chance(curve->seed, MN_GREY) < 2 * look->grey - 1;
    float stray = curve->kind == MN_FIBRE ? mn_curve_trait(curve, MN_PIGMENT) : 0;
    return (strand){.root = look_absorption(look),
                    .tip = look->tip_length > 0 ? tip_absorption(look) : wv_zero(),
                    .curves = curves,
                    .curve = curve,
                    .pigment = grey ? GREY_PIGMENT : 1 + 0.9f * stray};
}

// One of the `stride` floats that each of the strand's points has, at `joint` among them.
WIDE wf between_points(const strand *s, const float *values, uint32_t stride, wf joint) {
    const mane_strands *strands = &s->curve->hair->strands;
    values += (size_t)stride * strands->offsets[s->curve->strand];
    float last_span = (float)mn_segment_count(strands, s->curve->strand) - 1;
    wf point = wf_min(wf_floor(joint), wf_splat(last_span)), place = wf_scale(point, (float)stride);
    return wf_lerp(wf_pick(values, place), wf_pick(values + stride, place), wf_sub(joint, point));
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
    return wv_scale(absorption, wf_splat(s->pigment));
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

// In pixels, but for the depth.
typedef struct projected {
    wf x, y, depth, width;
} projected;

// How far ink lies behind its lock. It comes closer toward the tip, where locks part.
WIDE wf ink_depth(const mn_curve *curve, uint32_t vertex) {
    wf along = wf_scale(wf_offset(wf_lane_index(), (float)(vertex - curve->first)),
                        1 / (float)(curve->count - 1));
    wf widths = wf_lerp(wf_splat(50), wf_splat(11 + 8 * mn_chance(curve->seed, MN_SHADE)),
                        wf_smooth(wf_scale(along, 1.5f)));
    return wf_scale(widths, curve->hair->look.width);
}

WIDE projected project(const mn_frame *frame, const mn_curve *curve, uint32_t vertex) {
    const mn_camera *camera = &frame->scene.camera;
    wv offset = wv_sub(position_from(&frame->curves, vertex), wv_splat(camera->position));
    wf depth = wv_dot(offset, wv_splat(camera->forward));
    wf scale = wf_div(wf_splat(camera->focal), wf_max(depth, wf_splat(camera->near)));
    projected p = {wf_horner(wv_dot(offset, wv_splat(camera->right)), scale, camera->center.x),
                   wf_horner(wv_dot(offset, wv_splat(camera->down)), scale, camera->center.y),
                   depth, wf_mul(wf_load(frame->curves.width + vertex), scale)};
    // A lock stands for hair all round its strand, and so stays clear of the skin under it.
    if (curve->kind != MN_FIBRE)
        p.depth = wf_offset(p.depth, -40 * curve->hair->look.width);
    if (curve->kind == MN_INK) {
        p.depth = wf_add(p.depth, ink_depth(curve, vertex));
        p.width = wf_offset(p.width, 2 * curve->hair->look.toon_outline);
    }
    return p;
}

WIDE void store_vertices(const mn_frame *frame, const mn_curve *curve, uint32_t vertex, wv radiance,
                         wf band, wf ring) {
    projected p = project(frame, curve, vertex);
    float place[3][LANES], color[3][LANES], rest[3][LANES];
    wv_store(place, (wv){p.x, p.y, p.depth});
    wv_store(color, radiance);
    wv_store(rest, (wv){p.width, band, ring});
    for (uint32_t i = 0; i < LANES; i++)
        frame->vertices[vertex + i] =
            (mn_lit_vertex){.x = place[0][i],
                            .y = place[1][i],
                            .width = rest[0][i],
                            .depth = place[2][i],
                            .opacity = frame->curves.opacity[vertex + i],
                            .radiance = {color[0][i], color[1][i], color[2][i]},
                            .band = rest[1][i],
                            .ring = rest[2][i]};
}

#endif
