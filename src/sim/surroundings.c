// What a body's hair, or the drops, can touch in a step.
#include "sim/water.h"

// Followers lie about this far beyond their guides, in metres.
static const float follower_margin = 0.04f;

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

box mn_hair_window(const mane_body *body) {
    mn_activity hair = mn_body_activity(body);
    float margin = follower_margin / body->root_frame->goal.scale;
    return box_padded(hair.bounds, hair.motion + f_max(hair.motion, margin));
}

static box mesh_bounds(const mane_body *body) {
    const mn_skin *skin = body->skin;
    return skin ? box_padded(skin->state.bounds, skin->state.stride) : body->field->bounds;
}

// Holds all that is `within` that range of a path.
static box box_along(const mn_path *path, float range) {
    return mn_box_around(path->now.position,
                         range + v3_length(mn_frame_travel(&path->before, &path->now)));
}

static box box_of_solid(const mn_path *path, box bounds) {
    return box_along(path, path->goal.scale * farthest_from(path->goal.pivot, bounds));
}

static box bounds_of(const mane_body *body) {
    box bounds = box_along(body->root_frame, body->hair ? mn_hair_range(body) : 0);
    if (body->colliders.count)
        bounds = box_union(bounds, box_of_solid(&body->state.path, body->colliders.state.bounds));
    if (body->field)
        bounds = box_union(bounds, box_of_solid(body->root_frame, mesh_bounds(body)));
    return bounds;
}

void mn_body_moved(const mane_body *body) {
    mn_roster_move(&body->world->roster, body, bounds_of(body));
}

mn_search mn_search_around(const mane_body *body) {
    return (mn_search){&body->world->roster, bounds_of(body), 1};
}

// Something that feels obstacles.
typedef struct feeler {
    const mane_body *body; // or NULL
    const mn_path *path;
    float range; // from the pivot, in metres
    box window;  // in its own frame
    float longest_segment;
} feeler;

static feeler hair_of(const mane_body *body) {
    return (feeler){body, body->root_frame, mn_hair_range(body), mn_hair_window(body), 0};
}

static feeler drops_of(const mane_world *world) {
    box reach = world->water.drops.now.reach;
    return (feeler){NULL, &world->water.path, farthest_from(v3(0, 0, 0), reach), reach, 0};
}

static mn_search search_for(const feeler *own, const mane_world *world) {
    return (mn_search){&world->roster, box_along(own->path, own->range), 1};
}

// Where a point of one path's space is in another's, when they are at these frames.
static vec3 seen_from(const mn_path *its, const mn_frame *there, const mn_path *own,
                      const mn_frame *here, vec3 point) {
    vec3 arm = v3_mul(v3_sub(point, own->goal.pivot), v3_scale(own->goal.mirror, own->goal.scale));
    mn_space space = mn_path_space(its, there);
    return v3_add(space.pivot, mn_space_vector(&space, v3_add(mn_frame_travel(there, here),
                                                              q_rotate(here->rotation, arm))));
}

// Whether the sphere of any of a skin's bones, on its way through the frame, comes within `margin`
// metres of the feeler's window.
static bool nears_bones(const feeler *own, const mane_body *other, float margin) {
    const mn_limbs *limbs = other->field->limbs;
    const mn_skin_bones *bones = &other->skin->bones;
    mn_space there = mn_path_space(other->root_frame, &other->root_frame->now),
             here = mn_path_space(own->path, &own->path->now);
    affine map = mn_space_map(&there, &here);
    for (uint32_t i = 0; i < limbs->bone_count; i++) {
        const mn_bone_sphere *sphere = &limbs->spheres[i];
        if (sphere->radius < 0)
            continue;
        const affine *goal = &bones->goal[i];
        vec3 end = affine_point(goal, sphere->center), center = affine_point(&map, end);
        vec3 squares = v3_add(v3_add(v3_mul(goal->x, goal->x), v3_mul(goal->y, goal->y)),
                              v3_mul(goal->z, goal->z));
        float radius = sphere->radius * sqrtf(v3_largest(squares)) +
                       v3_distance(end, affine_point(&bones->start[i], sphere->center));
        if (v3_distance(center, v3_min(v3_max(center, own->window.low), own->window.high)) *
                here.scale <
            radius * there.scale + margin)
            return true;
    }
    return false;
}

// A skin costs something to have ready, so it gets a closer test: the sphere around the feeler's
// window, against its own box, and then the window against its bones.
static bool nears_skin(const feeler *own, const mane_body *other) {
    const mn_path *its = other->root_frame;
    vec3 middle = box_center(own->window);
    vec3 now = seen_from(its, &its->now, own->path, &own->path->now, middle);
    vec3 before = seen_from(its, &its->before, own->path, &own->path->before, middle);
    box bounds = mesh_bounds(other);
    return v3_distance(now, v3_min(v3_max(now, bounds.low), bounds.high)) <
               v3_distance(middle, own->window.low) * own->path->goal.scale / its->goal.scale +
                   v3_distance(now, before) &&
           (!other->skin->state.by_bones ||
            nears_bones(own, other, v3_distance(now, before) * its->goal.scale));
}

