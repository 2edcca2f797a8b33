// Vector masks. `block` is the tagged block that holds one.
#ifndef SCENE_PSD_PATH_H
#define SCENE_PSD_PATH_H

#include "surface.h"

bool path_is_on(struct bytes block);
// A box round all that it lets show.
struct rect path_bounds(struct bytes block, struct rect canvas);
struct plane path_fill(struct easel *easel, struct bytes block, struct rect window);

#endif
