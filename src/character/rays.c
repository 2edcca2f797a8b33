#include "character/rays.h"

bool mn_target_index(mn_target *target, const mane_allocator *allocator) {
    mn_tree_release(&target->tree, allocator);
    return mn_tree_build(&target->tree, target->mesh.triangle_count, mn_triangle_bounds,
                         &target->mesh, allocator);
}

typedef struct casting {
    const mn_target *target;
    vec3 origin, direction;
    float reach;
    mn_hit *hits;
    uint32_t count;
} casting;

// By Möller and Trumbore. Triangles are taken a trace wide, so that no ray slips between two.
static float try_triangle(void *context, uint32_t triangle) {
    casting *ray = context;
    const mane_mesh *mesh = &ray->target->mesh;
    vec3 corner = corner_of(mesh, triangle, 0), from = v3_sub(ray->origin, corner);
    vec3 a = v3_sub(corner_of(mesh, triangle, 1), corner),
         b = v3_sub(corner_of(mesh, triangle, 2), corner);
    vec3 p = v3_cross(ray->direction, b), q = v3_cross(from, a);
    float facing = v3_dot(a, p);
    if (facing == 0)
        return ray->reach;
    float u = v3_dot(from, p) / facing, v = v3_dot(ray->direction, q) / facing;
    float distance = v3_dot(b, q) / facing;
    if (!(u > -1e-4f && v > -1e-4f && u + v < 1.0001f && distance > 0 && distance < ray->reach))
        return ray->reach;
    ray->count = u_min(ray->count + 1, MOST_HITS);
    uint32_t at = ray->count - 1;
    for (; at && ray->hits[at - 1].distance > distance; at--)
        ray->hits[at] = ray->hits[at - 1];
    ray->hits[at] = (mn_hit){triangle, distance, facing * ray->target->outward < 0};
    if (ray->count == MOST_HITS)
        ray->reach = ray->hits[MOST_HITS - 1].distance;
    return ray->reach;
}

uint32_t mn_cast(const mn_target *target, vec3 origin, vec3 direction, float reach,
                 mn_hit hits[MOST_HITS]) {
    casting ray = {target, origin, direction, reach, hits, 0};
    mn_tree_cast(&target->tree, origin, direction, reach, try_triangle, &ray);
    return ray.count;
}

// A Fibonacci lattice.
vec3 mn_ray_direction(uint32_t i) {
    double y = 1 - (2.0 * i + 1) / RAY_COUNT, level = sqrt(1 - y * y);
    double angle = 2.399963229728653 * i;
    return v3((float)(level * mn_sin(angle)), (float)y, (float)(level * mn_cos(angle)));
}
