// Reads shadow maps at eight points at once. A point named `at` is on its map's grid.
#ifndef MN_SHADOW_LOOKUP_H
#define MN_SHADOW_LOOKUP_H

#include "render/shadow.h"
#include "render/wide_light.h"

// The four texels around a point, and its place among them.
typedef struct footprint {
    wf texels[4];
    wf right, below;
} footprint;

WIDE footprint footprint_at(const mn_light_grid *grid, wv at) {
    float width = (float)grid->width, height = (float)grid->height;
    wf x = wf_clamp(at.x, wf_zero(), wf_splat(width - 1.001f));
    wf y = wf_clamp(at.y, wf_zero(), wf_splat(height - 1.001f));
    wf column = wf_floor(x), row = wf_floor(y), first = wf_add(wf_scale(row, width), column);
    return (footprint){
        {first, wf_offset(first, 1), wf_offset(first, width), wf_offset(first, width + 1)},
        wf_sub(x, column),
        wf_sub(y, row)};
}

WIDE wf blend(const footprint *around, const wf values[4]) {
    return wf_lerp(wf_lerp(values[0], values[1], around->right),
                   wf_lerp(values[2], values[3], around->right), around->below);
}

// The vertices at whole-numbered places after `first`.
WIDE wv position_at(const mn_curves *curves, uint32_t first, wf places) {
    return (wv){wf_pick(curves->x + first, places), wf_pick(curves->y + first, places),
                wf_pick(curves->z + first, places)};
}

WIDE wv on_grid(const mn_light_grid *grid, wv point) {
    wv at = wv_affine_point(&grid->from_world, point);
    if (grid->nearness <= 0)
        return at;
    wf remoteness = wf_offset(wf_scale(wf_offset(at.z, -grid->pivot.z), grid->nearness), 1);
    return wv_lerp(wv_splat(grid->pivot), at,
                   wf_inverse(wf_max(remoteness, wf_splat(MN_NEAREST_CASTER))));
}

// How much larger than life things at a point look to the light.
WIDE wf magnification(const mn_light_grid *grid, wv at) {
    return wf_clamp(wf_rest(wf_scale(wf_offset(at.z, -grid->pivot.z), grid->nearness)),
                    wf_splat(1e-3f), wf_splat(1 / MN_NEAREST_CASTER));
}

// A lamp's light at some points, before any shadow.
typedef struct beam {
    wv toward, irradiance;
} beam;

WIDE beam beam_at(const mn_scene *scene, const mn_lamp *lamp, wv point) {
    if (lamp->nearness <= 0)
        return (beam){wv_splat(lamp->toward), wv_splat(lamp->irradiance)};
    wv offset = wv_back(wv_splat(lamp->toward), wv_sub(point, wv_splat(scene->camera.target)),
                        wf_splat(lamp->nearness));
    wf falloff = wf_inverse(wf_offset(wv_dot(offset, offset), 1e-6f));
    return (beam){wv_scale(offset, wf_sqrt(falloff)),
                  wv_scale(wv_splat(lamp->irradiance), falloff)};
}

WIDE wv toward_camera(const mn_camera *camera, wv point) {
    return wv_unit(wv_sub(wv_splat(camera->position), point));
}

// The share of the light that no mesh stops. It fades out over a texel of depth.
WIDE wf past_meshes(const mn_depth_map *map, wv at) {
    footprint around = footprint_at(&map->grid, at);
    wf open[4];
    for (int i = 0; i < 4; i++)
        open[i] = wf_saturate(wf_offset(wf_sub(wf_pick(map->depths, around.texels[i]), at.z), 1));
    return blend(&around, open);
}

// Where a depth `behind` a texel's front lies among its layers.
WIDE wf layer_place(const mn_opacity_map *map, wf behind) {
    wf place = wf_sqrt(wf_positive(wf_scale(behind, map->layer_rate)));
    return wf_min(place, wf_splat(MN_LAYERS - 1.001f));
}

// How many fibres the light crosses, on average, on its way to a point.
WIDE wf fibres_before(const mn_opacity_map *map, wv at) {
    footprint around = footprint_at(&map->grid, at);
    wf counts[4];
    for (int i = 0; i < 4; i++) {
        wf behind = wf_sub(at.z, wf_pick(map->fronts, around.texels[i]));
        counts[i] = wf_zero();
        if (!wm_any(wf_less(wf_zero(), behind)))
            continue;
        wf place = layer_place(map, behind), layer = wf_floor(place);
        wi first = wi_add(wi_truncate(wf_scale(around.texels[i], MN_LAYERS)), wi_truncate(layer));
        // Two layers come in one little-endian word.
        wi pair = wi_gather(map->layers, wi_shift_left(first, 1));
        wf before = wf_convert(wi_shift_right(wi_shift_left(pair, 16), 16));
        wf after = wf_convert(wi_shift_right(pair, 16));
        counts[i] =
            wf_where(wf_less(wf_zero(), behind), wf_lerp(before, after, wf_sub(place, layer)));
    }
    return wf_scale(blend(&around, counts), 1.0f / MN_FIBRE_UNITS);
}

#endif
