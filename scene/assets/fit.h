// Finding the units and axes in which a groom's roots lie on a head.
#ifndef SCENE_ASSETS_FIT_H
#define SCENE_ASSETS_FIT_H

#include "model.h"
#include "scene/keys/scene.h"

// A head, brought into a groom's own units and axes.
struct fitted_head {
    const char *path; // NULL if there is none
    struct model model;
    mane_mesh mesh;
    struct placement placement; // that would take the groom to the head, as that is stored or found
};

// Fills all but its path, from a head in any usual units and axes.
bool fit_head(struct fitted_head *head, const struct model *loaded, const mane_strands *strands);

static inline const mane_mesh *mesh_of(const struct fitted_head *head) {
    return head->path ? &head->mesh : NULL;
}

// The mean gap from the roots to a head, each as its placement has it; or infinity if they are not
// on it. Both are given as stored, and the gap is in the head's own units.
float root_gap(const struct model *head, struct placement of_head, const mane_strands *strands,
               struct placement of_hair);

// Whether the head is far from the roots, for their spread, and whether it hides most of the
// strands. They are in its space.
bool is_far_from(const struct model *head, const mane_strands *strands);
bool is_buried(const struct model *head, const mane_strands *strands);

// Gives `hair` the scale and up axis, of those that it was not given, that put the roots of
// `strands` nearest to a head. `own` took that head from its file. The hair keeps its position
// and rotation only if it needs them. False if the roots are on the head in no usual way.
bool place_on_head(struct placement *hair, const mane_strands *strands, const struct model *head,
                   struct placement own);

// Gives `body` the scale and up axis, of those that it was not given, that put `head` under the
// roots of `strands` as `hair` places them. Both are as stored. False if no usual ones do.
bool fit_body(struct placement *body, const struct model *head, const mane_strands *strands,
              struct placement hair);

#endif
