// A simulation's hair as cards on a skeleton, and the keys of its clip.
#ifndef SCENE_OUTPUT_SKINNING_H
#define SCENE_OUTPUT_SKINNING_H

#include "scene/play/simulation.h"

#include <mane/scene_bones.h>

struct skinning {
    struct arena *arena;  // holds it, and nothing else
    struct arena scratch; // for the key in hand
    mane_skinned_hair skinned;
    mane_cards *cards;
    mane_chains *chains; // NULL if all the hair is modelled
    // The clip's keys. Every channel has one at each time.
    uint32_t key_count;
    double start;    // the scene's time at the first
    double lap_time; // the simulation's at the last
    float *times;
    uint32_t next_channel; // of the key in hand
};

// NULL after failing.
struct skinning *skin_hair(struct arena *arena, const struct simulation *simulation,
                           const mane_skinned_hair_def *def, const mane_scene_def *host);

// ---- skinning_modelled.c ----

// Adds a skinned mesh for each modelled hair that has no bones, in the scene's order.
mane_status skin_modelled(struct skinning *skinning, const struct simulation *simulation,
                          mane_error *error);

// ---- bone_bake.c ----

// Adds the simulation's present pose to the clip. `time` is the scene's, which goes on past a lap.
bool bake_key(struct skinning *skinning, struct simulation *simulation, double time);

#endif
