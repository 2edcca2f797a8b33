// A group whose layers move as one, such as a lock's line art, colour and shadow.
#ifndef SCENE_RIG_TOGETHER_H
#define SCENE_RIG_TOGETHER_H

#include "drawing.h"

// Paints the picture of a leader: all the layers after it that follow it, laid over each other.
// `limits` is a layer that gives its swing limits, or NULL. It gets none if no layer follows it.
bool paint_leader(struct drawing *drawing, uint32_t index, const mane_layer_def *limits);

#endif
