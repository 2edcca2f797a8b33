// Putting a file of cards or a hair mesh on a scene's body.
#ifndef SCENE_ASSETS_HAIR_MESH_H
#define SCENE_ASSETS_HAIR_MESH_H

#include "modelled.h"

// Fills in the model and the paint. The mesh stays where it was modelled if that is on the body's
// head, in any usual units and axes, and is fitted there if not. A mannequin that only stands in
// for a body is brought to the hair instead. `head` gets the head, if there is one.
bool load_hair_mesh(struct modelled *own, struct assets *assets, const struct scene *scene,
                    struct hair *hair, mane_head *head, uint32_t threads);

#endif
