// One touch of the spray, on a point or a texel. Paint is mixed as it is stored, in sRGB.
#ifndef MN_DAB_H
#define MN_DAB_H

#include "base/error.h"
#include "follow/brush.h"

#include <mane/paint.h>

// A spray, ready for use in the hair's frame.
typedef struct mn_nozzle {
    mn_brush brush;
    uint32_t color_count;
    vec3 colors[MANE_MAX_SPRAY_COLORS + 1]; // sRGB from 0 to 255, with the last one repeated
    float opacity;
    float sharpness; // one over the width of the soft edge
    bool erase;
} mn_nozzle;

// From 0 to 255. The power of 1 / 2.4 is a third and a twelfth.
static inline float srgb_of(float linear) {
    float third = (float)mn_cube_root(f_max(linear, 0.003f));
    return 255 *
           (linear < 0.0031308f ? 12.92f * linear : 1.055f * third * sqrtf(sqrtf(third)) - 0.055f);
}

static inline vec3 srgb_color(vec3 linear) {
    return v3(srgb_of(linear.x), srgb_of(linear.y), srgb_of(linear.z));
}

// How much paint arrives at this squared distance from the brush's middle.
static inline float nozzle_cover(const mn_nozzle *nozzle, float squared) {
    if (squared >= nozzle->brush.radius * nozzle->brush.radius)
        return 0;
    float t = f_clamp((nozzle->brush.radius - sqrtf(squared)) * nozzle->sharpness, 0, 1);
    return nozzle->opacity * t * t * (3 - 2 * t);
}

// `share` is of the way from root to tip.
static inline vec3 nozzle_color(const mn_nozzle *nozzle, float share) {
    float place = f_min(share, 1) * (float)(nozzle->color_count - 1);
    int before = (int)place;
    return v3_lerp(nozzle->colors[before], nozzle->colors[before + 1], place - (float)before);
}

// Rounds toward the goal, or a faint spray would never change a byte.
static inline uint8_t toward(uint8_t from, float goal, float share) {
    int gap = (int)(goal + 0.5f) - from;
    return (uint8_t)(from + (int)((float)gap * share + copysignf(0.999f, (float)gap)));
}

static inline void dab(mane_rgba *paint, const mn_nozzle *nozzle, vec3 color, float cover) {
    if (nozzle->erase) {
        paint->a = toward(paint->a, 0, cover);
        if (!paint->a)
            *paint = (mane_rgba){0};
        return;
    }
    float share = cover / (cover + (float)paint->a * (1.0f / 255) * (1 - cover));
    *paint = (mane_rgba){toward(paint->r, color.x, share), toward(paint->g, color.y, share),
                         toward(paint->b, color.z, share), toward(paint->a, 255, cover)};
}

#endif
