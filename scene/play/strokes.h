// When and where the salon's edits act.
#ifndef SCENE_PLAY_STROKES_H
#define SCENE_PLAY_STROKES_H

#include "simulation.h"

bool has_snips(const struct scene *scene);

struct task_queue plan_strokes(const struct scene *scene);

// The next time at which one of them has something to do, or infinity. One that lasts acts at its
// two ends and at each inner step between them, so that it owes nothing to the frames.
double next_stroke_time(const struct simulation *simulation);

// Does what is due up to that time, which the simulation must have reached.
mane_status do_strokes(struct simulation *simulation, double time, mane_error *error);

#endif
