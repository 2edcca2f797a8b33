// The modelled hair of a scene: the body's own, or a hair mesh that is put on it.
#ifndef SCENE_ASSETS_MODELLED_H
#define SCENE_ASSETS_MODELLED_H

#include "paint.h"

struct assets;

// All zeros for any other kind of hair.
struct modelled {
    mane_modelled *made;
    // Of a hair mesh.
    struct model model;
    struct paint paint;
};

// For a mesh file that was given with no scene: makes it the hair mesh, and no longer the body, if
// it holds nothing but hair.
bool take_body_for_hair(struct assets *assets, struct scene *scene);

// Finds the guides, which become the hair's groom. A hair mesh is put on the body first.
bool make_modelled(struct assets *assets, struct scene *scene, uint32_t index, uint32_t threads);

// The def for a character's own hair, which borrows from both.
mane_modelled_def own_hair_def(const struct rig *rig, const struct hair *hair);

#endif
