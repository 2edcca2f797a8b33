// The layers of a rig that show, with their pictures, as the library takes them.
#ifndef CLI_SWAY_DRAWING_H
#define CLI_SWAY_DRAWING_H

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

// Where the pictures are. With all zeros they are plain files.
struct album {
    zip_t *archive;
    bool is_openraster; // then each image is trimmed to what it draws, and names pick effects
    const char *inside; // of a zipped rig: the start of the paths that lead into the archive
};

bool drawing_load(struct drawing *drawing, const struct sprite_rig *rig, const struct album *album);
void drawing_free(struct drawing *drawing);

// Its name, or failing that its image's.
const char *layer_name(const struct rig_layer *layer);

#endif
