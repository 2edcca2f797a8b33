// What a body's hair, or the drops, can touch in a step.
#include "sim/water.h"

static float farthest_from(vec3 point, box bounds) {
    return v3_length(v3_max(v3_sub(point, bounds.low), v3_sub(bounds.high, point)));
}

// A quick test on bounding spheres, which spares a crowd from mapping every pair of bodies.
static bool within(float range, const mn_path *own, const mn_path *its, box bounds) {
    range += its->goal.scale * farthest_from(its->goal.pivot, bounds);
    vec3 apart = mn_frame_travel(&own->now, &its->now);
    return v3_length(apart) <
           range + v3_distance(apart, mn_frame_travel(&own->before, &its->before));
}

// With room for followers, and for hair that is gathering speed.
float mn_hair_range(const mane_body *body) {
    mn_activity hair = mn_body_activity(body);
    const mn_space *space = &body->root_frame->goal;
    return space->scale * (1.2f * farthest_from(space->pivot, hair.bounds) + 3 * hair.motion) +
           0.02f;
}

uint32_t mn_obstacle_count(const mane_world *world) {
    uint32_t count = 0;
    for (const mane_body *body = world->bodies; body; body = body->next)
        count += body->colliders.count + (body->field != NULL);
    return count;
}

// Something that feels obstacles.
typedef struct feeler {
    const mane_body *body; // or NULL
    const mn_path *path;
    float range, longest_segment;
} feeler;

static bool meets_colliders(const feeler *own, const mane_body *other) {
    return other->colliders.count &&
           (other == own->body ||
            (!other->state.settling &&
             within(own->range, own->path, &other->state.path, other->colliders.state.bounds)));
}

// A skin that is part of the way through settling has no shape of its own yet.
static bool meets_mesh(const feeler *own, const mane_body *other) {
    bool paused = other->skin && other->state.settling;
    return other->field &&
           (other == own->body ||
            (!paused && within(own->range, own->path, other->root_frame, other->field->bounds)));
}

bool mn_may_meet(const mane_body *body, const mane_body *other) {
    feeler own = {body, body->root_frame, mn_hair_range(body), 0};
    return meets_colliders(&own, other) || meets_mesh(&own, other);
}

// The part of an obstacle that says how its frame lies and moves in the hair's.
static mn_obstacle framed(const mn_path *own, const mn_path *its) {
    mn_obstacle frame = {.elsewhere = its != own, .out = affine_identity()};
    if (!frame.elsewhere)
        return frame;
    mn_space here = mn_path_space(own, &own->now), was_here = mn_path_space(own, &own->before);
    mn_space there = mn_path_space(its, &its->now), was_there = mn_path_space(its, &its->before);
    affine was_into = mn_space_map(&was_here, &was_there),
           was_out = mn_space_map(&was_there, &was_here);
    frame.out = mn_space_map(&there, &here);
    frame.into = affine_inverse(&frame.out);
    affine shift = affine_less(frame.out, was_out);
    frame.motion = affine_mul(&shift, &was_into);
    return frame;
}

static void list_colliders(mn_solids *solids, const feeler *own, const mane_body *other) {
    const mn_colliders *colliders = &other->colliders;
    mn_obstacle frame = framed(own->path, &other->state.path);
    frame.own = other == own->body;
    for (uint32_t i = 0; i < colliders->count; i++) {
        const mane_collider *now = &colliders->now[i], *before = &colliders->before[i];
        mn_obstacle *obstacle = &solids->all[solids->count++];
        *obstacle = mn_collider_obstacle(now, &frame, own->longest_segment);
        if (!same_collider(now, before) || !same_collider(now, &colliders->rest[i]))
            mn_add_collider_motion(obstacle, before, now);
    }
}

static void list_solids(mn_solids *solids, const feeler *own, const mane_world *world) {
    solids->count = 0;
    for (const mane_body *other = world->bodies; other; other = other->next) {
        uint32_t first = solids->count;
        if (meets_colliders(own, other))
            list_colliders(solids, own, other);
        if (meets_mesh(own, other) && (!other->skin || skin_is_covered(other->skin))) {
            mn_obstacle *obstacle = &solids->all[solids->count++];
            *obstacle = framed(own->path, other->root_frame);
            obstacle->kind = MN_MESH;
            obstacle->own = other == own->body;
            obstacle->deforms = other->skin != NULL;
            obstacle->field = other->field;
            // A hand or a comb could pass between two joints.
            vec3 size = box_size(other->field->bounds);
            float slimmest = f_min(size.x, f_min(size.y, size.z)) * v3_length(obstacle->out.x);
            obstacle->thin = !obstacle->own && slimmest < 4 * own->longest_segment;
        }
        for (; world->step.settling && other != own->body && first < solids->count; first++)
            solids->all[first].motion = (affine){0}; // it waits
    }
}

void mn_surround(mn_worker *worker, const mane_body *body) {
    if (worker->surrounded == body)
        return;
    feeler own = {body, body->root_frame, mn_hair_range(body), 0};
    for (const mane_hair *hair = body->hair; hair; hair = hair->next)
        own.longest_segment = f_max(own.longest_segment, hair->guides.longest_segment);
    list_solids(&worker->solids, &own, body->world);
    // Their motion is that of an inner step, and the hair's step may take in several.
    for (uint32_t i = 0; body->state.pace.span > 1 && i < worker->solids.count; i++)
        worker->solids.all[i].motion =
            affine_scale(worker->solids.all[i].motion, (float)body->state.pace.span);
    worker->surrounded = body;
}

void mn_surround_at_rest(mn_worker *worker, const mane_body *body) {
    mn_solids *solids = &worker->solids;
    mn_obstacle frame = {.out = affine_identity()};
    for (solids->count = 0; solids->count < body->colliders.count; solids->count++)
        solids->all[solids->count] =
            mn_collider_obstacle(&body->colliders.rest[solids->count], &frame, 0);
    if (body->field)
        solids->all[solids->count++] = (mn_obstacle){MN_MESH, .field = body->field};
    worker->surrounded = NULL;
}

void mn_surround_drops(mn_worker *worker, const mane_world *world) {
    if (worker->surrounded == &world->water.drops)
        return;
    feeler own = {NULL, &world->water.path,
                  farthest_from(v3(0, 0, 0), world->water.drops.now.reach), 0};
    list_solids(&worker->solids, &own, world);
    worker->surrounded = &world->water.drops;
}

void mn_surround_place(mn_worker *worker, const mane_body *body, mane_dvec3 place, float range) {
    mn_path path = {0};
    mn_path_place(&path, &(mn_space){{place, q_identity()}, .mirror = {1, 1, 1}, .scale = 1});
    list_solids(&worker->solids, &(feeler){body, &path, range, 0}, body->world);
    worker->surrounded = NULL;
}
