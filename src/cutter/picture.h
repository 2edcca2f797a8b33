// A flat picture as the cutter sees it, and the ways to measure in it.
#ifndef MN_PICTURE_H
#define MN_PICTURE_H

#include "base/rect.h"
#include "base/vector.h"
#include "sprite/plane.h"

#include <mane/render.h>

// The picture has a clear margin this wide all round, so that no neighbour of a pixel is out of
// range.
enum { MARGIN = 8 };

typedef struct mn_picture {
    int32_t width, height;
    mane_rgba *pixels;
    const mane_allocator *allocator;
} mn_picture;

static inline float squared(float x) { return x * x; }

static inline size_t picture_area(const mn_picture *picture) {
    return (size_t)picture->width * (size_t)picture->height;
}

// All but the margin.
static inline struct rect picture_rect(const mn_picture *picture) {
    return (struct rect){MARGIN, MARGIN, picture->width - MARGIN, picture->height - MARGIN};
}

// Unlike rect_grown, it makes a box round a point too.
static inline struct rect rect_padded(struct rect rect, int32_t by, struct rect within) {
    return (struct rect){i_max(rect.left - by, within.left), i_max(rect.top - by, within.top),
                         i_min(rect.right + by, within.right),
                         i_min(rect.bottom + by, within.bottom)};
}

// Runs a statement for each pixel of a rectangle, with its `x` and `y`, and its index `at`.
#define FOR_PIXELS(picture, rect)                                                                  \
    for (int32_t y = (rect).top; y < (rect).bottom; y++)                                           \
        for (int32_t x = (rect).left, at = y * (picture)->width + x; x < (rect).right; x++, at++)

// Distances across a picture are counted in steps, of which a pixel has this many.
enum { STEP = 3, FAR_STEPS = 60000 };

// Lowers each value in a rectangle to the least that another has, plus the steps from there. These
// are chamfer distances (Borgefors, 1986).
void mn_measure_steps(uint16_t *steps, const mn_picture *picture, struct rect rect);

static inline bool is_clear(mane_rgba pixel) { return pixel.a < 64; }

static inline uint8_t luma_of(mane_rgba p) {
    return (uint8_t)((77 * p.r + 150 * p.g + 29 * p.b) >> 8);
}

// A colour as luma, red against green, and yellow against blue, in levels of sRGB.
static inline vec3 tone_of(mane_rgba p) {
    return v3(luma_of(p), (float)(p.r - p.g), 0.4f * (float)(p.r + p.g - 2 * p.b));
}

// The squared difference of two tones, in which shading counts for less than hue.
static inline float shaded_gap(vec3 a, vec3 b) {
    vec3 gap = v3_sub(a, b);
    return 0.3f * gap.x * gap.x + gap.y * gap.y + gap.z * gap.z;
}

// Near enough to the natural logarithm for weighing evidence, and the same on every platform.
static inline float rough_log(float x) {
    int exponent;
    float m = frexpf(f_max(x, 1e-30f), &exponent), t = (m - 1) / (m + 1);
    return 0.6931472f * (float)exponent + t * (2 + 0.72f * t * t);
}

#endif
