// Sprite rigs, in the scene library: it checks a rig's values, works out its layers and makes its
// sprite. docs/rigs.md lists the keys.
//
// Once loading, starting or posing a rig has failed, it can only be destroyed.
#ifndef MANE_SCENE_RIG_H
#define MANE_SCENE_RIG_H

#include "cutter.h"
#include "scene_files.h"

typedef struct mane_sprite_rig mane_sprite_rig;

typedef struct mane_sprite_rig_def {
    uint32_t size;
    const mane_value *values;      // the map at the top of the rig; required
    const mane_scene_files *files; // only its read_image is called
    mane_reporter reporter;        // its context must outlast the rig
    mane_allocator allocator;      // for the rig's own data and its sprite
    uint32_t threads;              // as in mane_sprite_def
    mane_simd simd;                // as in mane_sprite_def
    // What starts the paths that lead into an archive, such as "a.zip/". Messages leave it out;
    // NULL.
    const char *archive;
    bool reads_names; // a layer's name may choose its effect, by mane_layer_use_name; false
    // The images are in the archive, and are trimmed to what they draw. The layers do not blend
    // with the background or the clouds; false.
    bool is_openraster;
} mane_sprite_rig_def;

MANE_DEFAULT(mane_sprite_rig_def, mane_default_sprite_rig_def)

// Checks and copies the values, and lists the layers. It reads no file.
MANE_API mane_status mane_sprite_rig_create(const mane_sprite_rig_def *def, mane_sprite_rig **rig,
                                            mane_error *error);
MANE_API void mane_sprite_rig_destroy(mane_sprite_rig *rig);

// Reads the pictures and gives each layer its effect, unless that is done. A host can then make a
// sprite of its own from the defs.
MANE_API mane_status mane_sprite_rig_load(mane_sprite_rig *rig, mane_error *error);
// Loads the rig, makes its sprite and sizes the canvas, unless that is done. To fit the canvas, it
// poses every frame.
MANE_API mane_status mane_sprite_rig_start(mane_sprite_rig *rig, mane_error *error);
// Starts the rig and poses its sprite, at up to a million seconds. Physics outside a loop only goes
// forward, by as many steps as that takes.
MANE_API mane_status mane_sprite_rig_set_time(mane_sprite_rig *rig, double seconds,
                                              mane_error *error);

// What a rig is. The rig owns this and all that it points to.
typedef struct mane_sprite_rig_info {
    uint32_t size;
    const char *name;     // the source of its values
    double duration, fps; // the duration is of whole frames
    uint32_t last_frame;
    uint32_t layer_count;   // of those that show, groups included; loading may add to them
    uint32_t given_size[2]; // its key `size`, or zeros for a canvas that fits the motion
    mane_vec2 wind;         // as mane_sprite_set_wind takes it
    float gust;
    const mane_sprite_def *sprite_def;
    const mane_clouds *clouds; // or NULL
    const mane_canvas *canvas; // it has its width, height and origin once the rig has started
    mane_sprite *sprite;       // NULL until then
    // Once it is loaded: it has a flat picture and no `size`, so the canvas fits the layers at
    // rest.
    bool keeps_canvas;
} mane_sprite_rig_info;

MANE_API const mane_sprite_rig_info *mane_sprite_rig_describe(const mane_sprite_rig *rig);

// A layer or a group that shows. The rig owns this and all that it points to.
typedef struct mane_sprite_rig_layer {
    uint32_t size;
    const char *name;         // its own, or else its image's
    const char *place;        // its keys in the rig, such as "layers.2.layers.0"
    const char *image, *mask; // the paths that read_image is asked for, or NULL
    // What was found, if it has the key `cut`; or NULL. If that is hair among other things, this is
    // a group, and the cut's layers follow it.
    const mane_cut *cut;
    mane_layer_def def; // it has its pictures and its effect once the rig is loaded
} mane_sprite_rig_layer;

// They are numbered as in the sprite. NULL past the last.
MANE_API const mane_sprite_rig_layer *mane_sprite_rig_layer_at(const mane_sprite_rig *rig,
                                                               uint32_t index);

#endif
