// Where hair grows on a head.
#ifndef MN_HEAD_H
#define MN_HEAD_H

#include "character/character.h"

#include <mane/grow.h>

// The head that a def gives, or its character's, or the one at the top of the mesh.
mane_status mn_choose_head(mane_head *head, const mane_grow_def *def, const mane_mesh *mesh,
                           mane_error *error);

// Styles are written for an adult. These take a Y in head space from there to the same place on a
// character's own body, and back. `character` may be NULL.
float mn_level_on(const mane_character *character, float adult_level);
float mn_adult_level(const mane_character *character, float level);

// How far the skull reaches from its centre in the direction `way`.
float mn_head_reach(const mane_head *head, const mane_mesh *mesh, vec3 way);

// How thickly hair grows, from 0 to 1, at a point of the skin in head space.
float mn_scalp_density(vec3 point, vec3 normal);
float mn_ruff_density(vec3 point);

#endif
