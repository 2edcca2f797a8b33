// The salons that a scene asks for, and their colour atlas.
#ifndef SCENE_PLAY_SALONS_H
#define SCENE_PLAY_SALONS_H

#include "simulation.h"

// What the scene's keys say for one of its hair, with the rest fitted to the strands and the edits.
mane_salon_def describe_salon(const struct scene *scene, uint32_t index,
                              const mane_strands *strands);
bool scene_grows(const struct scene *scene, uint32_t index);

static inline bool are_locks(const struct simulated_hair *hair) {
    return hair->salon && mane_salon_lock_paint(hair->salon);
}

bool has_locks(const struct simulation *simulation);

// Of the first hair that is locks, which there must be. Its pixels take the place of the old.
void draw_atlas(const struct simulation *simulation, mane_texture *atlas);

#endif
