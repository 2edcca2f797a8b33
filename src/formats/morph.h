// Morph targets: how far each vertex of the first frame's mesh has moved in a later frame.
//
// A later ring is the first frame's, turned with the roots and then by each bend up to it. So it
// neither spins nor flips, as one found afresh in each frame would for some ways of pointing.
#ifndef MN_MORPH_H
#define MN_MORPH_H

#include "formats/rings.h"

// Two directions that turn with the roots. Each is zero if the roots do not spread so far.
typedef struct mn_bearing {
    vec3 axis, normal;
} mn_bearing;

typedef struct mn_morpher {
    const mn_mesher *mesher;
    uint32_t landmarks[3]; // strands whose roots are far apart
    mn_bearing bearing;    // theirs, in the first frame
    // Only one frame can be seen at once, so the first one's rings are kept, a batch at a time.
    mn_ring *batch;
    uint32_t capacity, count;
    uint32_t whole_object; // the one that is all in the batch, or UINT32_MAX
} mn_morpher;

// The present frame must be the first.
mane_status mn_start_morpher(mn_morpher *morpher, const mn_mesher *mesher);
void mn_end_morpher(mn_morpher *morpher);

// Writes each vertex's move and, but for lines, its normal's, and gives the bounds of the former.
// It leaves any frame the present one.
mane_status mn_write_morph(mn_morpher *morpher, uint32_t object, uint32_t frame, mn_sink *sink,
                           box *bounds);

#endif
