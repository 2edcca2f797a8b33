// Strands as points in a space of shapes, where two are close only if they start together and go
// the same way. Those on the two sides of a parting are far apart there.
#ifndef MN_SHAPES_H
#define MN_SHAPES_H

#include "base/vector.h"

#include <mane/groom.h>

enum { SHAPE_AXES = 9, MOST_LEADERS = 3 };

typedef struct mn_shape {
    float place[SHAPE_AXES]; // root, middle and tip
    vec3 heading;            // from root to tip
    float length;            // beyond its last pinned point
    bool carried;            // a bundle moves it as a whole, whatever its length
    uint16_t kin;            // its last bundle; or else MANE_PINNED or MANE_LOOSE
    uint16_t pin;            // its last pinned point
    uint32_t id;
    uint32_t axis; // that a tree splits on here
    float gap;     // squared, from the nearest that has been picked, while strays are sought
} mn_shape;

// The shapes that one follows, the nearest first. Unused ones have no weight.
typedef struct mn_lead {
    uint32_t ids[MOST_LEADERS];
    float weights[MOST_LEADERS];
} mn_lead;

mn_shape mn_shape_of(const mane_strands *strands, uint32_t strand, uint32_t id);

// Moves `wanted` shapes to the front, each of which is typical of as many of the others.
void mn_pick_evenly(mn_shape *shapes, uint32_t count, uint32_t wanted);

// The same, but that each kin gets its share, and one at least if there are enough.
void mn_pick_by_kin(mn_shape *shapes, uint32_t count, uint32_t wanted);

// Moves to just after the first `picked` shapes the `wanted` others that are least like them.
void mn_pick_strays(mn_shape *shapes, uint32_t count, uint32_t picked, uint32_t wanted);

// Orders shapes as a k-d tree (Bentley, 1975), whose middle is its root.
void mn_arrange_tree(mn_shape *shapes, uint32_t count);
mn_lead mn_find_lead(const mn_shape *tree, uint32_t count, const mn_shape *follower);

#endif
