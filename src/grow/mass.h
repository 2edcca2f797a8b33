// Hair that is there already, as a solid for new hair to go round.
#ifndef MN_MASS_H
#define MN_MASS_H

#include "grow/ground.h"

typedef struct mn_mass {
    vec3 origin;
    float cell;
    float *distances; // in cells, at the nodes of a cubic grid; NULL if there is no such hair
} mn_mass;

// `strands` may be NULL. False if memory is out.
bool mn_mass_build(mn_mass *mass, const mane_strands *strands, const mane_allocator *allocator);

// The nearer of `ground` and the mass.
mn_touch mn_mass_touch(const mn_mass *mass, vec3 point, mn_touch ground);

#endif
