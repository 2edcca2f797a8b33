// How far points and segments are from an obstacle.
#ifndef MN_OBSTACLE_WIDE_H
#define MN_OBSTACLE_WIDE_H

#include "field/field_wide.h"
#include "solver/obstacle.h"

// The share of the way along a rod that is nearest to x.
WIDE wf along_rod(const mn_obstacle *rod, wv x) {
    vec3 per_length = v3_scale(rod->axis, 1 / v3_dot(rod->axis, rod->axis));
    return wf_saturate(wv_dot(wv_sub(x, wv_splat(rod->point)), wv_splat(per_length)));
}

WIDE surface primitive_surface(const mn_obstacle *obstacle, wv x) {
    wv axis = wv_splat(obstacle->axis), away = wv_sub(x, wv_splat(obstacle->point));
    if (obstacle->kind == MN_HALF_SPACE)
        return (surface){wv_dot(away, axis), axis};
    if (obstacle->kind == MN_ROD)
        away = wv_back(away, axis, along_rod(obstacle, x));
    wf length = wf_max(wv_length(away), wf_splat(1e-12f));
    return (surface){wf_offset(length, -obstacle->radius), wv_scale(away, wf_inverse(length))};
}

WIDE_SHARED surface nearest_surface(const mn_obstacle *obstacle, wv x) {
    if (obstacle->kind == MN_MESH) {
        if (!obstacle->elsewhere)
            return field_surface(obstacle->field, x);
        float scale = v3_length(obstacle->out.x);
        surface there = field_surface(obstacle->field, wv_affine_point(&obstacle->into, x));
        return (surface){
            wf_scale(there.distance, scale),
            wv_scale(wv_affine_vector(&obstacle->out, there.normal), wf_splat(1 / scale))};
    }
    return primitive_surface(obstacle, x);
}

// No more than that surface's distance, and quicker to find.
WIDE wf least_distance(const mn_obstacle *obstacle, wv x) {
    if (obstacle->kind != MN_MESH)
        return primitive_surface(obstacle, x).distance;
    if (!obstacle->elsewhere)
        return field_least_distance(obstacle->field, x);
    return wf_scale(field_least_distance(obstacle->field, wv_affine_point(&obstacle->into, x)),
                    v3_length(obstacle->out.x));
}

// How far the obstacle's surface near x has come in this step.
WIDE wv obstacle_motion(const mn_obstacle *obstacle, wv x) {
    if (!obstacle->elsewhere)
        return obstacle->deforms ? field_motion(obstacle->field, x) : wv_zero();
    wv motion = wv_affine_point(&obstacle->motion, x);
    if (!obstacle->deforms)
        return motion;
    wv own = field_motion(obstacle->field, wv_affine_point(&obstacle->into, x));
    return wv_add(motion, wv_affine_vector(&obstacle->out, own));
}

// Whether strands could reach the obstacle from their roots. They are rooted in their own mesh.
WIDE bool is_within(const mn_obstacle *obstacle, wv root, wf reach) {
    if (obstacle->deforms || (obstacle->own && obstacle->kind == MN_MESH))
        return true;
    wf distance = nearest_surface(obstacle, root).distance;
    if (obstacle->elsewhere)
        distance = wf_sub(distance, wv_length(wv_affine_point(&obstacle->motion, root)));
    return wm_any(wf_less(distance, reach));
}

// Lists the obstacles that are within reach, and returns how many.
WIDE uint32_t select_near(const mn_solids *solids, wv root, wf reach) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < solids->count; i++)
        if (is_within(&solids->all[i], root, reach))
            solids->near[count++] = &solids->all[i];
    return count;
}

// The nearest to a mesh of four places along a segment.
WIDE wf nearest_quarter(const mn_obstacle *mesh, wv near, wv e) {
    wf place = wf_one(), least = nearest_surface(mesh, wv_add(near, e)).distance;
    for (int quarter = 3; quarter > 0; quarter--) {
        wf share = wf_splat(0.25f * (float)quarter);
        wf distance = nearest_surface(mesh, wv_step(near, e, share)).distance;
        place = wf_select(wf_less(distance, least), share, place);
        least = wf_min(distance, least);
    }
    return place;
}

// The share of the way from `near` to near + e that is nearest to a thin obstacle. A root may lie
// on it or in it by right, and then the first segment looks to its far end.
WIDE_SHARED wf nearest_place(const mn_obstacle *obstacle, wv near, wv e, bool at_root) {
    if (obstacle->kind == MN_MESH)
        return nearest_quarter(obstacle, near, e);
    wv point = wv_splat(obstacle->point), axis = wv_splat(obstacle->axis);
    wf tiny = wf_splat(1e-20f);
    if (obstacle->kind == MN_ROD) {
        wv unit = wv_splat(v3_unit(obstacle->axis)), across = wv_across(e, unit);
        wf lines =
            wf_div(wv_dot(wv_sub(point, near), across), wf_max(wv_dot(across, across), tiny));
        point = wv_step(point, axis, along_rod(obstacle, wv_step(near, e, wf_saturate(lines))));
    }
    wf place = wf_saturate(wf_div(wv_dot(wv_sub(point, near), e), wf_max(wv_dot(e, e), tiny)));
    if (!at_root)
        return place;
    wm inside = wf_less(primitive_surface(obstacle, near).distance, wf_zero());
    return wf_select(wm_or(inside, wf_less(place, wf_splat(0.1f))), wf_one(), place);
}

#endif
