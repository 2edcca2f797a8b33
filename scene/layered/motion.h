// What moves in a layered file, beyond what its layers' names ask for.
#ifndef SCENE_LAYERED_MOTION_H
#define SCENE_LAYERED_MOTION_H

#include "scene/base/tree.h"

#include <mane/scene_rig.h>

#define MERGED_IMAGE "*merged"

// `rig` was loaded from `root`. This adds keys and groups to `root`, so that the hair moves even
// where no name says so, and so that a thing's line art, colour and shadow move as one. It returns
// whether it changed anything. If `merged` gets pixels, which are in the root's arena, they are the
// image MERGED_IMAGE.
bool layered_choose_motion(struct node *root, const mane_sprite_rig *rig, mane_texture *merged);

#endif
