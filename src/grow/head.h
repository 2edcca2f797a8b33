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

// The middle of a tie of some radius that sits on the skull, in a direction of head space.
vec3 mn_seat_on_skull(const mane_head *head, const mane_mesh *mesh, vec3 direction, float radius);

// How far within each region a point of the skin is, in head space.
float mn_in_scalp(vec3 point);
float mn_in_ruff(vec3 point);

#endif
