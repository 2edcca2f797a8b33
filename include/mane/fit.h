// Carrying a groom from the head that it was made for onto another:
//
//     mane_fit_def def = mane_default_fit_def();
//     def.from_mesh = &old_head; // if you have it
//     mane_groom_fit(groom, &new_head, &def, NULL);
#ifndef MANE_FIT_H
#define MANE_FIT_H

#include "character.h"
#include "groom.h"
#include "mesh.h"

typedef struct mane_fit_def {
    uint32_t size;
    // The character whose mane_character_mesh is fitted to, or NULL. It gives the head and the
    // body's proportions, and keeps roots off its clothes and hair under its hat.
    const mane_character *character;
    const mane_head *head; // or NULL, for the character's or the one at the top of the mesh

    // What the groom was made for, in the groom's space. With all three NULL, that head is
    // inferred from the roots, which should then cover a scalp.
    const mane_mesh *from_mesh;           // or NULL
    const mane_character *from_character; // in place of a mesh, or NULL
    const mane_head *from_head;           // or NULL, to find it
    mane_vec3 from_facing;                // the way that it faces, or zero to find it; zero

    uint32_t threads; // the caller's included: 1 to MANE_MAX_THREADS; the number of processors
    mane_tasks tasks; // used only during the call
} mane_fit_def;
MANE_DEFAULT(mane_fit_def, mane_default_fit_def)

// Moves the points of an upright groom, in any units, into the mesh's space. Every root then lies
// on the skin and the rest outside it, and the cut keeps its proportions to the head. Widths are
// scaled to match, and all else that the groom holds stays as it is. `def` may be NULL.
MANE_API mane_status mane_groom_fit(mane_groom *groom, const mane_mesh *mesh,
                                    const mane_fit_def *def, mane_error *error);

#endif
