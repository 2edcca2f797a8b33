// Circles that a layer's locks keep out of.
#ifndef MN_SPRITE_CIRCLES_H
#define MN_SPRITE_CIRCLES_H

#include "sprite/sprite.h"

// For each lock and collider, how near to the centre the lock may come, in pixels.
typedef struct mn_clearances {
    float of[MANE_MAX_LAYER_LOCKS][MANE_MAX_LAYER_COLLIDERS];
} mn_clearances;

mane_status mn_check_circles(const mane_layer_def *def, mane_error *error);
void mn_measure_clearances(const mn_layer *layer, mn_clearances *clearances);
// Where a collider's centre is in the sprite, at a time within the loop.
vec2 mn_circle_center(const mn_layer *layer, const mane_circle *circle, double time, double loop);
// Changes the bends of the locks until their meshes are clear, or the rounds are used up.
void mn_clear_circles(mn_layer *layer, const mn_clearances *clearances, double time, double loop,
                      int rounds);

#endif
