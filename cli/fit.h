// Finding the units and axes in which a groom's roots lie on a head.
#ifndef CLI_FIT_H
#define CLI_FIT_H

#include "model.h"
#include "scene.h"

// A head, brought into a groom's own units and axes.
struct fitted_head {
    const char *path; // NULL if there is none
    struct model model;
    mane_mesh mesh;
    struct placement placement; // that would take the groom to the head as it is stored
};

// `path` may be NULL. Free the model even if this fails.
bool fit_head(struct fitted_head *head, const char *path, const mane_groom *groom);

static inline const mane_mesh *mesh_of(const struct fitted_head *head) {
    return head->path ? &head->mesh : NULL;
}

// Gives `body` the scale and up axis, of those that it was not given, that put `head` under the
// roots of `strands` as `hair` places them. Both are as stored. False if no usual ones do.
bool fit_body(struct placement *body, const struct model *head, const mane_strands *strands,
              struct placement hair);

#endif
