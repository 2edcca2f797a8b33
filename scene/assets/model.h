// Triangle meshes that a scene owns.
#ifndef SCENE_ASSETS_MODEL_H
#define SCENE_ASSETS_MODEL_H

#include "scene/base/report.h"

#include <mane/mane.h>

// A run of vertices and triangles that has one material.
struct patch {
    uint32_t first_vertex, vertex_count, first_triangle, triangle_count;
    uint32_t material;
    bool has_uvs, has_colors;
};

// One that has only its arena is empty.
struct model {
    struct arena *arena;
    uint32_t vertex_count, triangle_count;
    mane_vec3 *positions, *normals;
    uint32_t *indices;
    mane_vec2 *uvs; // these three are NULL unless a file has them, and are left out of copies
    mane_vec3 *colors;
    struct patch *patches;
    uint32_t patch_count;
};

// Makes room for more, which the caller fills and counts.
void model_reserve(struct model *model, uint32_t vertices, uint32_t triangles);
void model_free(struct model *model);

// The mesh must have normals.
struct model model_copy(struct arena *arena, const mane_mesh *mesh);

// Fills a model with the built-in head and shoulders.
bool model_make_mannequin(struct arena *arena, struct model *model);

// Adds the surface of a sphere or a capsule. A plane has none to draw.
void model_add_collider(struct model *model, const mane_collider *collider);

// Makes `to` a moved copy of `from`, which may be the same model.
void model_transform(struct model *to, const struct model *from, const mane_affine *transform);

mane_mesh model_view(const struct model *model);

#endif
