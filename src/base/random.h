// Seeded random numbers. A stream is named by a seed and an index, such as a strand's, so that what
// one strand draws does not depend on the others or on threads.
#ifndef MN_RANDOM_H
#define MN_RANDOM_H

#include "base/vector.h"

typedef struct rng {
    uint64_t state;
} rng;

// SplitMix64 (Steele, Lea and Flood, 2014).
static inline uint32_t rng_bits(rng *r) {
    uint64_t z = r->state += 0x9e3779b97f4a7c15u;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9u;
    z = (z ^ z >> 27) * 0x94d049bb133111ebu;
    return (uint32_t)(z >> 32);
}

static inline rng rng_stream(uint32_t seed, uint32_t index) {
    return (rng){(uint64_t)seed << 32 | index};
}

// From 0 up to, but not including, 1.
static inline float rng_unit(rng *r) { return (float)(rng_bits(r) >> 8) * 0x1p-24f; }
static inline float rng_between(rng *r, float a, float b) { return f_lerp(a, b, rng_unit(r)); }

static inline vec3 rng_in_ball(rng *r) {
    vec3 p;
    do {
        p.x = rng_between(r, -1, 1);
        p.y = rng_between(r, -1, 1);
        p.z = rng_between(r, -1, 1);
    } while (v3_dot(p, p) > 1);
    return p;
}

#endif
