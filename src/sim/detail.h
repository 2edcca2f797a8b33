// Levels of detail: what each one simulates, and the choice between them.
#ifndef MN_DETAIL_H
#define MN_DETAIL_H

#include "base/vector.h"

#include <mane/detail.h>

// A camera, with its picture's size as a line in the distance from it.
typedef struct mn_view {
    mane_dvec3 position;
    vec3 direction;
    float height, slope; // the picture is height + slope × distance metres high
    float diagonal;      // half of that, over its height
    float pixels;        // with the quality
} mn_view;

typedef struct mn_detail_settings {
    mn_view views[MANE_MAX_VIEWS];
    uint32_t view_count;
    float budget;
} mn_detail_settings;

// A hair's part.
typedef struct mn_hair_detail {
    uint32_t set, chosen; // the levels of the host and of the world
    uint32_t level;       // the coarser of those
    float thinning;       // the share of strands that `set` leaves out, as it fades in
    float carding;        // and the opacity that it gives to cards
} mn_hair_detail;

// When a body's hair is stepped, counted in inner steps.
typedef struct mn_pace {
    uint32_t stride;   // from one of its steps to the next, on the whole
    uint32_t interval; // from its last to its next, or 0 once it has stopped
    uint32_t since;    // its last
    uint32_t span;     // that its last took in, and so the unit of its hair's velocities
    uint32_t place;    // of the body in its world, as of that step
    float lag;         // from its segments' previous orientations to their present ones
    float unshown;     // the share of that which is still to be shown when the interval ends
    float stillness;   // from 0 to 1, when it is frozen
    float felt;        // the share of the world's forces that its last step had
} mn_pace;

static inline bool is_frozen(const mn_pace *pace) {
    return pace->stillness == 1 && !pace->interval;
}

#endif
