// Lays 8-bit paint over a colour.
#ifndef MN_PAINTED_H
#define MN_PAINTED_H

#include "base/vector.h"

// A byte of sRGB as linear light. The power of 2.4 is x² times its fifth root, by Newton's method.
static inline float mn_linear_of(uint8_t byte) {
    float encoded = (float)byte / UINT8_MAX, x = (encoded + 0.055f) / 1.055f;
    if (encoded < 0.04045f)
        return encoded / 12.92f;
    float root = sqrtf(sqrtf(x * sqrtf(x)));
    for (int i = 0; i < 2; i++)
        root = (4 * root + x * x / (root * root * root * root)) / 5;
    return f_min(x * x * root, 1);
}

static inline vec3 mn_painted(vec3 color, mane_rgba paint) {
    if (!paint.a)
        return color;
    return v3_lerp(color, v3(mn_linear_of(paint.r), mn_linear_of(paint.g), mn_linear_of(paint.b)),
                   (float)paint.a / UINT8_MAX);
}

#endif
