// A sprite's rig, as read from a document. docs/rigs.md lists its keys.
#ifndef CLI_SWAY_SPRITE_RIG_H
#define CLI_SWAY_SPRITE_RIG_H

#include "cli/system/memory.h"
#include "io/yaml_reader.h"
#include "scene/keys/schema.h"

#include <mane/sprite.h>

#define FARTHEST_PIXEL 1e6

struct rig_layer {
    const struct node *node;
    const struct node *name, *image; // or NULL; a group has no image
    const struct node *blend;        // or NULL; it need be known only if the layer shows
    const struct node *effect;       // the key sway, classic or flutter; or NULL
    const char *file;                // where the image is, unless it is in an archive
    const char *mask;                // the file that its effect names, or NULL
    bool hidden;
    mane_layer_def def; // with no image, depth, blend or effect
    LIST_OF(struct rig_layer) layers;
};

struct sprite_rig {
    const char *name; // of the file that messages blame
    double duration, fps;
    uint32_t last_frame;
    bool loop;
    uint32_t size[2]; // zeros for a canvas that fits the motion
    float scale;
    struct background background;
    bool has_clouds;
    mane_clouds clouds;
    mane_vec2 wind;
    float gust;
    uint32_t seed;
    mane_sprite_motion motion;
    struct rig_layer all; // a group with nothing but its layers
};

// The rig's lists and names live in the document's arena.
bool sprite_rig_read(struct sprite_rig *rig, const struct node *root);

extern const struct record rig_record;

// As mane_blend, and then NULL.
extern const char *const blend_names[];

#endif
