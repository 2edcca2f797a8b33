// The period of a scene that loops, and fitting all that moves into it.
#ifndef SCENE_ASSETS_PERIOD_H
#define SCENE_ASSETS_PERIOD_H

#include "playback.h"

#define WATER_NEVER_REPEATS "water does not repeat; look.wetness makes hair look wet"

// Makes the duration a whole number of frames, inner steps, clips and orbits, and has the body's
// motion come round. Fails on what cannot repeat. `playback` may be NULL.
bool fit_to_period(struct scene *scene, const struct playback *playback);

#endif
