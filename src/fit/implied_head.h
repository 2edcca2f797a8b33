// The head that a groom's roots imply, where that head is not to be had.
#ifndef MN_IMPLIED_HEAD_H
#define MN_IMPLIED_HEAD_H

#include "character/head.h"

#include <mane/groom.h>

// How far a usual skull reaches in a direction of head space, in head radii.
float mn_skull_reach(vec3 way);

// `facing` is level and of unit length, or zero to find it too.
mane_status mn_imply_head(mane_head *head, const mane_strands *strands, vec3 facing,
                          mane_error *error);

#endif
