// A calm start. In the root frame the head keeps still, while the rest of the body and gravity go
// over from how the hair was groomed to how they are now, in air too thick for it to swing.
#include "sim/hair.h"

// How long that takes, and how long the hair then has to come to rest.
static const double easing_seconds = 0.75, resting_seconds = 0.75;
// A body that is this near to how it was, in metres and as a share of gravity, has not moved.
static const float least_move = 1e-4f, least_tilt = 1e-3f;

static uint32_t steps_in(const mane_world *world, double seconds) {
    return (uint32_t)ceil(seconds * world->def.step_rate);
}

static uint32_t all_steps(const mane_world *world) {
    return steps_in(world, easing_seconds + resting_seconds);
}

static vec3 present_gravity(const mane_body *body) {
    return mn_space_vector(&body->root_frame->goal, body->world->def.gravity);
}

static bool needs_easing(const mane_body *body) {
    vec3 gravity = present_gravity(body);
    float near = least_move / body->root_frame->goal.scale;
    bool moved = false;
    for (const mane_hair *hair = body->hair; hair; hair = hair->next)
        moved |= v3_distance(hair->gravity, gravity) > least_tilt * v3_length(gravity);
    moved |= body->skin && mn_skin_has_moved(body, near);
    affine root_frame = mn_root_frame_map(body);
    for (uint32_t i = 0; i < body->colliders.count; i++) {
        const mane_collider *rest = &body->colliders.rest[i], *goal = &body->colliders.goal[i];
        moved |= !same_collider(rest, goal) ||
                 v3_distance(affine_point(&root_frame, rest->a), goal->a) > near;
    }
    return moved && body->hair;
}

static void begin(mane_body *body) {
    mn_body_stand(body);
    for (mane_hair *hair = body->hair; hair; hair = hair->next)
        if (!hair->state.conditions.fresh) {
            mn_hair_reset(hair);
            mn_hair_start(hair);
        }
    if (!needs_easing(body))
        return;
    if (body->skin)
        mn_skin_jump(body, true);
    body->state.settling = all_steps(body->world);
}

static vec3 turned_toward(vec3 from, vec3 to, float share) {
    quat turn = q_between(v3_unit(from), v3_unit(to));
    quat part = q_unit(q_from(v3_scale(q_vector(turn), share), 1 - share + turn.w * share));
    float size = v3_length(from) + (v3_length(to) - v3_length(from)) * share;
    return v3_scale(q_rotate(part, v3_unit(from)), size);
}

void mn_prepare_settling(mane_body *body) {
    mane_world *world = body->world;
    uint32_t done = all_steps(world) - body->state.settling--;
    float time = f_min((float)done / (float)steps_in(world, easing_seconds), 1);
    float share = world->step.share = time * time * (3 - 2 * time), h = (float)world->clock.step;
    affine root_frame = mn_root_frame_map(body);
    mn_colliders_ease(&body->colliders, &root_frame, share);
    mn_prepare_step(body);
    body->air = (mn_breeze){0};
    body->shelter_wind = v3(0, 0, 0);
    for (mane_hair *hair = body->hair; hair; hair = hair->next) {
        mn_conditions *now = &hair->state.conditions;
        now->gravity = v3_scale(turned_toward(hair->gravity, present_gravity(body), share), h * h);
        now->drag = (mn_drag){THICK_AIR * h, 0};
    }
}

// Other skins are not stepped meanwhile, so those within reach are laid out once, and at rest.
static void still_other_skins(const mane_body *body) {
    mn_search search = mn_search_around(body);
    for (mane_body *other; (other = mn_search_next(&search));)
        if (other != body && other->skin && !other->state.settling && mn_may_reach(body, other))
            mn_skin_fill_still(other, body);
}

mane_status mane_body_settle(mane_body *body, uint32_t most_steps, uint32_t *left,
                             mane_error *error) {
    MN_TRY(mn_body_check(body, error));
    if (!body->state.settling)
        begin(body);
    if (body->state.settling) {
        mn_body_hold_still(body);
        still_other_skins(body);
        mn_run_settling(body, u_min(most_steps, body->state.settling));
        if (!body->state.settling)
            mn_body_stand(body);
    }
    if (left)
        *left = body->state.settling;
    return MANE_OK;
}
