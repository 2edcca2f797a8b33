// The air around one hair in one step, in its body's frame and the units of batch.h.
#ifndef MN_AIR_H
#define MN_AIR_H

#include "base/vector.h"

#include <mane/world.h>

enum { GUST_WAVES = 6 };

// Gusts are a sum of waves that the air carries along.
typedef struct mn_wave {
    vec3 number;    // cycles per unit of length
    vec3 amplitude; // as a share of the air's speed
    float phase;    // in cycles
} mn_wave;

typedef struct mn_jet {
    vec3 position, direction;
    float edge, sharpness; // its strength is (the cosine from its axis − edge) × sharpness, up to 1
    float speed;
    float falloff; // 1 / its range²
} mn_jet;

typedef struct mn_breeze {
    vec3 wind;
    float speed; // of the wind
    uint32_t wave_count, jet_count;
    mn_wave waves[GUST_WAVES];
    mn_jet jets[MANE_MAX_BLOWERS];
} mn_breeze;

// Broadside drag per mass is (viscous + turbulent × speed) × speed.
typedef struct mn_drag {
    float viscous, turbulent;
} mn_drag;

#endif
