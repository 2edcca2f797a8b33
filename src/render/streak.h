// A drop in the picture: a clear disc with a rim and two gleams, smeared along its path.
#ifndef MN_STREAK_H
#define MN_STREAK_H

#include "base/vector.h"

typedef struct mn_gleam {
    vec3 light;          // radiance, times the pixels that it is spread over
    float along, across; // from the disc's centre, in pixels
} mn_gleam;

typedef struct mn_streak {
    float x, y;             // of its middle, in pixels
    float depth, deepening; // there, and from its tail to its head, m
    float cosine, sine;     // of its heading
    float length, radius;   // pixels
    float blur;             // the radius of the tent filter that it is seen through, likewise
    float density;          // a factor on the disc's opacity
    mn_gleam gleams[2];     // off the drop's skin, and through it
} mn_streak;

// How far a streak shows from its path, in pixels.
static inline float mn_streak_reach(const mn_streak *s) {
    return 1.5f * s->radius + s->blur + 0.5f;
}

#endif
