// The layers of a rig that show, with their pictures, as libmane takes them.
#ifndef SCENE_RIG_DRAWING_H
#define SCENE_RIG_DRAWING_H

#include "sprite_rig.h"

struct drawn_layer {
    const struct rig_layer *source;
    const struct drawn_layer *group; // or NULL
    mane_sprite_rig_layer shown;
};

struct drawing {
    const mane_sprite_rig_def *options;
    struct arena *arena;
    struct arena untrimmed;     // holds one picture at a time
    struct drawn_layer *layers; // back to front, each group before what it holds
    uint32_t count;
    mane_vec2 wind;
    bool is_apart;         // all its layers have been put in one more group
    bool has_flat_picture; // one that has been cut, or has no hair to cut
};

// `options` must outlast the drawing, which lives in the rig's arena.
bool drawing_list(struct drawing *drawing, const struct sprite_rig *rig,
                  const mane_sprite_rig_def *options);
// Reads the pictures. This adds the layers that a picture is cut into, and the leaders of groups.
bool drawing_load(struct drawing *drawing);
// Adds a copy of a layer, while the drawing loads.
struct drawn_layer *drawing_add(struct drawing *drawing, const struct drawn_layer *layer);

#endif
