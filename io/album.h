// Where a sprite rig's pictures are: on disk, or in the archive or Photoshop file that the rig came
// in.
#ifndef IO_ALBUM_H
#define IO_ALBUM_H

#include "archive.h"
#include "scene/psd/psd_rig.h"

#include <mane/scene_rig.h>

// With all zeros the pictures are plain files.
struct album {
    zip_t *archive;
    struct psd_rig *psd; // in place of the archive
    mane_texture merged; // the image MERGED_IMAGE of a layered file, if it has one
    const char *inside;  // the start of the paths that lead into either
    bool is_layered;     // then each image will be trimmed to what it draws
};

// Readers that last as long as the album.
mane_scene_files album_files(struct album *album);

// Why an entry of the archive is no picture, or NULL if it may be one.
const char *album_fault_of(void *album, const char *entry);

// Fails if the pictures are too large to load, and keeps none of them. `root` is the rig's values.
bool album_check_limits(const struct album *album, const mane_sprite_rig *rig,
                        const struct node *root);

#endif
