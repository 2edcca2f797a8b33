// Tells the world what its scene does: how the body moves and deforms, what blows and what pours.
#ifndef CLI_CUES_H
#define CLI_CUES_H

#include "simulation.h"

// All that happens in the next inner step.
mane_status cue_step(const struct simulation *simulation, mane_error *error);

// The same for a step of the preroll, whose number is negative. It has no water and no edits.
mane_status cue_early_step(const struct simulation *simulation, int64_t step, mane_error *error);

mane_status cue_air(const struct simulation *simulation, double time, mane_error *error);

// The emitters and pools of the next inner step.
mane_status cue_water(const struct simulation *simulation, mane_error *error);

// Gives an animated mesh its shape at that time.
mane_status cue_skin(const struct simulation *simulation, double time, mane_error *error);

#endif
