// Measures of a fitted groom, taken from a mesh's triangles and not from a distance field.
#ifndef TESTS_FITTING_H
#define TESTS_FITTING_H

#include "figure.h"

typedef struct upward {
    const mane_mesh *mesh;
    vec3 from;
    int depth; // the surfaces that the ray leaves, less those that it enters
} upward;

static inline float cross_upward(void *context, uint32_t triangle) {
    upward *ray = context;
    double areas[3], height = 0;
    for (size_t i = 0; i < 3; i++) {
        const uint32_t *corners = ray->mesh->indices + 3 * (size_t)triangle;
        vec3 a = ray->mesh->positions[corners[(i + 1) % 3]];
        vec3 b = ray->mesh->positions[corners[(i + 2) % 3]];
        double x = ray->from.x, z = ray->from.z;
        areas[i] = (a.z - z) * (b.x - x) - (a.x - x) * (b.z - z);
        height += areas[i] * ((double)ray->mesh->positions[corners[i]].y - ray->from.y);
    }
    ray->depth += areas[0] > 0 && areas[1] > 0 && areas[2] > 0 && height > 0;
    ray->depth -= areas[0] < 0 && areas[1] < 0 && areas[2] < 0 && height < 0;
    return FLT_MAX;
}

typedef struct seating {
    double root_gap; // the largest
    double inside;   // the share of the other points that are inside, by any amount
} seating;

// The mesh may be open below.
static inline seating seating_of(const mane_groom *groom, const mane_mesh *mesh) {
    const mane_strands *strands = mane_groom_strands(groom);
    gauge made;
    gauge_create(&made, mesh);
    seating found = {0};
    for (uint32_t s = 0; s < strands->count; s++) {
        vec3 root = strands->points[strands->offsets[s]];
        found.root_gap = worse(
            found.root_gap, v3_length(mn_nearest_spot(mesh, &made.triangles, root, FLT_MAX).away));
        for (uint32_t i = strands->offsets[s] + 1; i < strands->offsets[s + 1]; i++) {
            upward ray = {mesh, strands->points[i], 0};
            mn_tree_cast(&made.triangles, ray.from, v3(0, 1, 0), FLT_MAX, cross_upward, &ray);
            found.inside += ray.depth > 0;
        }
    }
    found.inside /= strands->offsets[strands->count] - strands->count;
    gauge_destroy(&made);
    return found;
}

static inline void assert_seated(const mane_groom *groom, const mane_mesh *mesh) {
    seating found = seating_of(groom, mesh);
    assert_below(found.root_gap, 0.0005);
    assert_below(found.inside, 0.001);
}

// Over the points of two grooms of the same strands, the mean distance between their places on
// their heads, in head radii. The heads face the same way.
static inline double drift_of(const mane_groom *a, mane_head of_a, const mane_groom *b,
                              mane_head of_b) {
    const mane_strands *one = mane_groom_strands(a), *other = mane_groom_strands(b);
    uint32_t count = one->offsets[one->count];
    assert_int_equal(other->offsets[other->count], count);
    double sum = 0;
    for (uint32_t i = 0; i < count; i++)
        sum += v3_distance(v3_scale(v3_sub(one->points[i], of_a.center), 1 / of_a.radius),
                           v3_scale(v3_sub(other->points[i], of_b.center), 1 / of_b.radius));
    return sum / count;
}

#endif
