// Hair that takes its colour from the body.
#ifndef SCENE_ASSETS_ROOT_COLORS_H
#define SCENE_ASSETS_ROOT_COLORS_H

#include "paint.h"

// Fills a colour for each point: that of the body under the strand's root, which must lie on it.
void color_from_roots(const mane_strands *strands, const struct model *body,
                      const struct paint *paint, const mane_surface *plain, mane_vec3 *colors);

#endif
