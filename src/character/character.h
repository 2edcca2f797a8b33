// The inside of a character.
#ifndef MN_CHARACTER_H
#define MN_CHARACTER_H

#include "character/armature.h"
#include "character/scalp_map.h"

typedef struct mn_shown_part {
    mane_part_findings found;
    uint32_t first_given; // its first triangle, among all that were given
} mn_shown_part;

struct mane_character {
    mane_allocator allocator;
    mane_findings found;
    uint32_t part_count;
    mn_shown_part *parts;
    bool *shown;        // per triangle that was given
    mn_scalp_map scalp; // with the mesh of those that are shown
    mane_mesh solid;    // the mesh's vertices, with the triangles that hair collides with
    mane_mesh
        ground; // the mesh's vertices, with the triangles that hair on the scalp is grown round
    mn_rig rig;
    mn_armature armature;
    vec3 *posed; // room for the vertices
};

// Makes a character's meshes and rig from what a survey leaves shown. False if memory is out.
bool mn_assemble(mane_character *character, const mn_survey *survey);

#endif
