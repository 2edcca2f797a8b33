// The mannequin's shape, in millimetres from the centre of its skull.
#ifndef MN_FIGURE_H
#define MN_FIGURE_H

#include "base/vector.h"

// Roughly the distance from the surface, and negative inside.
float mn_figure_distance(vec3 point);

#endif