static bool meets_colliders(const feeler *own, const mane_body *other) {
    return other->colliders.count &&
           (other == own->body ||
            (!other->state.settling &&
             within(own->range, own->path, &other->state.path, other->colliders.state.bounds)));
}

// A skin that is part of the way through settling has no shape of its own yet.
static bool meets_mesh(const feeler *own, const mane_body *other) {
    bool paused = other->skin && other->state.settling;
    bool ignored = other->skin && other->hair && own->body && mn_is_distant(own->body);
    return other->field && (other == own->body ||
                            (!paused && !ignored &&
                             within(own->range, own->path, other->root_frame, mesh_bounds(other)) &&
                             (!other->skin || nears_skin(own, other))));
}

bool mn_may_meet(const mane_body *body, const mane_body *other) {
    feeler own = hair_of(body);
    return meets_colliders(&own, other) || meets_mesh(&own, other);
}

bool mn_may_reach(const mane_body *body, const mane_body *other) {
    return within(mn_hair_range(body), body->root_frame, other->root_frame, mesh_bounds(other));
}

void mn_survey_around(const mane_body *body) {
    mn_body_moved(body);
    mn_search search = mn_search_around(body);
    for (const mane_body *other; (other = mn_search_next(&search));)
        if (other->hair && (other == body || mn_may_meet(other, body)))
            for (mane_hair *hair = other->hair; hair; hair = hair->next)
                hair->state.conditions.survey = true;
}

void mn_wake_around(const mane_body *body) {
    mn_search search = mn_search_around(body);
    for (mane_body *other; (other = mn_search_next(&search));)
        if (other->hair && (other == body || mn_may_meet(other, body)))
            wake_body(other);
}

bool mn_is_disturbed(const mane_body *body) {
    feeler own = hair_of(body);
    mn_search search = search_for(&own, body->world);
    for (const mane_body *other; (other = mn_search_next(&search));)
        if (other->state.stirred && (meets_colliders(&own, other) || meets_mesh(&own, other)))
            return true;
    return false;
}

void mn_feel_around(const mane_body *body) {
    feeler own = hair_of(body);
    mn_search search = search_for(&own, body->world);
    for (mane_body *other; (other = mn_search_next(&search));)
        if (other->skin && !other->awake)
            other->awake = meets_mesh(&own, other);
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

static void list_mesh(mn_solids *solids, const feeler *own, const mane_body *other) {
    const mn_skin *skin = other->skin;
    mn_obstacle *obstacle = &solids->all[solids->count++];
    *obstacle = framed(own->path, other->root_frame);
    obstacle->kind = MN_MESH;
    obstacle->own = other == own->body;
    obstacle->deforms = skin != NULL;
    obstacle->field = skin ? skin_field(skin) : other->field;
    // A hand or a comb could pass between two joints.
    vec3 size = box_size(skin ? skin->state.bounds : other->field->bounds);
    float slimmest = f_min(size.x, f_min(size.y, size.z)) * v3_length(obstacle->out.x);
    obstacle->thin = !obstacle->own && slimmest < 4 * own->longest_segment;
}

// They are listed in the order of their making, which the bits depend on.
static void list_solids(mn_worker *worker, const feeler *own, const mane_world *world) {
    mn_solids *solids = &worker->solids;
    uint32_t count = 0;
    mn_search search = search_for(own, world);
    for (mane_body *other; (other = mn_search_next(&search));)
        if (other->colliders.count || other->field)
            worker->met[count++] = (mn_seat){other->serial, other};
    mn_sort_seats(worker->met, count);
    solids->count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const mane_body *other = worker->met[i].body;
        uint32_t first = solids->count;
        if (meets_colliders(own, other))
            list_colliders(solids, own, other);
        if (meets_mesh(own, other) && (!other->skin || skin_is_covered(other->skin)))
            list_mesh(solids, own, other);
        for (; world->step.settling && other != own->body && first < solids->count; first++)
            solids->all[first].motion = (affine){0}; // it waits
    }
}

void mn_surround(mn_worker *worker, const mane_body *body) {
    if (worker->surrounded == body)
        return;
    feeler own = hair_of(body);
    for (const mane_hair *hair = body->hair; hair; hair = hair->next)
        own.longest_segment = f_max(own.longest_segment, hair->guides.longest_segment);
    list_solids(worker, &own, body->world);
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
    feeler own = drops_of(world);
    list_solids(worker, &own, world);
    worker->surrounded = &world->water.drops;
}

void mn_surround_place(mn_worker *worker, const mane_body *body, mane_dvec3 place, float range) {
    mn_path path = {0};
    mn_path_place(&path, &(mn_space){{place, q_identity()}, .mirror = {1, 1, 1}, .scale = 1});
    list_solids(worker, &(feeler){body, &path, range, {v3_splat(-range), v3_splat(range)}, 0},
                body->world);
    worker->surrounded = NULL;
}
