// Choosing a body's units and axes, and what of it is hidden. A file gets the same in every
// command, so that hair made on it in one lands on it in the next.
#ifndef CLI_PLACING_H
#define CLI_PLACING_H

#include "rig.h"

// What a mesh is taken to be, with the body's own keys and no hair to go by.
struct first_look {
    struct placement found;
    struct model stored; // in the file's own units and axes; for the caller to free
};

bool look_at_rig(struct first_look *look, struct rig *rig, const struct body *body, bool hide_hair);

// Whether the roots lie better on the mesh as it is found than as `stored` places it. Where they do
// not tell, a figure is as it is found.
bool fits_as_found(const struct rig *rig, const struct first_look *look, struct placement stored,
                   const mane_strands *strands, struct placement of_hair);

// Gives the scene's body its placement, and the rig its character. `strands` are those of the first
// hair that is not grown, as stored, or NULL. With `guesses`, that hair's own placement is open
// too.
bool place_rig(struct rig *rig, struct scene *scene, const mane_strands *strands, bool guesses);

#define HOW_TO_GIVE_A_HEAD                                                                         \
    "give body.head_bone, or hair.0.grow.head={center: [X, Y, Z], radius: R} in metres"

static inline bool is_head_style(int style) {
    return style != NO_STYLE && style != MANE_STYLE_FUR && style != MANE_STYLE_GRASS;
}

#endif
