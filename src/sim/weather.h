// The world's wind, gusts and blowers, and what a body feels of them.
#ifndef MN_WEATHER_H
#define MN_WEATHER_H

#include "sim/frame.h"
#include "solver/air.h"

typedef struct mn_weather {
    vec3 wind;
    float drag, shielding;
    uint32_t blower_count;
    mane_blower blowers[MANE_MAX_BLOWERS];
    uint32_t wave_count; // zero if the air is steady
    mn_wave waves[GUST_WAVES];
    vec3 drift;              // of the waves
    float hurry[GUST_WAVES]; // cycles a second that each adds to that, to fit the period
} mn_weather;

// How far each wave has passed a body, in cycles. Counting this as the body goes, and not from its
// place in the world, keeps teleports and large worlds out of the gusts.
typedef struct mn_gust_clock {
    double cycles[GUST_WAVES];
} mn_gust_clock;

// Equal air gives equal bytes. `given` may be NULL.
mane_status mn_weather_set(mn_weather *weather, const mane_air *given, mane_error *error);

// Moves a body's place in the gusts: by `travel` through the world, and on by `seconds`.
void mn_gust_clock_advance(mn_gust_clock *clock, const mn_weather *weather, vec3 travel,
                           double seconds);

void mn_breeze_around(mn_breeze *breeze, const mn_weather *weather, const mn_gust_clock *clock,
                      const mn_space *space, float seconds);

// Where the air comes from on the whole, as its velocity at a point with no gusts or cones.
vec3 mn_breeze_trend(const mn_breeze *breeze, vec3 point);

// `scale` is the body's.
mn_drag mn_fibre_drag(const mane_material *material, float factor, float scale, float seconds);

#endif
