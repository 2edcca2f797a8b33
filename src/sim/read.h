// What the ways of reading a hair back share.
#ifndef MN_READ_H
#define MN_READ_H

#include "follow/place.h"
#include "sim/hair.h"

// Checks the call, and fills in all of `placing` but the caller's buffer.
mane_status mn_begin_reading(const mane_hair *hair, const mane_pose *pose, mn_placing *placing,
                             mane_error *error);

// Fills the sway table, and the caller's buffer if there is one.
void mn_place(mane_hair *hair, const mn_placing *placing);

#endif
