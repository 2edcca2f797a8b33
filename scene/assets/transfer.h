// A hair's key `fit`: carrying its groom from the head that it was made for onto the body's.
#ifndef SCENE_ASSETS_TRANSFER_H
#define SCENE_ASSETS_TRANSFER_H

#include "rig.h"

// Takes the groom as it is stored. `rig` may be NULL, and `surface` is the body's either way.
bool transfer_groom(mane_groom *groom, struct hair *hair, const struct rig *rig,
                    const struct model *surface, uint32_t threads);

#endif
