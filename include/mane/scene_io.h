// The file adapters, mane_io: they read a scene's YAML, grooms, meshes and images from disk.
#ifndef MANE_SCENE_IO_H
#define MANE_SCENE_IO_H

#include "scene.h"

// Readers for a mane_scene_def. They last for ever.
MANE_API const mane_scene_files *mane_io_files(void);

// mane_scene_create with the values of a YAML or JSON file, and with these readers unless the def
// has its own. `def` may be NULL.
MANE_API mane_status mane_io_open_scene(const char *path, const mane_scene_def *def,
                                        mane_scene **scene, mane_error *error);

#endif
