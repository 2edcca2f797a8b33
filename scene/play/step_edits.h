// Does a scene's `soak` and `direct` edits, which are a part of the world's step.
#ifndef SCENE_PLAY_STEP_EDITS_H
#define SCENE_PLAY_STEP_EDITS_H

#include "simulation.h"

// Those at time 0, which frame 0 shows though no step comes before it.
mane_status edit_at_start(const struct simulation *simulation, mane_error *error);

// The others that fall in the next inner step.
mane_status edit_in_step(const struct simulation *simulation, mane_error *error);

#endif
