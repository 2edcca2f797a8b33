// Blending the weights that bones have on several points into those on one.
#ifndef MN_HEAVIEST_H
#define MN_HEAVIEST_H

#include <mane/body.h>

// The heaviest of some weights on bones.
typedef struct mn_heaviest {
    uint32_t bones[5];
    float weights[5];
} mn_heaviest;

void mn_heaviest_add(mn_heaviest *blend, uint32_t bone, float weight);
// The fifth weight is taken off the other four, so that a bone fades out before it is dropped.
mane_influence mn_heaviest_influence(const mn_heaviest *blend);

#endif
