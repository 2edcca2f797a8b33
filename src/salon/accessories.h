// The accessories that a salon's hair wears.
#ifndef MN_ACCESSORIES_H
#define MN_ACCESSORIES_H

#include "salon/salon.h"

#include <mane/accessories.h>

// Four-byte fields with no padding. Those that its mount does not use are zero.
typedef struct mn_accessory {
    uint32_t mount; // a mane_mount other than fallen, or 0 for none
    uint32_t kind;
    uint32_t index, joint; // of its slot, as in mane_slot
    vec3 place, direction; // of a band, in the hair's frame
    float radius;          // of a band
} mn_accessory;

// A free slot.
typedef struct mn_free_slot {
    uint32_t strand, joint;
    uint32_t accessory; // its id, or 0
    uint32_t next;      // in its bucket, counted from 1
    vec3 groomed;
} mn_free_slot;

typedef struct mn_accessories {
    // Kept. Each has its id less one as its index, and a band's id is its number for mn_tie.
    mn_accessory worn[MANE_MAX_ACCESSORIES];
    mn_mark marks[MANE_MAX_ACCESSORIES];

    // Working memory.
    mn_free_slot *slots;
    uint32_t *buckets, bucket_count;
} mn_accessories;

// A loader fills `worn` once the reaches and styles are set, and calls this, which refuses as
// MANE_ERROR_FORMAT whatever no tool could have left there. Nothing is derived from `worn`.
mane_status mn_check_accessories(const mane_salon *salon, mane_error *error);

// Lists the free slots in `slots`, and returns their number.
uint32_t mn_find_slots(const mane_salon *salon);

#endif
