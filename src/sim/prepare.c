// Putting the world's numbers into the frame and units that the solver works in.
#include "sim/direction.h"

// The square of the speed at which a push spreads through hair, m²/s², and how fast hair that rubs
// takes on its neighbours' speed, 1/s.
static const float hair_pressure = 0.08f, hair_rubbing = 5;

// The longest that hair goes without feeling the volume, in seconds.
static const float longest_crowd = 0.067f;

// Friction between fibres ends a small swing, which air alone would not. In its place the air
// thickens once hair has been left alone for the first of these times, until the second. After the
// third, slow hair sticks.
static const float lull_start = 2.5f, lull_end = 3.5f, sticking_time = 4.25f;

// Gravity, with enough added to take the hair down with a body that falls faster than `toss` of it.
static vec3 felt_gravity(vec3 gravity, vec3 acceleration, float toss) {
    float fall = v3_dot(acceleration, gravity) / f_max(v3_dot(gravity, gravity), 1e-30f);
    return v3_scale(gravity, 1 + f_max(fall - toss, 0));
}

// `ratio` is this step's length over the last one's, and `felt` is as mn_felt_share gives it.
static void prepare_hair(mane_hair *hair, const mn_space *space, const affine *turn, float ratio,
                         float felt) {
    const mn_pace *pace = &hair->body->state.pace;
    const mane_world *world = hair->body->world;
    const mane_material *material = &hair->def.material;
    float h = (float)world->clock.step * (float)pace->span;
    mn_conditions *now = &hair->state.conditions;
    hair->direction = mn_direction_of(&hair->def);
    now->turn = *turn;
    now->carry = affine_less(affine_identity(), *turn);
    now->turns = v3_length(now->carry.x) + v3_length(now->carry.y) + v3_length(now->carry.z) > 0;
    vec3 travel = affine_point(&now->carry, space->pivot);
    vec3 last_travel = v3_scale(affine_vector(turn, now->travel), ratio);
    now->travel = v3_scale(travel, hair->def.travel);
    now->carry.origin = v3_step(now->carry.origin, travel, hair->def.travel - 1);
    vec3 gravity = mn_space_vector(space, world->def.gravity);
    if (ratio != 1 || felt != pace->felt) {
        // Velocities are against the world, and must not take its fading for a push.
        vec3 push = v3_scale(now->travel, felt - pace->felt);
        mn_guides_retime(&hair->guides, mn_active_batches(hair), ratio, push);
        mn_guides_retime(&hair->rods.guides, UINT32_MAX, ratio, push);
        last_travel = v3_add(last_travel, push);
    }
    if (felt < 1) {
        now->carry = affine_scale(now->carry, felt);
        now->travel = v3_scale(now->travel, felt);
        gravity = v3_lerp(hair->gravity, gravity, felt);
    }
    now->gravity = v3_scale(gravity, h * h);
    if (!now->fresh)
        now->gravity = felt_gravity(now->gravity, v3_sub(now->travel, last_travel), hair->def.toss);
    now->seconds = h;
    now->metre = 1 / space->scale;
    now->friction = material->friction * mn_friction_kept(&hair->def);
    // I / A is d² / 16 for a round fibre, and J is 2 I.
    float per_modulus = h * material->diameter * now->metre * now->metre / 4;
    per_modulus *= per_modulus / material->density;
    now->bending = f_clamp(per_modulus * material->youngs_modulus, 1e-20f, 1e12f);
    now->twisting = f_clamp(per_modulus * material->shear_modulus * 2, 1e-20f, 1e12f);
    now->drag = mn_fibre_drag(material, world->weather.drag, space->scale, h);
    float lulled = f_clamp((hair->body->state.lull - lull_start) / (lull_end - lull_start), 0, 1);
    now->drag.viscous += f_max(lulled, (1 - felt) * (1 - felt)) * THICK_AIR * h;
    now->lulled = lulled > 0;
    now->sticks = hair->body->state.lull > sticking_time;
}

