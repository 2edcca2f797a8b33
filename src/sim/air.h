// Wind, gusts and drag.
#ifndef MN_AIR_H
#define MN_AIR_H

#include "sim/frame.h"

#include <mane/hair.h>

enum { GUST_WAVES = 6 };

// Gusts are a sum of waves that the wind carries along.
typedef struct mn_wave {
    vec3 number;    // cycles per unit of length
    vec3 amplitude; // a velocity
    float phase;    // in cycles
} mn_wave;

typedef struct mn_weather {
    mane_air air;
    mn_wave waves[GUST_WAVES];
} mn_weather;

// How far each wave has passed a body, in cycles. Counting this as the body goes, and not from its
// place in the world, keeps teleports and large worlds out of the gusts.
typedef struct mn_gust_clock {
    double cycles[GUST_WAVES];
} mn_gust_clock;

// The air around one hair in one step, in its body's frame and the units of batch.h.
typedef struct mn_breeze {
    vec3 wind;
    uint32_t wave_count;
    mn_wave waves[GUST_WAVES];
    float viscous, turbulent; // broadside drag per mass is (viscous + turbulent × speed) × speed
} mn_breeze;

mane_status mn_weather_set(mn_weather *weather, const mane_air *air, mane_error *error);

// Moves a body's place in the gusts: by `travel` through the world, and on by `seconds`.
void mn_gust_clock_advance(mn_gust_clock *clock, const mn_weather *weather, vec3 travel,
                           double seconds);

mn_breeze mn_breeze_around(const mn_weather *weather, const mn_gust_clock *clock,
                           const mn_space *space, const mane_material *material, float seconds);

#endif
