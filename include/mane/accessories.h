// Bows, flowers, hats and bands on a salon's hair. Mane says where each is, and the host draws it.
//
// A free slot is a joint of a guide, and a fixed slot is a place on the body. Each holds one
// accessory. Those that are worn have an `id`, from 1, which is theirs until they come off.
#ifndef MANE_ACCESSORIES_H
#define MANE_ACCESSORIES_H

#include "salon.h"

// That are worn at once, bands included. As many again may have fallen.
#define MANE_MAX_ACCESSORIES 256

typedef enum mane_mount {
    MANE_MOUNT_JOINT = 1, // a free slot
    MANE_MOUNT_BODY,      // a fixed slot
    MANE_MOUNT_BAND,      // round the hair that it gathers
    MANE_MOUNT_FALLEN,    // cut off: in the air or on the floor
} mane_mount;

typedef struct mane_slot {
    mane_mount mount;   // MANE_MOUNT_JOINT or MANE_MOUNT_BODY
    uint32_t index;     // of the strand, or among the def's fixed slots
    uint32_t joint;     // the point of that strand, whose root is 0
    uint32_t accessory; // the id of what it holds, or 0
    mane_vec3 position; // through the call's `pose`, m
} mane_slot;

typedef struct mane_accessory {
    uint32_t id;   // 0 once it has fallen
    uint32_t kind; // the host's own number
    mane_mount mount;
    mane_vec3 position; // through the call's `pose`, m
    // On hair, Y runs toward the tip, and Z is to a lock's front. A band's Y runs along its tail.
    // In a fixed slot, the axes are the body's.
    mane_quat rotation;
    float radius; // of a band, m
} mane_accessory;

// These two write at most `capacity` items, and set `count` to how many there are. They go through
// `pose` as mane_hair_read_points does. Fixed slots come first, and fallen accessories last.
MANE_API mane_status mane_salon_read_slots(mane_salon *salon, const mane_pose *pose,
                                           mane_slot *slots, size_t capacity, uint32_t *count,
                                           mane_error *error);
MANE_API mane_status mane_salon_read_accessories(mane_salon *salon, const mane_pose *pose,
                                                 mane_accessory *accessories, size_t capacity,
                                                 uint32_t *count, mane_error *error);

// Puts a new accessory in the nearest empty slot within the brush. `id`, unless NULL, gets its id,
// or 0 if there is no such slot.
MANE_API mane_status mane_salon_attach(mane_salon *salon, const mane_brush *brush, uint32_t kind,
                                       uint32_t *id, mane_error *error);
// Snaps one to the nearest slot within the brush that is empty or its own, if there is any.
MANE_API mane_status mane_salon_drag(mane_salon *salon, const mane_brush *brush, uint32_t id,
                                     mane_error *error);
// Takes off what is nearest within the brush, if that is a band or a full slot, and else attaches.
// `id`, unless NULL, gets the id of the one that was added, or 0.
MANE_API mane_status mane_salon_tap(mane_salon *salon, const mane_brush *brush, uint32_t kind,
                                    uint32_t *id, mane_error *error);
// Takes one off. A band lets go of its hair.
MANE_API mane_status mane_salon_detach(mane_salon *salon, uint32_t id, mane_error *error);

typedef struct mane_band_def {
    uint32_t size;
    uint32_t kind;       // the host's own number: 0 to UINT32_MAX; 0
    mane_dvec3 center;   // in the world, m; it stays at that place on the body
    mane_vec3 direction; // in which the tail leaves it; down
    float radius;        // of the band: 0 to 1e6 m; 0.012
    // It takes the guides that pass within this distance, are long enough to reach it, and are in
    // no other band: 0 to 1e6 m; 1.
    float gather;
} mane_band_def;
MANE_DEFAULT(mane_band_def, mane_default_band_def)

// Gathers a ponytail. `id`, unless NULL, gets the band's id, or 0 if no hair reaches it.
MANE_API mane_status mane_salon_tie(mane_salon *salon, const mane_band_def *def, uint32_t *id,
                                    mane_error *error);

#endif
