// A body as the renderer wants it: posed, and in a mesh for each surface.
#ifndef SCENE_ASSETS_PROP_H
#define SCENE_ASSETS_PROP_H

#include "paint.h"
#include "scene/keys/scene.h"

struct prop {
    struct model shape; // the whole mesh, in the body's space
    struct model posed; // what is drawn
    struct piece {
        struct patch patch;
        mane_mesh mesh; // a part of `posed`
        mane_surface surface;
    } * pieces;
    uint32_t piece_count;
    uint32_t *indices; // those of `posed`, each counted from its own piece's first vertex
};

// A body with no mesh shows its colliders. The prop borrows from `mesh` and `paint`.
struct prop prop_create(const struct body *body, const struct model *mesh,
                        const struct paint *paint);
void prop_destroy(struct prop *prop);

// Fills `posed` from `shape`.
void prop_pose(struct prop *prop, mane_affine transform);

#endif
