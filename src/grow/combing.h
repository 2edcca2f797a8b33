// Which way hair is combed, and which way it then falls.
#ifndef MN_COMBING_H
#define MN_COMBING_H

#include "grow/zones.h"

typedef struct mn_combing {
    vec3 direction;           // along the ground, at the root
    float side;               // of the parting: 1 for the head's left, and -1 for its right
    const struct mn_tie *tie; // that it is combed to, or NULL
    bool in_fringe;
    bool in_front; // of the shoulders
    float fan;     // how far it spreads over the chest, toward the middle: 0 to 1
} mn_combing;

// `tie` is the one that would gather the root's hair, or NULL. A fringe stays out of it.
mn_combing mn_comb(const mane_grow_def *def, const mn_terrain *terrain, const mn_root *root,
                   const struct mn_tie *tie);

// Which side of the parting a point is on, as in mn_combing.
float mn_side_of(const mane_grow_def *def, vec3 point);

// Down, but for hair on a head, which is led round the face and shoulders.
vec3 mn_fall(const mane_grow_def *def, const mn_combing *combing, vec3 point);

// The Y at which a strand is cut, or -FLT_MAX.
float mn_cut_height(const mane_grow_def *def, const mn_combing *combing, vec3 root);

#endif
