// All of a picture's meshes, their outlines and the floor, as one list of triangles with smooth
// normals.
#ifndef MN_TRIANGLES_H
#define MN_TRIANGLES_H

#include "render/scene.h"

typedef enum mn_finish { MN_SKIN, MN_OUTLINE, MN_FLOOR, MN_SHADOW_CATCHER } mn_finish;

// How some triangles are shaded.
typedef struct mn_coat {
    mn_finish finish;
    mane_surface surface;
    const mane_vec2 *uvs; // from `first_vertex` on, if there is a texture or a normal map
    uint32_t first_vertex;
} mn_coat;

typedef struct mn_triangle {
    uint32_t corners[3];
    uint32_t coat;
} mn_triangle;

typedef struct mn_triangles {
    uint32_t count, vertex_count, coat_count;
    uint32_t caster_count; // the first triangles, which cast shadows
    mn_coat *coats;
    mn_triangle *triangles;
    vec3 *positions, *normals, *colors; // per vertex; a normal is zero where there is none
} mn_triangles;

static inline const mn_coat *mn_coat_of(const mn_triangles *all, uint32_t triangle) {
    return &all->coats[all->triangles[triangle].coat];
}

// The map from the weights of a triangle's corners to its UVs, which are 0 if it has none.
static inline affine mn_uv_map(const mn_triangles *all, uint32_t triangle) {
    const mn_coat *coat = mn_coat_of(all, triangle);
    vec3 uvs[3] = {{0, 0, 0}};
    for (int k = 0; coat->uvs && k < 3; k++) {
        mane_vec2 uv = coat->uvs[all->triangles[triangle].corners[k] - coat->first_vertex];
        uvs[k] = v3(uv.x, uv.y, 0);
    }
    return (affine){uvs[0], uvs[1], uvs[2], {0, 0, 0}};
}

mane_status mn_gather_triangles(mn_triangles *all, const mn_scene *scene, mn_workspace *workspace,
                                mane_error *error);

#endif
