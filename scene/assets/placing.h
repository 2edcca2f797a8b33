// Choosing a body's units and axes, and what of it is hidden. A file gets the same in every
// command, so that hair made on it in one lands on it in the next.
#ifndef SCENE_ASSETS_PLACING_H
#define SCENE_ASSETS_PLACING_H

#include "fit.h"
#include "rig.h"

// Gives the scene's body its placement, and the rig its character. `strands` are those of the first
// hair that is not grown, as stored, or NULL. With `guesses`, that hair's own placement is open
// too.
bool place_rig(struct rig *rig, struct scene *scene, const mane_strands *strands, bool guesses);

// The head at `path`, which may be NULL, under a groom's roots.
bool place_head_under(struct arena *arena, struct fitted_head *head, const char *path,
                      const mane_groom *groom);

#define HOW_TO_GIVE_A_HEAD                                                                         \
    "give body.head_bone, or hair.0.grow.head={center: [X, Y, Z], radius: R} in metres"

#endif
