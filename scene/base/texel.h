// Looking up pixels by UV.
#ifndef SCENE_BASE_TEXEL_H
#define SCENE_BASE_TEXEL_H

#include "base/scalar.h"

#include <mane/base.h>

static inline uint32_t texel_along(float coordinate, uint32_t size) {
    return (uint32_t)f_clamp((coordinate - floorf(coordinate)) * (float)size, 0, (float)size - 1);
}

// The index of the pixel at a UV, in an image that repeats.
static inline size_t texel_at(mane_vec2 uv, uint32_t width, uint32_t height) {
    return (size_t)texel_along(uv.y, height) * width + texel_along(uv.x, width);
}

#endif
