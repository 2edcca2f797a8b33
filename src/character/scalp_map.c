#include "character/scalp_map.h"

// From an adult's chin to the floor, in head radii.
static const float adult_body = 17;
// Hair roots this far up under the rim of a hat, and at the nape whatever is worn.
static const float band = 0.3f, nape = -0.6f;

// The first triangle of a hat on the way from the head's centre. False if there is none.
static bool find_hat(const mn_scalp_map *scalp, vec3 direction, mn_hit *hit) {
    mn_hit hits[MOST_HITS];
    uint32_t count = mn_cast(&scalp->shown, scalp->head.center, direction, FLT_MAX, hits);
    for (uint32_t i = 0; i < count; i++)
        if (scalp->facets[hits[i].triangle].role == MANE_ROLE_HAT) {
            *hit = hits[i];
            return true;
        }
    return false;
}

static vec3 way_to(const mn_scalp_map *scalp, vec3 point) {
    return v3_unit(v3_sub(point, scalp->head.center));
}

float mn_hat_distance(const mn_scalp_map *scalp, vec3 point) {
    mn_hit hit;
    return scalp->has_hat && find_hat(scalp, way_to(scalp, point), &hit) ? hit.distance : FLT_MAX;
}

vec3 mn_under_hat(const mn_scalp_map *scalp, vec3 center, vec3 root, vec3 point, float gap) {
    float headroom = mn_hat_distance(scalp, point) - gap, distance = v3_distance(point, center);
    return distance > headroom && headroom > v3_distance(root, center) / 2
               ? v3_lerp(center, point, headroom / distance)
               : point;
}

bool mn_is_unlined(const mn_scalp_map *scalp, uint32_t triangle) {
    mn_hit hit;
    return scalp->facets[triangle].role == MANE_ROLE_HAT && scalp->head.radius > 0 &&
           find_hat(scalp, way_to(scalp, middle_of(&scalp->shown.mesh, triangle)), &hit) &&
           hit.leaves;
}

bool mn_is_passed_by(const mn_scalp_map *scalp, uint32_t triangle) {
    const mn_facet *facet = &scalp->facets[triangle];
    if (facet->role == MANE_ROLE_HELD || mn_is_unlined(scalp, triangle))
        return true;
    return scalp->stoutness > 2 && !facet->on_head &&
           fabsf(head_point(&scalp->head, middle_of(&scalp->shown.mesh, triangle)).x) > 0.85f;
}

static vec3 level_at(uint32_t step) {
    double angle = 2 * MN_PI * step / RIM_STEPS;
    return v3((float)mn_sin(angle), 0, (float)mn_cos(angle));
}

static float find_rim(const mn_scalp_map *scalp, vec3 level) {
    mn_hit hit;
    for (int i = -18; i < 20; i++) {
        float y = 0.05f * (float)i;
        vec3 way = v3_step(v3(0, y, 0), level, sqrtf(1 - y * y));
        if (find_hat(scalp, vector_from_head(&scalp->head, way), &hit))
            return y;
    }
    return 1;
}

void mn_measure_scalp(mn_scalp_map *scalp, bool is_figure) {
    const mane_mesh *mesh = &scalp->shown.mesh;
    float chin = -1, floor = 0;
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        const mn_facet *facet = &scalp->facets[i];
        float lowest = head_point(&scalp->head, mn_triangle_bounds(mesh, i).low).y;
        scalp->has_hat |= facet->role == MANE_ROLE_HAT;
        chin = facet->on_head && facet->role == MANE_ROLE_SKIN ? f_min(chin, lowest) : chin;
        floor = facet->role <= MANE_ROLE_CLOTHES ? f_min(floor, lowest) : floor;
    }
    scalp->is_figure = is_figure;
    scalp->chin = is_figure ? f_max(chin, ADULT_CHIN) : ADULT_CHIN;
    // A stout figure's legs are shortened more than its back is.
    float shortening = f_max(adult_body / f_max(scalp->chin - floor, 1), 1);
    scalp->stoutness = is_figure ? (float)mn_power(shortening, 0.8) : 1;
    for (uint32_t i = 0; scalp->has_hat && i < RIM_STEPS; i++)
        scalp->rim[i] = find_rim(scalp, scalp->levels[i] = level_at(i));
}

// Between the two nearest steps, for a direction in head space.
static float rim_at(const mn_scalp_map *scalp, vec3 way) {
    vec3 level = v3_unit_or(v3(way.x, 0, way.z), v3(0, 0, 1));
    float sum = 0, total = 0;
    for (uint32_t i = 0; i < RIM_STEPS; i++) {
        float weight = f_max(v3_dot(level, scalp->levels[i]) - 0.95f, 0);
        sum += weight * scalp->rim[i];
        total += weight;
    }
    return sum / total;
}

float mn_scalp_exposure(const mn_scalp_map *scalp, uint32_t triangle, vec3 point) {
    if (!scalp->facets[triangle].is_scalp)
        return 0;
    // Layers that lie closer than this both grow hair, so that neither is left bald.
    float gap = 0.02f * scalp->head.radius;
    vec3 way = way_to(scalp, point);
    mn_hit hits[MOST_HITS];
    uint32_t count = mn_cast(&scalp->shown, v3_step(point, way, gap), way, 20 * gap, hits);
    uint8_t over = count ? scalp->facets[hits->triangle].role : MANE_ROLE_COUNT;
    if ((over == MANE_ROLE_SKIN || over == MANE_ROLE_HAIR) && hits->leaves)
        return 0;
    if (mn_hat_distance(scalp, point) == FLT_MAX)
        return 1;
    way = head_vector(&scalp->head, way);
    return f_clamp(2 - 2 * (way.y - f_max(rim_at(scalp, way), nape)) / band, 0, 1);
}
