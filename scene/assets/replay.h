// Hair that is played back from a baked file, in the world's space, and not simulated.
#ifndef SCENE_ASSETS_REPLAY_H
#define SCENE_ASSETS_REPLAY_H

#include "measures.h"
#include "scene/keys/scene.h"

// Decides whether the hair of this file is replayed, and if so gives the scene its length and rate.
bool take_up_replay(struct scene *scene, struct hair *hair, const mane_groom *groom);

// The frame at which the bakes start, if all the hair is replayed; else 0.
uint32_t first_replayed_frame(const struct scene *scene);

// The strands at a time, in metres with Y up. NULL after failing.
mane_groom *replayed_at(const struct hair *hair, double time);

// All zeros is one that has not started.
struct replay {
    mane_groom *frame; // for its owner to destroy
    vec3 *roots;       // of the first frame read, by which each strand keeps its own shade
    uint32_t root_count;
    vec3 *rest_points; // each point's strand's root, or NULL
};

// Fills `posed` with a view that lasts until the next read, measured from `origin`.
bool replay_read(struct replay *replay, const struct hair *hair, double time, mane_dvec3 origin,
                 mane_strands *posed);

#endif
