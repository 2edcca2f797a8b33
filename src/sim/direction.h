// A hair's stiffness, damping and shape.
#ifndef MN_DIRECTION_H
#define MN_DIRECTION_H

#include "formats/bytes.h"
#include "sim/hair.h"

mane_status mn_check_direction(const mane_hair_def *def, mane_error *error);
// It points into the def.
mn_direction mn_direction_of(const mane_hair_def *def);

// The share of its friction that hair keeps, which would hold it wherever it had been thrown.
float mn_friction_kept(const mane_hair_def *def);

// The DRCT part of a .mane file. A file without it leaves the def as it is.
void mn_put_direction(const mane_hair_def *def, mn_sink *sink);
mane_status mn_take_direction(mane_hair_def *def, const uint8_t *data, size_t size,
                              mane_error *error);

#endif
