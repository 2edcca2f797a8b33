// The files that make up one groom, such as a fringe and a tail, which must get the same units and
// axes.
#ifndef CLI_PARTS_H
#define CLI_PARTS_H

#include "grooms.h"
#include "scene.h"

// The points of the first groom and of those that are stored beside it. `grooms` has one for each
// of the scene's hair, or NULL for hair that is grown.
mane_strands join_parts(const struct scene *scene, mane_groom *const *grooms, struct arena *arena);

// Once the first is placed, the others go with it, and one that is stored apart is guessed alone.
void place_parts(struct scene *scene, mane_groom *const *grooms, const struct saved_salon *salons);

#endif
