// Small shaping functions, made of plain arithmetic so that all platforms agree on them.
#ifndef MN_CURVE_H
#define MN_CURVE_H

#include "base/random.h"

// Eases from 0 at `from` to 1 at `to`, which may be the smaller.
static inline float ease(float x, float from, float to) {
    float t = f_clamp((x - from) / (to - from), 0, 1);
    return t * t * (3 - 2 * t);
}

// The sine of a number of whole turns, to 0.001: several times quicker than mn_sin.
static inline float turn_sin(float turns) {
    float x = turns - floorf(turns) - 0.5f, arch = 8 * x * (2 * fabsf(x) - 1);
    return arch * (0.775f + 0.225f * fabsf(arch));
}

static inline float turn_cos(float turns) { return turn_sin(turns + 0.25f); }

// A smooth random line through the unit ball, which takes a new turn at each whole number.
typedef struct wander {
    rng random;
    vec3 from, to;
    float reached;
} wander;

static inline wander wander_start(rng *random) {
    wander w = {.random = rng_stream(rng_bits(random), 0)};
    w.to = rng_in_ball(&w.random);
    w.reached = -rng_unit(&w.random);
    return w;
}

// `along` starts at 0 or more, and must not fall from one call to the next.
static inline vec3 wander_at(wander *w, float along) {
    while (w->reached <= along) {
        w->from = w->to;
        w->to = rng_in_ball(&w->random);
        w->reached++;
    }
    return v3_lerp(w->from, w->to, ease(along, w->reached - 1, w->reached));
}

#endif
