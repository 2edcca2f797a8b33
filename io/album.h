// Where a sprite rig's pictures are: on disk, or in the archive that the rig came in.
#ifndef IO_ALBUM_H
#define IO_ALBUM_H

#include "archive.h"
#include "scene/base/tree.h"

#include <mane/scene_rig.h>

// With all zeros the pictures are plain files.
struct album {
    zip_t *archive;
    const char *inside; // the start of the paths that lead into the archive
    bool is_openraster; // then each image will be trimmed to what it draws
};

// Readers that last as long as the album.
mane_scene_files album_files(struct album *album);

// Fails if the pictures are too large to load, and keeps none of them. `root` is the rig's values.
bool album_check_limits(const struct album *album, const mane_sprite_rig *rig,
                        const struct node *root);

#endif
