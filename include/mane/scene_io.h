// The file adapters, mane_io: they read a scene's YAML, grooms, meshes and images from disk, and
// sprite rigs.
#ifndef MANE_SCENE_IO_H
#define MANE_SCENE_IO_H

#include "scene.h"
#include "scene_rig.h"

// Readers for a mane_scene_def. They last for ever.
MANE_API const mane_scene_files *mane_io_files(void);

// mane_scene_create with the values of a YAML or JSON file, and with these readers unless the def
// has its own. `def` may be NULL.
MANE_API mane_status mane_io_open_scene(const char *path, const mane_scene_def *def,
                                        mane_scene **scene, mane_error *error);

// Creates and loads the rig that a file holds or stands for: YAML, JSON, a zip of either with its
// pictures, OpenRaster, Photoshop, or a PNG of hair. Each setting, such as "layers.0.sway=true",
// first changes a key, as --set does. `def` may be NULL. Its values, files, archive and
// is_openraster are not read.
MANE_API mane_status mane_io_open_sprite_rig(const char *path, const char *const *settings,
                                             uint32_t setting_count, const mane_sprite_rig_def *def,
                                             mane_sprite_rig **rig, mane_error *error);

#endif
