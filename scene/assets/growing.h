// Hair that a scene grows, from a style and its own keys.
#ifndef SCENE_ASSETS_GROWING_H
#define SCENE_ASSETS_GROWING_H

#include "rig.h"

// The groom, or NULL after failing. The style's material and look go into `hair`, wherever the
// scene has none of its own. It grows on the rig, or if that is NULL on `surface`.
mane_groom *grow_hair(struct hair *hair, const struct rig *rig, const struct model *surface,
                      mane_groom *const *before, uint32_t count, uint32_t threads);

#endif
