// The inside of an asset.
#ifndef MN_ASSET_H
#define MN_ASSET_H

#include "sim/hair.h"

struct mane_asset {
    mane_allocator allocator;
    _Atomic uint32_t users; // its maker, and each body and hair that borrows from it
    mane_body_def body;     // with arrays of its own
    mane_mesh mesh;
    mn_field *field; // or NULL
    // Prepared, and on no body. An instance starts as a copy of this struct, with the same arrays.
    mane_hair hair;
    // What took longest to find, kept for saving.
    mn_kinship kinship;
    uint32_t *nearest; // see mn_binder; NULL unless the body deforms

    box bounds;        // of the groom
    float step, scale; // that the links were made for: seconds, and metres a unit
};

// An asset is made in a world that lasts only as long. This gives it a copy of the body's def, and
// `made` is to be ended even if that fails.
mane_status mn_asset_begin(const mane_world *world, const mane_body_def *body, mane_asset **made,
                           mane_error *error);
// Allocates what is kept for saving, once the hair has its groom. False if memory is out.
bool mn_asset_reserve(mane_asset *asset);
// Destroys the world. Unless `status` is a failure, the asset's hair has been prepared on a body
// there, whose field it takes.
mane_status mn_asset_end(mane_world *world, mane_asset *made, mane_status status,
                         mane_asset **asset);

#endif
