// A drawing as a sprite in motion, and the canvas that it is drawn on.
#ifndef SCENE_RIG_STAGE_H
#define SCENE_RIG_STAGE_H

#include "drawing.h"

// Gives the rig its sprite and the size of its canvas, and reports what was chosen for the user.
bool sprite_rig_start(struct sprite_rig *rig, const struct drawing *drawing);
bool sprite_rig_pose(struct sprite_rig *rig, double time);

#endif
