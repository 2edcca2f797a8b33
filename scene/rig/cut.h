// The key `cut`, which makes several layers of one flat picture.
#ifndef SCENE_RIG_CUT_H
#define SCENE_RIG_CUT_H

#include "drawing.h"

extern const struct record cut_record;

// Adds a layer that has its image and its effect to the drawing, as the layers that it is cut into.
bool add_cut_layers(struct drawing *drawing, const struct drawn_layer *picture);

#endif
