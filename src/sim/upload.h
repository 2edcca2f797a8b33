// What an upload keeps from one update to the reading of its arrays.
#ifndef MN_UPLOAD_H
#define MN_UPLOAD_H

#include "base/morton.h"
#include "groom/strands.h"
#include "sim/read.h"

struct mane_upload {
    mane_upload_def def;
    mane_hair *hair; // or NULL, if the strands come placed
    mane_strands strands;
    uint32_t revision; // of the hair, that `strands` are from
    bool measured;     // there has been an update
    mane_upload_state state;
    // The strands of the def's share, in order. Once they are measured, each rank is the count of
    // points up to its strand's tip.
    mn_ranked *chosen;
    uint32_t count;    // of those
    uint32_t *places;  // of each in its hair's order, or NULL if they are not thinned
    uint32_t segments; // enough for nearly every one of them
    float length;      // of them all, before the map

    // Of a hair.
    float overhang;   // how far the groomed strands reach past the box round their guides
    uint32_t *firsts; // where each guide starts in the sway
    bool frozen;      // to a head, at the last update
    box bounds;       // then, before the map, if it is thinned
    uint32_t epoch;   // of the body, that the sway is from
    uint32_t sway_count;
    vec3 *sway;
    mane_lead *leads; // per strand, drawn or not, as are the next two
    mane_span *spans;
    mane_root *roots;
    bool *is_chosen;
    // Per vertex of a skin: where `roots` take it to be, and whether it has just left there.
    vec3 *vertices;
    bool *moved;
    bool has_all_roots; // as of `vertices`
};

#endif
