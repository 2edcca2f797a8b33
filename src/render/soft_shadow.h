// The shadows that fall on meshes, which soften with distance from what casts them.
#ifndef MN_SOFT_SHADOW_H
#define MN_SOFT_SHADOW_H

#include "render/shadow_lookup.h"

// The tangent of the angle from a lamp's centre to its rim, which softens its shadows.
#define LAMP_RADIUS 0.075f
// The widest half shadow, in texels of a depth map.
#define WIDEST_BLUR 12.0f
// How far from hair its shadow has lost half of its colour, m.
#define GREYING_DISTANCE 0.03f

// A sunflower pattern on the unit disc.
enum { TAPS = 12 };
static const mane_vec2 DISC[TAPS] = {{0.204f, 0},       {-0.261f, 0.239f},  {0.040f, -0.455f},
                                     {0.329f, 0.429f},  {-0.603f, -0.107f}, {0.571f, -0.363f},
                                     {-0.191f, 0.711f}, {-0.364f, -0.702f}, {0.791f, 0.289f},
                                     {-0.822f, 0.339f}, {0.396f, -0.847f},  {0.293f, 0.934f}};

// A point of a disc of `radius` texels across the light, moved along the light onto a surface's
// plane, and a little before it in case the surface curves.
WIDE wv moved_over(wv at, wv slope, wf radius, wf x, wf y) {
    wf z = wf_back(wf_step(wf_mul(slope.x, x), slope.y, y), slope.z, radius);
    return wv_add(at, (wv){x, y, z});
}

WIDE wv tap_around(wv at, wv slope, wf radius, int tap) {
    return moved_over(at, slope, radius, wf_scale(radius, DISC[tap].x),
                      wf_scale(radius, DISC[tap].y));
}

// For moved_over: how a surface's depth changes by column and by row, and its allowance.
WIDE wv slope_on(const mn_light_grid *grid, wv at, wv normal) {
    wv n = wv_scale(wv_affine_vector(&grid->from_world, normal), wf_splat(grid->texel));
    if (grid->nearness > 0) {
        wf height = wf_div(wv_dot(n, wv_sub(at, wv_splat(grid->pivot))), magnification(grid, at));
        n.z = wf_step(n.z, height, wf_splat(grid->nearness));
        n = wv_unit(n);
    }
    wf run = wf_inverse(wf_max(wf_neg(n.z), wf_splat(0.2f)));
    return (wv){wf_mul(n.x, run), wf_mul(n.y, run), wf_scale(run, 0.4f)};
}

// The radius of the half shadow, from the mean distance to what casts it (Fernando, 2005).
WIDE wf blur_radius(const mn_light_grid *grid, const float *depths, wv at, wv slope, wf search,
                    float lamp_radius) {
    wf sum = wf_zero(), count = wf_splat(0.01f);
    for (int i = 0; i < TAPS; i++) {
        wv tap = tap_around(at, slope, search, i);
        wf gap = wf_sub(tap.z, wf_pick(depths, footprint_at(grid, tap).texels[0]));
        wf blocked = wf_saturate(gap);
        sum = wf_step(sum, gap, blocked);
        count = wf_add(count, blocked);
    }
    return wf_min(wf_scale(wf_div(sum, count), lamp_radius), wf_splat(WIDEST_BLUR));
}

// Lifting a point off its surface keeps it out of its own texel's shadow.
WIDE wv lifted_onto(const mn_light_grid *grid, wv point, wv normal) {
    return on_grid(grid, wv_step(point, normal, wf_splat(grid->texel)));
}

WIDE wf lamp_past_meshes(const mn_depth_map *map, wv point, wv normal, float lamp_radius) {
    wv at = lifted_onto(&map->grid, point, normal), slope = slope_on(&map->grid, at, normal);
    wf radius =
        blur_radius(&map->grid, map->depths, at, slope, wf_splat(WIDEST_BLUR / 2), lamp_radius);
    if (!wm_any(wf_less(wf_zero(), radius)))
        return past_meshes(map, at);
    radius = wf_max(radius, wf_one());
    wf open = wf_zero();
    for (int i = 0; i < TAPS; i++)
        open = wf_add(open, past_meshes(map, tap_around(at, slope, radius, i)));
    return wf_scale(open, 1.0f / TAPS);
}

WIDE wv lamp_past_hair(const mn_opacity_map *map, wv point, wv normal, wv extinction,
                       float lamp_radius) {
    wv at = on_grid(&map->grid, point), slope = slope_on(&map->grid, at, normal), open = wv_zero();
    slope.z = wf_zero();
    wf radius =
        blur_radius(&map->grid, map->fronts, at, slope, wf_splat(WIDEST_BLUR / 4), lamp_radius);
    if (!wm_any(wf_less(wf_zero(), radius)))
        return wv_decay(extinction, fibres_before(map, at));
    // Light that fibres let through fans out, so that a distant shadow has less of their colour.
    extinction = wv_lerp(
        extinction, wv_grey(wf_one()),
        wf_div(radius, wf_offset(radius, GREYING_DISTANCE * lamp_radius / map->grid.texel)));
    for (int i = 0; i < TAPS; i++)
        open = wv_add(open,
                      wv_decay(extinction, fibres_before(map, tap_around(at, slope, radius, i))));
    return wv_scale(open, wf_splat(1.0f / TAPS));
}

#endif
