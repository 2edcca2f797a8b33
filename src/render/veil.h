// What pools do to the view of a point: they tint it, and add light of their own.
#ifndef MN_VEIL_H
#define MN_VEIL_H

#include "render/tile.h"
#include "render/wide_light.h"

typedef struct veil {
    wv tint, light;
} veil;

// `offset` is from the camera to the points.
veil MN_WIDE(mn_veil_before)(const mn_scene *scene, wv offset);
// The veil before the points of a block of pixels, at some depths.
veil MN_WIDE(mn_veil_in_block)(const mn_tile *tile, uint32_t block, wf depth);

// A colour at one pixel and depth, as it is seen.
typedef vec3 mn_veil_pixel_fn(const mn_tile *tile, uint32_t pixel, float depth, vec3 color);
MN_WIDE_DECLARE(mn_veil_pixel_fn, mn_veil_pixel);

WIDE wv veiled(veil v, wv radiance) { return wv_add(wv_mul(radiance, v.tint), v.light); }

#endif
