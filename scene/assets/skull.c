#include "skull.h"

#include "measures.h"

#include <stdlib.h>

enum { FEWEST_ROOTS = 16, MOST_ROOTS = 1024 };

// By least squares. False if the points are nearly flat, and so fix no centre.
static bool find_center(const vec3 *points, uint32_t count, vec3 *center) {
    vec3 mean = v3_splat(0), pull = v3_splat(0);
    for (uint32_t i = 0; i < count; i++)
        mean = v3_lerp(mean, points[i], 1 / (float)(i + 1));
    affine spread = {0};
    for (uint32_t i = 0; i < count; i++) {
        vec3 p = v3_sub(points[i], mean);
        spread.x = v3_step(spread.x, p, p.x);
        spread.y = v3_step(spread.y, p, p.y);
        spread.z = v3_step(spread.z, p, p.z);
        pull = v3_step(pull, p, v3_dot(p, p) / 2);
    }
    float size = (spread.x.x + spread.y.y + spread.z.z) / 3;
    if (!(affine_determinant(&spread) > 0.01f * size * size * size))
        return false;
    affine inverse = affine_inverse(&spread);
    *center = v3_add(mean, affine_vector(&inverse, pull));
    return true;
}

static int by_value(const void *a, const void *b) {
    float first = *(const float *)a, second = *(const float *)b;
    return (first > second) - (first < second);
}

static float nearest_approach(const mane_strands *strands, uint32_t strand, vec3 center) {
    float least = INFINITY;
    for (uint32_t i = strands->offsets[strand]; i < strands->offsets[strand + 1]; i++)
        least = f_min(least, v3_distance(strands->points[i], center));
    return least;
}

// Some strands from all over the groom, and the centre of the ball that their roots lie round.
struct cap {
    vec3 roots[MOST_ROOTS], center;
    uint32_t chosen[MOST_ROOTS], count;
};

static bool find_cap(struct cap *cap, const mane_strands *strands) {
    cap->count = 0;
    for (uint32_t i = 0; i < strands->count; i += strands->count / MOST_ROOTS + 1)
        if (!is_bare(strands, i)) {
            cap->chosen[cap->count] = i;
            cap->roots[cap->count++] = strand_root(strands, i);
        }
    return cap->count >= FEWEST_ROOTS && find_center(cap->roots, cap->count, &cap->center);
}

vec3 crown_of(const mane_strands *strands) {
    struct cap cap;
    if (!find_cap(&cap, strands))
        return v3_splat(0);
    vec3 lean = v3_splat(0);
    float mean = 0, square = 0, share = 1 / (float)cap.count;
    for (uint32_t i = 0; i < cap.count; i++) {
        vec3 out = v3_sub(cap.roots[i], cap.center);
        lean = v3_step(lean, v3_unit(out), share);
        mean += share * v3_length(out);
        square += share * v3_dot(out, out);
    }
    // The roots of half a ball lean by 0.5, those of a whole one by 0, and those of a patch by 1.
    bool is_round = square < 1.02f * mean * mean;
    return is_round && v3_length(lean) > 0.3f && v3_length(lean) < 0.75f ? v3_unit(lean)
                                                                         : v3_splat(0);
}

mane_collider skull_under(const mane_strands *strands) {
    struct cap cap;
    if (!find_cap(&cap, strands))
        return (mane_collider){0};
    uint32_t count = cap.count;
    vec3 center = cap.center;
    float gaps[MOST_ROOTS], mean = 0;
    for (uint32_t i = 0; i < count; i++) {
        gaps[i] = nearest_approach(strands, cap.chosen[i], center);
        mean += v3_distance(cap.roots[i], center) / (float)count;
    }
    // A few stray strands must not shrink it, and it must leave the rest as they were styled.
    qsort(gaps, count, sizeof *gaps, by_value);
    float radius = gaps[count / 100];
    return radius > 0.6f * mean ? mane_sphere(center, 0.98f * radius) : (mane_collider){0};
}

bool is_put_up(const mane_strands *strands) {
    mane_collider skull = skull_under(strands);
    vec3 tips = v3_splat(0);
    for (uint32_t i = 0; i < strands->count; i++)
        tips = v3_lerp(tips, strand_tip(strands, i), 1 / (float)(i + 1));
    return skull.radius > 0 && v3_length(crown_of(strands)) > 0 &&
           v3_distance(tips, skull.a) > skull.radius;
}
