// Zones say where on a mesh something holds, as a weight from 0 to 1. They choose where hair grows,
// which hair a tie gathers, and where a number of a mane_grow_def changes.
//
// Head space is in radii of the head from its centre, with X to the head's own left, Y up and Z
// ahead. What is given there fits any character.
#ifndef MANE_ZONES_H
#define MANE_ZONES_H

#include "base.h"

// In one def, with those in its groups, drives and ties.
#define MANE_MAX_ZONES 1024
// Of groups within groups.
#define MANE_MAX_ZONE_DEPTH 8
#define MANE_MAX_DRIVES 256
#define MANE_MAX_DRIVE_FACTORS 16

typedef enum mane_region {
    MANE_REGION_ALL,
    MANE_REGION_SCALP,      // inside a natural hairline
    MANE_REGION_RUFF,       // the head and neck, all round the face
    MANE_REGION_MASK,       // `mask`, through the mesh's UVs: the whiter, the denser
    MANE_REGION_COLORS,     // the mean of the mesh's red, green and blue, likewise
    MANE_REGION_SPHERE,     // within `radius` of `center`
    MANE_REGION_BOX,        // within `extent` of `center` along each axis
    MANE_REGION_HALF_SPACE, // on the side of `center` that `normal` points to
    MANE_REGION_RAMP,       // rises evenly from 0 at `center` to 1 at `center` + `normal`
    MANE_REGION_GROUP,      // its `zones`, combined in their order
    // These go by the features that are found on the face.
    MANE_REGION_BEARD, // the jaw, the chin and the lower cheeks
    MANE_REGION_MOUSTACHE,
    MANE_REGION_LIPS,
    MANE_REGION_BROWS,
    MANE_REGION_LASHES, // the edges of the upper lids
    // These are parts of a character, and are empty on a mesh that lacks them.
    MANE_REGION_FACE,
    MANE_REGION_PAWS, // hands and feet
    MANE_REGION_CHEST,
    MANE_REGION_TAIL,
} mane_region;

// A grey image of one byte a pixel, the top row first. It repeats outside UVs of 0 to 1.
typedef struct mane_mask {
    uint32_t width, height; // pixels
    const uint8_t *pixels;  // width × height of them
} mane_mask;

// How a zone joins those before it in its group. One that has none before it is added to nothing,
// or else is cut from everything.
typedef enum mane_combine {
    MANE_COMBINE_ADD,
    MANE_COMBINE_INTERSECT,
    MANE_COMBINE_SUBTRACT,
} mane_combine;

// All zeros stand for everywhere. This struct never grows.
typedef struct mane_zone {
    mane_region region;
    mane_combine combine;
    bool on_head;  // its places and distances are in head space, and not in the mesh's metres
    bool mirrored; // what it has where X is positive, it has on the other side too
    mane_mask mask;
    mane_vec3 center;
    float radius;
    mane_vec3 extent;
    mane_vec3 normal;
    // These two are for a region that has an edge, which a mask, colours, a ramp, a group and a
    // part of a character lack.
    float softness; // the width of the edge, over which the weight rises from 0 to 1
    float margin;   // moves the edge outward, or inward if it is negative
    const struct mane_zone *zones;
    uint32_t zone_count;
} mane_zone;

// What a drive changes. Those from LENGTH on are the numbers of a mane_grow_def, by the same names.
typedef enum mane_trait {
    MANE_TRAIT_DENSITY,   // the share of the roots that are kept; the count stays as it is
    MANE_TRAIT_DIRECTION, // the factor is how far hair leans toward the drive's `direction`
    MANE_TRAIT_TURN,      // the factor is an angle in radians, to the left about the normal
    MANE_TRAIT_LENGTH,
    MANE_TRAIT_LENGTH_VARIATION,
    MANE_TRAIT_LIFT,
    MANE_TRAIT_UPRIGHT,
    MANE_TRAIT_DROOP,
    MANE_TRAIT_VOLUME,
    MANE_TRAIT_TUCK,
    MANE_TRAIT_CLUMP_REACH,
    MANE_TRAIT_WAVE_LENGTH,
    MANE_TRAIT_CURL_PITCH,
    MANE_TRAIT_CURL_VARIATION,
    MANE_TRAIT_FLYAWAYS,
    MANE_TRAIT_FEATHERING,
    // These can also change along a strand.
    MANE_TRAIT_TOUSLE,
    MANE_TRAIT_CLUMP,
    MANE_TRAIT_INNER_CLUMP,
    MANE_TRAIT_WAVE,
    MANE_TRAIT_CURL_RADIUS,
    MANE_TRAIT_FRIZZ,
    MANE_TRAIT_DREADLOCK_RADIUS,
    MANE_TRAIT_WIDTH,
    MANE_TRAIT_TAPER,
} mane_trait;

// Multiplies a trait by a factor that depends on the place. The result is kept within the trait's
// range. This struct never grows.
typedef struct mane_drive {
    mane_trait trait;
    // Two or more, evenly spaced from where `by` weighs 0 to where it weighs 1.
    float factors[MANE_MAX_DRIVE_FACTORS];
    uint32_t factor_count;
    mane_zone by;
    bool along; // the factors run from root to tip, and `by` is not used
    // In the space of `by`, and mirrored with it.
    mane_vec3 direction;
} mane_drive;

#endif
