// Paint mixed into colours, for files that have only those.
#ifndef SCENE_OUTPUT_FLATTEN_H
#define SCENE_OUTPUT_FLATTEN_H

#include "scene/play/simulation.h"

// The colour of a mass of hair with this look, by the fit in Blender's Principled Hair.
vec3 color_of_look(const mane_look *look);

// The posed strands. Hair that has paint, or that the scene sprays at any time, gets new colours.
mane_strands flatten_paint(const struct simulated_hair *made, const struct hair *hair,
                           struct arena *arena);

// Mixes paint into strands that have no salon, which are `plain` where they have no colours.
mane_strands mix_in_paint(mane_strands strands, vec3 plain, struct arena *arena);

#endif
