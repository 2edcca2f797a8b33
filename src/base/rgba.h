// Pixels of 8-bit sRGB with straight alpha.
#ifndef MN_RGBA_H
#define MN_RGBA_H

#include <mane/base.h>

static inline mane_rgba laid_over(mane_rgba top, mane_rgba under) {
    uint32_t own = 255u * top.a, rest = (255u - top.a) * under.a, sum = own + rest;
    if (!own || !rest)
        return own ? top : under;
    return (mane_rgba){(uint8_t)((top.r * own + under.r * rest + sum / 2) / sum),
                       (uint8_t)((top.g * own + under.g * rest + sum / 2) / sum),
                       (uint8_t)((top.b * own + under.b * rest + sum / 2) / sum),
                       (uint8_t)((sum + 127) / 255)};
}

#endif
