// A sprite's rig, as read from a document. docs/rigs.md lists its keys.
#ifndef SCENE_RIG_SPRITE_RIG_H
#define SCENE_RIG_SPRITE_RIG_H

#include "scene/keys/keys.h"

#include <mane/scene_rig.h>

#define FARTHEST_PIXEL 1e6

struct rig_layer {
    const struct node *node;
    const struct node *name, *image; // or NULL; a group has no image
    const struct node *blend;        // or NULL; it need be known only if the layer shows
    const struct node *effect;       // the key sway, classic or flutter; or NULL
    const char *file;                // where the image is, unless it is OpenRaster's
    bool hidden;
    bool is_cut;
    LIST_OF(mane_mark) marks;
    bool is_together;   // a group whose layers move as one
    bool is_limits;     // its picture is the swing limits of such a group
    mane_layer_def def; // with no image, depth, blend or effect
    LIST_OF(struct rig_layer) layers;
};

// It must not move, since its info points into it.
struct sprite_rig {
    struct arena *arena;
    mane_sprite_rig_info info;
    mane_sprite_def def;
    mane_canvas canvas;
    bool loop;
    bool has_size; // the key, even if that is `fit`
    struct background background;
    bool has_clouds;
    mane_clouds clouds;
    double time;          // that its sprite is posed at
    struct rig_layer all; // a group with nothing but its layers
};

// The rig's lists and names live in the document's arena.
bool sprite_rig_read(struct sprite_rig *rig, const struct node *root);

extern const struct record rig_record;

#endif
