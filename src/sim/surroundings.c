// What a hair can touch in a step.
#include "sim/world.h"

static float radius_of(box bounds) { return v3_length(box_size(bounds)) / 2; }

// A quick test on bounding spheres, which spares a crowd from mapping every pair of bodies.
static bool may_meet(const mane_hair *hair, const mane_body *other) {
    const mn_path *own = &hair->body->path, *its = &other->path;
    box reach = hair->guides.reach;
    float range =
        own->goal.scale * (radius_of(reach) + v3_distance(box_center(reach), own->goal.pivot)) +
        its->goal.scale *
            (radius_of(other->bounds) + v3_distance(box_center(other->bounds), its->goal.pivot));
    vec3 apart = mn_frame_travel(&own->now, &its->now);
    return v3_length(apart) <
           range + v3_distance(apart, mn_frame_travel(&own->before, &its->before));
}

uint32_t mn_gather_obstacles(const mane_hair *hair, mn_obstacle *obstacles) {
    const mn_path *own = &hair->body->path;
    mn_space here = mn_path_space(own, &own->now), was_here = mn_path_space(own, &own->before);
    uint32_t count = 0;
    for (const mane_body *body = hair->body->world->bodies; body; body = body->next) {
        bool elsewhere = body != hair->body;
        if (!(body->collider_count || body->field) || (elsewhere && !may_meet(hair, body)))
            continue;
        affine out = affine_identity(), motion = {0};
        if (elsewhere) {
            mn_space there = mn_path_space(&body->path, &body->path.now);
            mn_space was_there = mn_path_space(&body->path, &body->path.before);
            affine was_into = mn_space_map(&was_here, &was_there),
                   was_out = mn_space_map(&was_there, &was_here);
            out = mn_space_map(&there, &here);
            affine shift = affine_less(out, was_out);
            motion = affine_mul(&shift, &was_into);
        }
        uint32_t first = count;
        for (uint32_t i = 0; i < body->collider_count; i++)
            obstacles[count++] =
                mn_collider_obstacle(&body->colliders[i], &out, hair->guides.longest_segment);
        if (body->field)
            obstacles[count++] = (mn_obstacle){.kind = MN_MESH,
                                               .field = body->field,
                                               .elsewhere = elsewhere,
                                               .into = affine_inverse(&out),
                                               .out = out};
        for (uint32_t i = first; i < count; i++) {
            obstacles[i].moves = elsewhere;
            obstacles[i].motion = motion;
        }
    }
    return count;
}
