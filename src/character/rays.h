// Casting rays at a mesh, mostly from the middle of a head.
#ifndef MN_RAYS_H
#define MN_RAYS_H

#include "base/mesh.h"
#include "base/nearest.h"

enum { MOST_HITS = 32, RAY_COUNT = 1024 };

typedef struct mn_hit {
    uint32_t triangle;
    float distance;
    bool leaves; // the triangle faces away from the ray's origin
} mn_hit;

// A mesh, and a tree of its triangles.
typedef struct mn_target {
    mane_mesh mesh;
    mn_tree tree;
    float outward; // -1 if the triangles wind the wrong way
} mn_target;

// Builds the tree, in place of any that there was. False if memory is out.
bool mn_target_index(mn_target *target, const mane_allocator *allocator);

// Finds the nearest hits within `reach` along a direction, in order, and counts them.
uint32_t mn_cast(const mn_target *target, vec3 origin, vec3 direction, float reach,
                 mn_hit hits[MOST_HITS]);

// One of RAY_COUNT directions that cover the sphere evenly, from the top down.
vec3 mn_ray_direction(uint32_t i);

#endif
