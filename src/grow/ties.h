// Ties as they are placed on a mesh, and the shapes that they give their hair.
#ifndef MN_TIES_H
#define MN_TIES_H

#include "grow/clump.h"

typedef struct mn_tie {
    mane_tie def;     // in the mesh's space, and with a width
    vec3 axis;        // along which hair leaves it
    vec3 side;        // square to that, and level
    uint32_t knot;    // the point of each strand that lies in it
    uint16_t bundle;  // the first of its own
    mn_course course; // of the middle of its hair
} mn_tie;

// How many mn_place_ties makes, twins included.
uint32_t mn_count_ties(const mane_grow_def *def);
mane_status mn_place_ties(const mane_grow_def *def, const mn_terrain *terrain,
                          const mn_ground *ground, box roots, mn_tie *ties, mane_error *error);

// The tie that gathers a root's hair, or NULL. `chance`, from 0 to 1, decides in soft edges.
const mn_tie *mn_choose_tie(const mane_grow_def *def, const mn_terrain *terrain, const mn_tie *ties,
                            uint32_t count, const mn_root *root, float chance);

// Each writes a tied strand's points and their `ties` from its knot on.
void mn_shape_braid(const mn_strand *strand, rng *random, vec3 *points, uint16_t *ties,
                    uint32_t segments);
void mn_shape_bun(const mn_strand *strand, rng *random, vec3 *points, uint16_t *ties,
                  uint32_t segments);
void mn_shape_tail(const mn_strand *strand, rng *random, vec3 *points, uint16_t *ties,
                   uint32_t segments);

#endif
