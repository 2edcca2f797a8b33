// Finding the bodies near a place without going over them all.
#ifndef MN_NEIGHBOURS_H
#define MN_NEIGHBOURS_H

#include "base/vector.h"

#include <mane/body.h>

typedef struct mn_seat {
    uint64_t key; // to sort by
    mane_body *body;
} mn_seat;

// A world's bodies in the order of a curve through space, under a tree of boxes. Each body's box
// has room to spare, so that most moves change nothing, as in Box2D. No result depends on the order
// or the boxes, which are no part of a saved state.
typedef struct mn_roster {
    mn_seat *seats;
    box *boxes; // from 1; box i holds boxes 2i and 2i + 1, and seat i has box `capacity` + i
    uint32_t count, capacity;
    uint32_t strays; // bodies that have left their boxes since the seats were sorted
} mn_roster;

// False if memory is out.
bool mn_roster_reserve(mn_roster *roster, const mane_allocator *allocator);
void mn_roster_release(mn_roster *roster, const mane_allocator *allocator);
// Adding needs room to have been reserved. The body is nowhere until it has moved.
void mn_roster_add(mn_roster *roster, mane_body *body);
void mn_roster_remove(mn_roster *roster, const mane_body *body);
// Makes sure that a body's box holds these bounds.
void mn_roster_move(mn_roster *roster, const mane_body *body, box bounds);

// In the world's coordinates, with room for their rounding.
box mn_box_around(mane_dvec3 place, float radius);

// Goes over at least the bodies whose bounds meet a box, in no order. None may move meanwhile.
typedef struct mn_search {
    const mn_roster *roster;
    box bounds;
    uint32_t next; // box of the tree, from 1
} mn_search;
// NULL after the last.
mane_body *mn_search_next(mn_search *search);

void mn_sort_seats(mn_seat *seats, uint32_t count);

#endif
