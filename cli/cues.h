// Tells the world what its scene does: how the body moves and deforms, what blows and what pours.
#ifndef CLI_CUES_H
#define CLI_CUES_H

#include "simulation.h"

// All that happens in the next inner step.
mane_status cue_step(const struct simulation *simulation, mane_error *error);

mane_status cue_air(const struct simulation *simulation, double time, mane_error *error);

// The emitters and pools of the next inner step.
mane_status cue_water(const struct simulation *simulation, mane_error *error);

// Gives an animated mesh its shape at that time.
mane_status cue_skin(const struct simulation *simulation, double time, mane_error *error);

#endif
