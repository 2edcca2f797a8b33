// Colours as files and people give them.
#ifndef SCENE_BASE_SRGB_H
#define SCENE_BASE_SRGB_H

#include "base/vector.h"

static inline float linear_channel(double c) {
    return (float)(c <= 0.04045 ? c / 12.92 : mn_power((c + 0.055) / 1.055, 2.4));
}

static inline vec3 linear_from_srgb(vec3 color) {
    return v3(linear_channel(color.x), linear_channel(color.y), linear_channel(color.z));
}

static inline vec3 linear_from_bytes(const uint8_t rgb[3]) {
    return v3(linear_channel(rgb[0] / 255.0), linear_channel(rgb[1] / 255.0),
              linear_channel(rgb[2] / 255.0));
}

static inline uint8_t byte_from_linear(double c) {
    return (uint8_t)lrint(255 *
                          (c <= 0.0031308 ? c * 12.92 : 1.055 * mn_power(c, 1 / 2.4) - 0.055));
}

static inline mane_rgba rgba_from_linear(vec3 color) {
    return (mane_rgba){byte_from_linear(color.x), byte_from_linear(color.y),
                       byte_from_linear(color.z), 255};
}

#endif
