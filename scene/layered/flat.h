// Flattens still layers into one picture, with the compositor that plays them.
#ifndef SCENE_LAYERED_FLAT_H
#define SCENE_LAYERED_FLAT_H

#include "base/rect.h"
#include "scene/base/arena.h"

#include <mane/sprite.h>

struct flat {
    mane_sprite *sprite; // NULL if it could not be made
    mane_error error;    // of a call that returned false
};

// arena_release frees it.
struct flat *flat_create(struct arena *arena);
bool flat_add(struct flat *flat, const mane_layer_def *layer);
// `pixels` are RGBA, and cover `window`.
bool flat_draw(struct flat *flat, struct rect window, uint8_t *pixels);

#endif
