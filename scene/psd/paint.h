// The colour or the gradient of a fill or an effect. `paint` is the map that holds its settings.
#ifndef SCENE_PSD_PAINT_H
#define SCENE_PSD_PAINT_H

#include "surface.h"

#define RADIANS_A_DEGREE (3.14159265358979323846 / 180)

// Patterns, gradients of noise and Lab colours are not.
bool paint_is_known(struct item paint);

// Whether it is all of one colour, which is then given.
bool paint_is_plain(struct item paint, mane_rgba *color);

// A gradient spans the layer's `box`.
struct patch paint_over(struct easel *easel, struct item paint, struct rect box,
                        struct rect window);
// A gradient runs from where `cover` is full to where it is empty, as a glow's does.
struct patch paint_along(struct easel *easel, struct item paint, struct plane cover);

#endif
