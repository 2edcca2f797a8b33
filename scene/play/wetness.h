// Wetness that a scene paints by hand.
#ifndef SCENE_PLAY_WETNESS_H
#define SCENE_PLAY_WETNESS_H

#include "scene/keys/scene.h"

// Gives `target`, which was made from `strands`, the wetness that the scene has for it, if any.
bool paint_wetness(mane_hair *target, const struct hair *hair, const mane_strands *strands);

#endif
