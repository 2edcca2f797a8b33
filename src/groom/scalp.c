#include "groom/scalp.h"

#include "base/error.h"
#include "base/mesh.h"

enum { MOST_SAMPLES = 2000, FEWEST_SAMPLES = 12, ROUNDS = 4 };

static vec3 end_of(const mane_strands *strands, uint32_t strand, bool last) {
    return strands->points[last ? strands->offsets[strand + 1] - 1 : strands->offsets[strand]];
}

vec3 mn_off_scalp(const mn_scalp *scalp, vec3 point) {
    if (scalp->head.triangle_count)
        return mn_nearest_spot(&scalp->head, &scalp->triangles, point, FLT_MAX).away;
    vec3 out = v3_sub(point, scalp->center);
    return v3_step(out, v3_unit(out), -scalp->radius);
}

static float gap_at(const mn_scalp *scalp, const mane_strands *strands, uint32_t strand,
                    bool last) {
    return v3_length(mn_off_scalp(scalp, end_of(strands, strand, last)));
}

// The nearer end is no proof, since a tip may rest on the head: the other must be well clear.
bool mn_is_backward(const mn_scalp *scalp, const mane_strands *strands, uint32_t strand) {
    bool has_head = scalp->head.triangle_count;
    if (!has_head && scalp->radius == 0)
        return false;
    float span = v3_distance(end_of(strands, strand, false), end_of(strands, strand, true));
    float clear = has_head ? f_min(span / 5, scalp->size / 50) : f_min(span / 2, scalp->radius / 3);
    float gap = gap_at(scalp, strands, strand, false);
    return gap > clear && gap > clear + 2 * gap_at(scalp, strands, strand, true);
}

// Least squares for |p|² = 2 c·p + k, by elimination on its normal equations.
static bool solve_sphere(double m[4][5], mn_scalp *sphere) {
    for (int pivot = 0; pivot < 4; pivot++) {
        if (!(m[pivot][pivot] > 1e-9))
            return false;
        for (int row = 0; row < 4; row++)
            for (int column = 4; row != pivot && column >= pivot; column--)
                m[row][column] -= m[row][pivot] / m[pivot][pivot] * m[pivot][column];
    }
    vec3 center =
        v3((float)(m[0][4] / m[0][0]), (float)(m[1][4] / m[1][1]), (float)(m[2][4] / m[2][2]));
    sphere->center = v3_scale(center, 0.5f);
    sphere->radius = (float)sqrt(fmax(m[3][4] / m[3][3] + v3_dot(center, center) / 4, 0));
    return true;
}

// Fits one end of each strand, and then whichever end is nearer. Returns how badly that does as a
// scalp, which roots lie on and hair lies outside, as a share of the groom's size.
static float fit_sphere(const mane_strands *strands, bool from_last, mn_scalp *sphere) {
    box bounds = box_of(strands->points, mn_point_count(strands));
    vec3 middle = box_center(bounds);
    float size = v3_largest(box_size(bounds)), misfit = 0;
    uint32_t stride = strands->count / MOST_SAMPLES + 1, samples = 0;
    for (int round = 0; round <= ROUNDS; round++) {
        double m[4][5] = {{0}};
        misfit = 0, samples = 0;
        for (uint32_t i = 0; i < strands->count; i += stride) {
            if (!mn_segment_count(strands, i))
                continue;
            float first = gap_at(sphere, strands, i, false),
                  last = gap_at(sphere, strands, i, true);
            vec3 end = end_of(strands, i, round ? last < first : from_last);
            vec3 waist = strands->points[(strands->offsets[i] + strands->offsets[i + 1]) / 2];
            misfit +=
                f_min(first, last) + f_max(sphere->radius - v3_distance(waist, sphere->center), 0);
            samples++;
            vec3 p = v3_scale(v3_sub(end, middle), 1 / size);
            const double terms[] = {p.x, p.y, p.z, 1, v3_dot(p, p)};
            for (int k = 0; k < 20; k++)
                m[k / 5][k % 5] += terms[k / 5] * terms[k % 5];
        }
        if (round == ROUNDS)
            break;
        if (samples < FEWEST_SAMPLES || !solve_sphere(m, sphere))
            return INFINITY;
        sphere->center = v3_step(middle, sphere->center, size);
        sphere->radius *= size;
    }
    return misfit / (float)samples;
}

mane_status mn_find_scalp(mn_scalp *scalp, const mane_groom *groom, const mane_mesh *head,
                          mane_error *error) {
    *scalp = (mn_scalp){0};
    if (head) {
        MN_TRY(mn_take_mesh(&scalp->head, head, error));
        scalp->size = v3_largest(box_size(box_of(scalp->head.positions, scalp->head.vertex_count)));
        return mn_tree_build(&scalp->triangles, scalp->head.triangle_count, mn_triangle_bounds,
                             &scalp->head, &groom->allocator)
                   ? MANE_OK
                   : MN_OUT_OF_MEMORY(error);
    }
    // The file's own order has the benefit of the doubt.
    mn_scalp other = {0};
    float misfit = fit_sphere(&groom->strands, false, scalp);
    float other_misfit = fit_sphere(&groom->strands, true, &other);
    if (isfinite(misfit) && other_misfit < misfit / 2) {
        *scalp = other;
        misfit = other_misfit;
    }
    if (!(misfit < scalp->radius / 6))
        scalp->radius = 0;
    return MANE_OK;
}

void mn_release_scalp(mn_scalp *scalp, const mane_groom *groom) {
    mn_tree_release(&scalp->triangles, &groom->allocator);
}
