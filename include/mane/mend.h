// Finding what is wrong with a groom that came from elsewhere, and mending it.
#ifndef MANE_MEND_H
#define MANE_MEND_H

#include "groom.h"
#include "mesh.h"

// Counts of strands, unless they say otherwise.
typedef struct mane_faults {
    uint32_t size;
    uint32_t repeating; // have a point that repeats another: see mane_groom_repair
    uint32_t bare;      // have one point
    uint32_t backward;  // seem to run from tip to root
    // With a head.
    uint32_t adrift; // have a root that is over a fiftieth of the head's size from it
    float root_gap;  // the mean distance to it from each strand's nearer end, in the groom's units
} mane_faults;
MANE_DEFAULT(mane_faults, mane_default_faults)

// `head` is in the groom's space. With NULL, the scalp is taken to be the sphere that the strands'
// ends fit, and a groom that fits none has no backward strands.
MANE_API mane_status mane_groom_inspect(const mane_groom *groom, const mane_mesh *head,
                                        mane_faults *faults, mane_error *error);

typedef struct mane_mend_def {
    uint32_t size;
    const mane_mesh *head; // as above, or NULL, the default
    bool reverse;          // turn the backward strands round; false, as are the rest
    bool reverse_all;      // turn every strand round
    bool snap;             // move each strand so that its root is on the head
    bool drop_bare;        // leave out bare roots; the objects that are left become linear
} mane_mend_def;
MANE_DEFAULT(mane_mend_def, mane_default_mend_def)

MANE_API mane_status mane_groom_mend(mane_groom *groom, const mane_mend_def *def,
                                     mane_error *error);

#endif
