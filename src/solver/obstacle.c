#include "solver/obstacle.h"

#include "base/error.h"

mane_collider mane_sphere(mane_vec3 center, float radius) {
    return (mane_collider){MANE_SPHERE, center, center, radius};
}

mane_collider mane_capsule(mane_vec3 from, mane_vec3 to, float radius) {
    return (mane_collider){MANE_CAPSULE, from, to, radius};
}

mane_collider mane_plane(mane_vec3 point, mane_vec3 normal) {
    return (mane_collider){MANE_PLANE, point, normal, 0};
}

mane_status mn_check_collider(const mane_collider *collider, mane_error *error) {
    MN_TRY(mn_check_range("a collider's shape", collider->shape, MANE_SPHERE, MANE_PLANE, error));
    MN_TRY(mn_check_vector("a collider's point", collider->a, 1e9, error));
    if (collider->shape != MANE_SPHERE)
        MN_TRY(mn_check_vector("a collider's end or normal", collider->b, 1e9, error));
    if (collider->shape == MANE_PLANE)
        return mn_check_range("the length of a plane's normal", v3_length(collider->b), 1e-9, 1e9,
                              error);
    return mn_check_range("a collider's radius", collider->radius, 0, 1e6, error);
}

box mn_collider_bounds(const mane_collider *collider) {
    if (collider->shape == MANE_PLANE)
        return (box){v3_splat(-1e15f), v3_splat(1e15f)};
    box ends = {collider->a, collider->a};
    if (collider->shape == MANE_CAPSULE)
        ends = box_with(ends, collider->b);
    return box_padded(ends, collider->radius);
}

mn_obstacle mn_collider_obstacle(const mane_collider *collider, const mn_obstacle *frame,
                                 float longest_segment) {
    const affine *map = &frame->out;
    mn_obstacle obstacle = *frame;
    obstacle.point = affine_point(map, collider->a);
    if (collider->shape == MANE_PLANE) {
        obstacle.kind = MN_HALF_SPACE;
        obstacle.axis = v3_unit(affine_vector(map, collider->b));
        return obstacle;
    }
    if (collider->shape == MANE_CAPSULE)
        obstacle.axis = affine_vector(map, v3_sub(collider->b, collider->a));
    obstacle.kind = v3_length(obstacle.axis) > 1e-9f ? MN_ROD : MN_BALL;
    obstacle.radius = collider->radius * v3_length(map->x);
    obstacle.thin = obstacle.radius < 2 * longest_segment;
    return obstacle;
}

// A point goes with `a`, and by `slide` more for each unit that it lies from there along `way`.
void mn_add_collider_motion(mn_obstacle *obstacle, const mane_collider *before,
                            const mane_collider *now) {
    const affine *map = &obstacle->out;
    vec3 move = affine_vector(map, v3_sub(now->a, before->a)), way = v3(0, 0, 0), slide = way;
    if (obstacle->kind == MN_ROD) {
        way = v3_scale(obstacle->axis, 1 / v3_dot(obstacle->axis, obstacle->axis));
        slide = v3_sub(affine_vector(map, v3_sub(now->b, before->b)), move);
    } else if (obstacle->kind == MN_HALF_SPACE) {
        way = v3_sub(v3_unit(affine_vector(map, before->b)), obstacle->axis);
        slide = obstacle->axis;
    }
    affine *motion = &obstacle->motion;
    motion->x = v3_step(motion->x, slide, way.x);
    motion->y = v3_step(motion->y, slide, way.y);
    motion->z = v3_step(motion->z, slide, way.z);
    motion->origin = v3_step(v3_add(motion->origin, move), slide, -v3_dot(way, obstacle->point));
    obstacle->elsewhere = true;
}
