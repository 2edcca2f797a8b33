#include "fit/implied_head.h"

#include "base/error.h"
#include "fit/sample.h"

enum { FEWEST_ROOTS = 4, ROUNDS = 400 };

// A skull's half width, height and half length, in head radii.
static const vec3 proportions = {0.92f, 1, 1.1f};

float mn_skull_reach(vec3 way) {
    return 1 / v3_length(v3(way.x / proportions.x, way.y / proportions.y, way.z / proportions.z));
}

typedef struct patch {
    vec3 roots[MOST_SAMPLED]; // from `middle`, as shares of `spread`
    uint32_t count;
    vec3 middle, outward;
    float spread;
} patch;

static void take_patch(patch *p, const mane_strands *strands) {
    *p = (patch){.count = sample_size(strands)};
    for (uint32_t i = 0; i < p->count; i++) {
        uint32_t strand = sampled_strand(strands, i), first = strands->offsets[strand];
        uint32_t second = u_min(first + 1, strands->offsets[strand + 1] - 1);
        p->roots[i] = strands->points[first];
        p->middle = v3_lerp(p->middle, p->roots[i], 1 / (float)(i + 1));
        vec3 way = v3_unit_or(v3_sub(strands->points[second], p->roots[i]), v3_splat(0));
        p->outward = v3_step(p->outward, way, 1 / (float)p->count);
    }
    p->spread = v3_largest(box_size(box_of(p->roots, p->count)));
    for (uint32_t i = 0; p->spread > 0 && i < p->count; i++)
        p->roots[i] = v3_scale(v3_sub(p->roots[i], p->middle), 1 / p->spread);
}

// A hairline is high at the brow and low at the nape, so the roots rise toward the face. Most heads
// face along an axis, which a parting or a shaved side must not turn them from.
static vec3 facing_of(const patch *p, const mane_strands *strands) {
    // Of all the roots, since a sample would be some degrees out.
    vec3 mean = v3_splat(0), rise = v3_splat(0);
    for (uint32_t i = 0; i < strands->count; i++) {
        vec3 root = v3_sub(strands->points[strands->offsets[i]], p->middle);
        root = v3_scale(root, 1 / p->spread);
        mean = v3_step(mean, root, 1 / (float)strands->count);
        rise = v3_step(rise, root, root.y / (float)strands->count);
    }
    rise = v3_across(v3_step(rise, mean, -mean.y), v3(0, 1, 0));
    if (!v3_finite(rise) || v3_length(rise) < 1e-3f)
        return v3(0, 0, 1);
    rise = v3_unit(rise);
    if (fabsf(rise.x) > 0.94f)
        return v3(rise.x < 0 ? -1 : 1, 0, 0);
    return fabsf(rise.z) > 0.94f ? v3(0, 0, rise.z < 0 ? -1 : 1) : rise;
}

// Landau's (1987) iteration for the nearest sphere, in a space where a skull is round. The radius
// is bounded, so that roots which lie flat are taken for a part of a head, and not of a planet.
static void fit_skull(mane_head *head, patch *p) {
    const vec3 rounding = v3(1 / proportions.x, 1 / proportions.y, 1 / proportions.z);
    for (uint32_t i = 0; i < p->count; i++)
        p->roots[i] = v3_mul(head_vector(head, p->roots[i]), rounding);
    vec3 center = v3_scale(head_vector(head, p->outward), -0.1f);
    float radius = 0, share = 1 / (float)p->count;
    for (int round = 0; round < ROUNDS; round++) {
        vec3 lean = v3_splat(0);
        radius = 0;
        for (uint32_t i = 0; i < p->count; i++) {
            vec3 out = v3_sub(p->roots[i], center);
            lean = v3_step(lean, v3_unit(out), share);
            radius += share * v3_length(out);
        }
        radius = f_min(radius, 0.55f);
        center = v3_scale(lean, -radius);
    }
    head->center =
        v3_step(p->middle, vector_from_head(head, v3_mul(center, proportions)), p->spread);
    head->radius = radius * p->spread;
}

mane_status mn_imply_head(mane_head *head, const mane_strands *strands, vec3 facing,
                          mane_error *error) {
    patch p;
    take_patch(&p, strands);
    if (p.count < FEWEST_ROOTS || !(p.spread > 1e-12f && p.spread < 1e12f))
        return MN_FAIL(error, MANE_ERROR_ARGUMENT,
                       "the roots %s to tell the head that they were made for: give that head",
                       p.count < FEWEST_ROOTS ? "are too few"
                       : p.spread < 1         ? "are too close together"
                                              : "are too far apart");
    head->facing = v3_unit_or(facing, facing_of(&p, strands));
    fit_skull(head, &p);
    return MANE_OK;
}
