// Units and up axis, for files that come with no scene.
#ifndef SCENE_ASSETS_GUESS_H
#define SCENE_ASSETS_GUESS_H

#include "model.h"
#include "scene/keys/scene.h"

struct unit {
    const char *name, *symbol;
    float scale;
    // How far the roots spread in it: on a scalp, and on a part of one or on a whole body.
    struct sizes {
        float least, most;
    } usual, rare;
};

// NULL if it is no usual unit.
const struct unit *unit_of_scale(float scale);
// NULL if no usual unit makes the groom the size of a head.
const struct unit *likely_unit(const mane_strands *strands);
// Hair that stands, sticks out or is swept along the scalp says nothing, so this is NO_AXIS unless
// it stands at a head's height, clearly hangs, or has the roots of a scalp whose crown is toward Z.
int likely_up(const mane_strands *strands);
// A tenth of a millimetre, in the groom's likely units.
float hair_width_for(const mane_strands *strands);

// Fills in what the user left out for a groom, and notes what it chose. `strands` and `head`, which
// may be empty, are as stored.
void guess_groom(struct hair *hair, const mane_strands *strands, const struct model *head);
// Guesses for the scene's first groom, and then for its head.
void guess_placement(struct scene *scene, const mane_strands *strands, const struct model *head);

#endif
