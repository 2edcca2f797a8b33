// Finds the layers that draw one thing, such as a lock's line art, colour and shadow, and makes
// them move as one. Separate locks stay separate.
#ifndef SCENE_LAYERED_JOIN_H
#define SCENE_LAYERED_JOIN_H

#include "survey.h"

// Returns whether it changed the rig.
bool join_layers(struct survey *survey);

#endif
