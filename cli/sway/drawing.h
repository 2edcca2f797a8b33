// The layers of a rig that show, with their pictures, as the library takes them.
#ifndef CLI_DRAWING_H
#define CLI_DRAWING_H

#include "archive.h"
#include "sprite_rig.h"

struct drawn_layer {
    const struct rig_layer *source;
    const struct drawn_layer *group; // or NULL
    mane_layer_def def;
};

// All zeros is an empty one.
struct drawing {
    struct drawn_layer *layers; // back to front, each group before what it holds
    uint32_t count;
};

// With an `archive` the images are in it, each is trimmed to what it draws, and names pick effects.
bool drawing_load(struct drawing *drawing, const struct sprite_rig *rig, zip_t *archive);
void drawing_free(struct drawing *drawing);

// Its name, or failing that its image's.
const char *layer_name(const struct rig_layer *layer);

#endif
