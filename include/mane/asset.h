// Assets: all that is worked out once about a body and its hair, to be shared by any number of
// instances in any worlds, and to be saved and loaded. An asset never changes, so that several
// threads may use one at once.
#ifndef MANE_ASSET_H
#define MANE_ASSET_H

#include "formats.h"
#include "hair.h"

typedef struct mane_asset mane_asset;

// Does the work of mane_body_create and mane_hair_create. `world` gives the gravity, step rate,
// threads and allocator to do it with. `world` and `body` may be NULL, for the defaults.
MANE_API mane_status mane_asset_create(const mane_world_def *world, const mane_body_def *body,
                                       const mane_hair_def *hair, mane_asset **asset,
                                       mane_error *error);
// Its instances go on working. Its memory is released with the last of them, on that one's thread,
// so that the `context` of its allocator must last until then.
MANE_API void mane_asset_destroy(mane_asset *asset);

// Makes the asset's body, with no hair, at `pose`, or where its def had it if that is NULL.
MANE_API mane_status mane_asset_create_body(mane_asset *asset, mane_world *world,
                                            const mane_pose *pose, mane_body **body,
                                            mane_error *error);
// Makes the asset's hair, on any body that was made with the same mesh, mesh_detail and colliders.
// Its style stands up to the gravity and pose that the asset was made with. Restoring a state of
// another hair with another hold into it allocates, as setting its hold does.
MANE_API mane_status mane_asset_create_hair(mane_asset *asset, mane_body *body, mane_hair **hair,
                                            mane_error *error);

// Writes a .mane file, which later versions of Mane open too.
MANE_API mane_status mane_asset_save(const mane_asset *asset, const mane_writer *writer,
                                     mane_error *error);
// `world` gives the step rate, threads and allocator, and may be NULL. The gravity is the file's.
MANE_API mane_status mane_asset_load(const mane_world_def *world, const void *data, size_t size,
                                     mane_asset **asset, mane_error *error);

#endif
