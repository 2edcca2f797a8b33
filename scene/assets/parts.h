// The files that make up one groom, such as a fringe and a tail, which must get the same units and
// axes.
#ifndef SCENE_ASSETS_PARTS_H
#define SCENE_ASSETS_PARTS_H

#include "measures.h"
#include "requests.h"
#include "scene/keys/scene.h"

// The points of the first groom and of those that are stored beside it. `grooms` has one for each
// of the scene's hair, or NULL for hair that is grown. Release the offsets and the points.
mane_strands join_parts(const struct scene *scene, mane_groom *const *grooms);

// Once the first is placed, the others go with it, and one that is stored apart is guessed alone.
void place_parts(struct scene *scene, mane_groom *const *grooms, const struct saved_salon *salons);

#endif
