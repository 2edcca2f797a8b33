// The file adapters, mane_io: they read a scene's YAML, grooms, meshes and images from disk, and
// sprite rigs. They also write skinned hair.
#ifndef MANE_SCENE_IO_H
#define MANE_SCENE_IO_H

#include "scene_bones.h"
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

typedef struct mane_gltf_def {
    uint32_t size;
    bool binary;   // a .glb or a .vrm, and not a .gltf; either holds all its data; true
    bool has_body; // its meshes and its own clips; without them it is only nodes; true
    // The levels of the cards to write. Any after the first are MSFT_lod's. With none, the file has
    // only the bones of any hair; 0 and 1.
    uint32_t first_level, level_count;
    mane_reporter reporter; // for warnings, and whole errors
} mane_gltf_def;
MANE_DEFAULT(mane_gltf_def, mane_default_gltf_def)

// Writes the body wearing its hair, with any clip that has been baked. If the body's file is glTF
// or VRM, that is read again and added to. Any other is put in metres with Y up. `def` may be NULL.
MANE_API mane_status mane_io_write_gltf(const mane_skinned_hair *hair, const mane_gltf_def *def,
                                        const mane_writer *writer, mane_error *error);

#endif
