// Debug drawing: what the simulation works with, as lines, points and solids for the host to draw.
#ifndef MANE_DEBUG_H
#define MANE_DEBUG_H

#include "hair.h"

// What a shape stands for, so that the host can choose its colour.
typedef enum mane_debug_part {
    MANE_DEBUG_GUIDE,    // a line for each segment that is simulated
    MANE_DEBUG_COLLIDER, // a solid for each collider, where it was last put
    // A point at the far joint of each segment that pressed on an obstacle in the last step, and a
    // line of 1 cm from there along the nearest obstacle's normal.
    MANE_DEBUG_CONTACT,
    MANE_DEBUG_BOUNDS, // twelve lines round each hair's guides, as the last step found them
} mane_debug_part;

// Places are in the world's axes, in metres from `origin`. A callback may be NULL, and must not
// call Mane on the world that is being drawn.
typedef struct mane_debug_draw {
    uint32_t size;
    void (*line)(void *context, mane_debug_part part, mane_vec3 from, mane_vec3 to);
    void (*point)(void *context, mane_debug_part part, mane_vec3 place);
    void (*solid)(void *context, mane_debug_part part, const mane_collider *solid);
    void *context;
    mane_dvec3 origin; // in the world, such as the camera's place in a large one; zero
    bool guides;       // true
    bool colliders;    // true
    bool contacts;     // false
    bool bounds;       // false
} mane_debug_draw;
MANE_DEFAULT(mane_debug_draw, mane_default_debug_draw)

// Makes the calls on the caller's thread, body by body. It is a read: it changes nothing, and
// allocates nothing.
MANE_API mane_status mane_world_debug_draw(mane_world *world, const mane_debug_draw *draw,
                                           mane_error *error);

#endif
