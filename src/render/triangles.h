// All of a picture's meshes as one list of triangles with smooth normals.
#ifndef MN_TRIANGLES_H
#define MN_TRIANGLES_H

#include "render/scene.h"

typedef struct mn_triangle {
    uint32_t corners[3];
    uint32_t mesh;
} mn_triangle;

typedef struct mn_triangles {
    uint32_t count;
    mn_triangle *triangles;
    vec3 *positions, *normals, *colors; // per vertex; a normal is zero where there is none
} mn_triangles;

mane_status mn_gather_triangles(mn_triangles *all, const mn_scene *scene, mn_workspace *workspace,
                                mane_error *error);

#endif
