// Tells the world what its scene does: how the body moves and deforms, what blows and what pours.
#ifndef SCENE_PLAY_DRIVE_H
#define SCENE_PLAY_DRIVE_H

#include "simulation.h"

// All that happens in the next inner step.
mane_status drive_step(const struct simulation *simulation, mane_error *error);

// All that happens in a step of the preroll, whose number is negative. It has no water and no
// edits.
mane_status drive_early_step(const struct simulation *simulation, int64_t step, mane_error *error);

// Takes the body, the air and the edits from the end of a loop to its start.
mane_status drive_round(const struct simulation *simulation, mane_error *error);

mane_status drive_air(const struct simulation *simulation, double time, mane_error *error);

// The emitters and pools of the next inner step.
mane_status drive_water(const struct simulation *simulation, mane_error *error);

// Gives an animated mesh its shape at that time.
mane_status drive_skin(const struct simulation *simulation, double time, mane_error *error);
// Does that for the second time, and carries the hair along if the clip snaps back on the way.
mane_status drive_clip(const struct simulation *simulation, double from, double to,
                       mane_error *error);

#endif
