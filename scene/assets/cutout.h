// The renderers draw no alpha, so a mesh that has holes in its textures is drawn with them cut out.
#ifndef SCENE_ASSETS_CUTOUT_H
#define SCENE_ASSETS_CUTOUT_H

#include "base/vector.h"
#include "model.h"

// All zeros is none.
struct cutout {
    struct model model; // with no positions or normals
    struct spot {
        uint32_t corners[3];
        vec3 weights;
    } * spots; // where each of its vertices lies on the whole mesh
};

// None, if the mesh has no holes. There is a texture for each material.
struct cutout cutout_create(const struct model *whole, const mane_mesh_material *materials,
                            const mane_texture *textures);

// Gives each of the cutout's vertices its share of what the whole mesh's have.
void cutout_blend(const struct cutout *cutout, const vec3 *whole, vec3 *cut);

#endif
