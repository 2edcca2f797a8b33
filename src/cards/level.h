// A level of detail as a mesh.
#ifndef MN_LEVEL_H
#define MN_LEVEL_H

#include "cards/cap.h"
#include "cards/card.h"

typedef struct mn_level {
    mane_card_level view; // of the rest
    mane_mesh mesh;
    vec3 *positions, *normals, *tangents;
    mane_vec2 *uvs;
    mane_strand_place *places;
    uint32_t *indices;
    uint32_t *owners; // per vertex, its card; or for the cap, their number
} mn_level;

// The tiles must have been packed. False if memory is out. Release the level either way.
bool mn_assemble_level(mn_level *level, const mn_deck *deck, const mn_cap *cap,
                       const mn_cap_mesh *cap_mesh, const mn_fibres *fibres, uint32_t atlas_size,
                       mn_workspace *workspace);
void mn_release_level(mn_level *level, const mane_allocator *allocator);

#endif
