#include "groom/scalp.h"

#include "base/error.h"
#include "base/mesh.h"
#include "base/random.h"

enum { MOST_SAMPLES = 256, FEWEST_SAMPLES = 16, TRIALS = 200, REFITS = 4 };

static vec3 end_of(const mane_strands *strands, uint32_t strand, bool last) {
    return strands->points[last ? strands->offsets[strand + 1] - 1 : strands->offsets[strand]];
}

vec3 mn_off_scalp(const mn_scalp *scalp, vec3 point) {
    if (scalp->head.triangle_count)
        return mn_nearest_spot(&scalp->head, &scalp->triangles, point, FLT_MAX).away;
    vec3 out = v3_sub(point, scalp->center);
    return v3_step(out, v3_unit(out), -scalp->radius);
}

// The nearer end is no proof, since a tip may rest on the head: the other must be well clear.
static bool is_clear_of(const mn_scalp *scalp, vec3 end, vec3 root) {
    float near = v3_length(mn_off_scalp(scalp, root));
    return near < 5 * scalp->roughness &&
           v3_length(mn_off_scalp(scalp, end)) > scalp->roughness + 2 * near;
}

bool mn_is_backward(const mn_scalp *scalp, const mane_strands *strands, uint32_t strand) {
    vec3 first = end_of(strands, strand, false), last = end_of(strands, strand, true);
    if (scalp->is_all_backward)
        return !is_clear_of(scalp, last, first);
    return (scalp->head.triangle_count || scalp->radius > 0) && is_clear_of(scalp, first, last);
}

// Some strands from all over the groom.
typedef struct sample {
    struct {
        vec3 ends[2], waist;
    } strands[MOST_SAMPLES];
    uint32_t count;
    box bounds;
    float span; // the mean, from end to end
    vec3 drop;  // the mean, from the first end to the last
} sample;

static void take_sample(sample *s, const mane_strands *strands) {
    *s = (sample){.bounds = box_empty()};
    rng random = rng_stream(0, 1);
    for (uint32_t run = 0, size = strands->count / MOST_SAMPLES + 1; run < strands->count;
         run += size) {
        uint32_t i = run + rng_bits(&random) % u_min(size, strands->count - run);
        if (!mn_segment_count(strands, i))
            continue;
        vec3 *ends = s->strands[s->count].ends, first = end_of(strands, i, false);
        uint32_t middles = strands->offsets[i] + strands->offsets[i + 1] - 1;
        s->strands[s->count++].waist =
            v3_lerp(strands->points[middles / 2], strands->points[(middles + 1) / 2], 0.5f);
        ends[0] = first, ends[1] = end_of(strands, i, true);
        s->bounds = box_with(box_with(s->bounds, ends[0]), ends[1]);
        s->span += (v3_distance(ends[0], ends[1]) - s->span) / (float)s->count;
        s->drop = v3_lerp(s->drop, v3_sub(ends[1], ends[0]), 1 / (float)s->count);
    }
}

// Least squares for |p|² = 2 c·p + k, by elimination.
mn_scalp mn_sphere_through(const vec3 *points, uint32_t count, box bounds) {
    float size = v3_largest(box_size(bounds));
    double m[4][5] = {{0}};
    for (uint32_t i = 0; i < count; i++) {
        vec3 p = v3_scale(v3_sub(points[i], box_center(bounds)), 1 / size);
        const double terms[] = {2 * p.x, 2 * p.y, 2 * p.z, 1, v3_dot(p, p)};
        for (int k = 0; k < 20; k++)
            m[k / 5][k % 5] += terms[k / 5] * terms[k % 5];
    }
    for (int pivot = 0; pivot < 4; pivot++) {
        if (!(m[pivot][pivot] > 1e-7))
            return (mn_scalp){0};
        for (int row = 0; row < 4; row++)
            for (int column = 4; row != pivot && column >= pivot; column--)
                m[row][column] -= m[row][pivot] / m[pivot][pivot] * m[pivot][column];
    }
    vec3 c = v3((float)(m[0][4] / m[0][0]), (float)(m[1][4] / m[1][1]), (float)(m[2][4] / m[2][2]));
    float radius = (float)sqrt(fmax(m[3][4] / m[3][3] + v3_dot(c, c), 0));
    return (mn_scalp){.center = v3_step(box_center(bounds), c, size),
                      .radius = radius < 2 ? radius * size : 0};
}

