// The frames of an Alembic file: each time at which a property that changes has a sample.
#ifndef MN_ALEMBIC_FRAMES_H
#define MN_ALEMBIC_FRAMES_H

#include "formats/ogawa.h"
#include "groom/groom.h"

// Gives the groom's labels their frames. `lengths` has, for each of the archive's
// mn_most_samplings, the most samples of a changing property that uses it.
mane_status mn_label_frames(mane_groom *groom, mn_archive *archive, const uint32_t *lengths,
                            mane_error *error);

#endif