// Per step squared. It is explicit, and so must not cross a cell within a step.
static float pressure_of(const mane_hair *hair) {
    const mn_conditions *now = &hair->state.conditions;
    float cell = hair->body->volume.lattice.cell, step = now->seconds * now->metre;
    return f_min(hair->def.volume * hair_pressure * step * step / cell, 0.15f * cell);
}

// The volume changes slowly, and so what hair feels of it lasts several steps: as many as its push
// takes to cross a cell, and its rubbing to even out half of a speed.
static uint32_t lasting_steps(const mane_body *body) {
    float steps = 1e3f;
    for (const mane_hair *hair = body->hair; hair; hair = hair->next) {
        float h = hair->state.conditions.seconds;
        float seconds = f_min(longest_crowd, 0.5f / f_max(hair->def.volume * hair_rubbing, 1));
        steps = f_min(f_min(steps, seconds / h),
                      sqrtf(body->volume.lattice.cell / f_max(pressure_of(hair), 1e-30f)));
    }
    return (uint32_t)f_max(steps, 1);
}

// A coarser grid would lose the shelter, so a coarser level keeps what it felt for longer.
static uint32_t kept_steps(const mane_body *body) {
    return (uint32_t)((float)lasting_steps(body) * mn_sparseness(body));
}

uint32_t mn_crowd_steps(const mane_body *body) {
    if (!body->uses_volume)
        return 0;
    return (feels_afresh(body) ? kept_steps(body) : body->state.crowd_steps) - 1;
}

static void prepare_volume(mane_body *body) {
    mn_activity activity = mn_body_activity(body);
    float margin = f_min(3 * activity.motion, 4 * body->volume.spacing);
    mn_volume_cover(&body->volume, box_padded(activity.bounds, margin));
    uint32_t steps = lasting_steps(body);
    float kept = (float)kept_steps(body);
    for (mane_hair *hair = body->hair; hair; hair = hair->next) {
        mn_conditions *now = &hair->state.conditions;
        now->pressure = f_min(pressure_of(hair), body->volume.lattice.cell / (kept * kept));
        now->rubbing = f_min(hair->def.volume * hair_rubbing * now->seconds * (float)steps, 0.5f);
        now->foresight = (float)(steps + 1) / 2;
    }
}

void mn_prepare_step(mane_body *body) {
    const mane_world *world = body->world;
    mn_space before = mn_path_space(body->root_frame, &body->root_frame->last_felt);
    mn_space space = mn_path_space(body->root_frame, &body->root_frame->now);
    affine turn = mn_space_map(&before, &space);
    mn_pace *pace = &body->state.pace;
    uint32_t span = u_max(pace->since, 1);
    float ratio = (float)span / (float)pace->span, felt = mn_felt_share(body);
    pace->span = span;
    body->epoch++;
    mn_breeze_around(&body->air, &world->weather, &body->state.gusts, &space,
                     (float)world->clock.step * (float)span * felt);

    vec3 travel = v3_sub(space.pivot, affine_point(&turn, space.pivot));
    vec3 wind = v3_sub(mn_breeze_trend(&body->air, space.pivot), travel);
    bool shielded = world->weather.shielding > 0 && world->weather.drag > 0 &&
                    v3_length(wind) * space.scale > 1e-3 * world->clock.step;
    body->shelter_wind = shielded ? wind : v3(0, 0, 0);
    body->uses_volume = false;

    for (mane_hair *hair = body->hair; hair; hair = hair->next) {
        for (uint32_t b = 0; hair->guides.trim.reaches && b < hair->guides.batch_count; b++)
            mn_wake_batch(&hair->guides, b);
        prepare_hair(hair, &space, &turn, ratio, felt);
        body->uses_volume |= hair->def.volume > 0 || (shielded && !hair->cladding);
        const mn_conditions *now = &hair->state.conditions;
        if (now->takes_density)
            body->state.crowd_steps = 0;
    }
    if (!body->state.crowd_steps)
        prepare_volume(body);
    pace->felt = felt;
}