// How badly it does as a scalp, which each strand has an end on and lies outside. Gives those ends.
static float misfit_of(const mn_scalp *sphere, const sample *s, vec3 *roots) {
    float sum = 0;
    for (uint32_t i = 0; i < s->count; i++) {
        const vec3 *ends = s->strands[i].ends;
        float first = fabsf(v3_distance(ends[0], sphere->center) - sphere->radius);
        float last = fabsf(v3_distance(ends[1], sphere->center) - sphere->radius);
        roots[i] = ends[last < first];
        sum += f_min(first, last) +
               f_max(sphere->radius - v3_distance(s->strands[i].waist, sphere->center), 0);
    }
    return sphere->radius > 0 ? sum / (float)s->count : INFINITY;
}

// Tries spheres through the first ends, through the last, and through random ones. Hair that hangs
// as it is stored is taken at its word, since its tips may well make a neater sphere.
static mn_scalp fit_sphere(const sample *s) {
    bool hangs = v3_largest(v3_scale(s->drop, -1)) > 0.75f * s->span;
    rng random = rng_stream(0, 0);
    vec3 roots[MOST_SAMPLES];
    mn_scalp best = {0};
    float least = INFINITY;
    for (uint32_t trial = 0; trial < (hangs ? 1 : TRIALS); trial++) {
        uint32_t count = trial < 2 ? s->count : 5;
        for (uint32_t i = 0; i < count; i++) {
            uint32_t bits = rng_bits(&random);
            roots[i] = trial < 2 ? s->strands[i].ends[trial]
                                 : s->strands[bits / 2 % s->count].ends[bits & 1];
        }
        for (int refit = 0; refit < REFITS; refit++, count = s->count) {
            mn_scalp sphere = mn_sphere_through(roots, count, s->bounds);
            float misfit = misfit_of(&sphere, s, roots);
            if (misfit < least)
                best = sphere, least = misfit;
            else if (trial >= 2)
                break;
        }
        // First ends that make a good scalp settle it, for any sphere fits the tips of a bun.
        if (trial == 0 && least < s->span / 8 && least < best.radius / 10)
            break;
    }
    best.roughness = f_max(f_min(5 * least, s->span / 4), s->span / 10);
    return least < s->span / 8 ? best : (mn_scalp){0};
}

// Where the strands that say anything agree, the rest are taken to go the same way.
static bool is_all_backward(const mn_scalp *scalp, const sample *s) {
    uint32_t backward = 0, forward = 0;
    for (uint32_t i = 0; i < s->count; i++) {
        backward += is_clear_of(scalp, s->strands[i].ends[0], s->strands[i].ends[1]);
        forward += is_clear_of(scalp, s->strands[i].ends[1], s->strands[i].ends[0]);
    }
    return backward > s->count / 4 && forward <= backward / 100;
}

mane_status mn_find_scalp(mn_scalp *scalp, const mane_groom *groom, const mane_mesh *head,
                          mane_error *error) {
    sample some;
    take_sample(&some, &groom->strands);
    *scalp = head || some.count < FEWEST_SAMPLES ? (mn_scalp){0} : fit_sphere(&some);
    if (head) {
        MN_TRY(mn_take_mesh(&scalp->head, head, error));
        scalp->size = v3_largest(box_size(box_of(scalp->head.positions, scalp->head.vertex_count)));
        scalp->roughness = f_min(some.span / 10, scalp->size / 100);
        if (!mn_tree_build(&scalp->triangles, scalp->head.triangle_count, mn_triangle_bounds,
                           &scalp->head, &groom->allocator))
            return MN_OUT_OF_MEMORY(error);
    }
    scalp->is_all_backward = (head || scalp->radius > 0) && is_all_backward(scalp, &some);
    return MANE_OK;
}

void mn_release_scalp(mn_scalp *scalp, const mane_groom *groom) {
    mn_tree_release(&scalp->triangles, &groom->allocator);
}
