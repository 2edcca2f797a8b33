// The world's clock, and the order of a step.
#include "sim/world.h"

// A clock this close to an inner step, in seconds, is on it. It covers a frame time that was
// rounded to a float.
static const double clock_tolerance = 2e-8;

static void prepare_hair(mane_hair *hair) {
    const mane_body *body = hair->body;
    const mane_world *world = body->world;
    const mane_material *material = &hair->material;
    mn_space before = mn_path_space(&body->path, &body->path.before);
    mn_space space = mn_path_space(&body->path, &body->path.now);
    float h = (float)world->clock.step;

    mn_conditions *now = &hair->conditions;
    now->turn = mn_space_map(&before, &space);
    now->carry = affine_less(affine_identity(), now->turn);
    now->gravity = v3_scale(mn_space_vector(&space, world->def.gravity), h * h);
    now->seconds = h;
    now->metre = 1 / space.scale;
    now->friction = material->friction;
    // I / A is d² / 16 for a round fibre, and J is 2 I.
    float per_modulus = h * material->diameter * now->metre * now->metre / 4;
    per_modulus *= per_modulus / material->density;
    now->bending = f_clamp(per_modulus * material->youngs_modulus, 1e-20f, 1e12f);
    now->twisting = f_clamp(per_modulus * material->shear_modulus * 2, 1e-20f, 1e12f);
    now->air = mn_breeze_around(&world->weather, &body->gusts, &space, material, h);
}

static void solve_batch(void *context, uint32_t item, uint32_t index) {
    mane_world *world = context;
    mn_worker *worker = &world->workers[index];
    const mane_hair *hair = worker->hair ? worker->hair : world->hair;
    while (item >= hair->first_item + hair->guides.batch_count)
        hair = hair->next;
    if (hair != worker->hair) {
        worker->hair = hair;
        worker->obstacle_count = mn_gather_obstacles(hair, worker->obstacles);
    }
    mn_batch *batch = &hair->guides.batches[item - hair->first_item];
    mn_sweep sweep = {
        .conditions = &hair->conditions,
        .batch = batch,
        .links = hair->guides.links + batch->first_segment,
        .segments = hair->guides.segments + batch->first_segment,
        .segments_left = hair->guides.segment_count - batch->first_segment,
        .work = worker->work,
        .obstacles = worker->obstacles,
        .obstacle_count = worker->obstacle_count,
        .near = worker->near,
    };
    MN_WIDE_PICK(mn_solve, world->def.simd)(&sweep);
}

// Moves the clock to the next inner step, if one falls in this frame.
static bool tick(mn_clock *clock) {
    double next = clock->reached + 1, tolerance = clock_tolerance / clock->step;
    if (next > clock->frame + tolerance)
        return false;
    clock->reached = next > clock->frame - tolerance ? clock->frame : next;
    return true;
}

static mn_stage plan(void *context) {
    mane_world *world = context;
    mn_clock *clock = &world->clock;
    if (clock->reached > 0)
        for (mane_hair *hair = world->hair; hair; hair = hair->next)
            hair->conditions.survey = hair->conditions.fresh = false;
    if (clock->frame == 0 || !tick(clock))
        return (mn_stage){NULL, 0};

    for (mane_body *body = world->bodies; body; body = body->next) {
        mn_path_step(&body->path, clock->reached / clock->frame);
        mn_gust_clock_advance(&body->gusts, &world->weather,
                              mn_frame_travel(&body->path.before, &body->path.now), clock->step);
    }
    uint32_t items = 0;
    for (mane_hair *hair = world->hair; hair; hair = hair->next) {
        prepare_hair(hair);
        hair->first_item = items;
        items += hair->guides.batch_count;
    }
    for (uint32_t i = 0; i < world->def.threads; i++)
        world->workers[i].hair = NULL;
    return (mn_stage){solve_batch, items};
}

mane_status mane_world_start_step(mane_world *world, double seconds, mane_error *error) {
    MN_TRY(mn_world_check(world, error));
    MN_TRY(mn_check_range("the frame time", seconds, 0, 1e12, error));
    double simulated = fmin(seconds, world->def.max_frame_time);
    bool jumped = false;
    for (mane_body *body = world->bodies; body; body = body->next)
        jumped |= mn_path_begin(&body->path, seconds, seconds > 0 ? simulated / seconds : 1);
    if (jumped)
        mn_world_survey(world);
    world->clock.frame = simulated / world->clock.step;
    world->clock.reached = -world->clock.pending;
    world->stepping = true;
    mn_crew_start(&world->crew, plan, world);
    return MANE_OK;
}

void mane_world_finish_step(mane_world *world) {
    if (!world || !world->stepping)
        return;
    mn_crew_finish(&world->crew);
    world->clock.pending = world->clock.frame - world->clock.reached;
    for (mane_body *body = world->bodies; body; body = body->next)
        mn_path_end(&body->path);
    world->stepping = false;
}

mane_status mane_world_step(mane_world *world, double seconds, mane_error *error) {
    MN_TRY(mane_world_start_step(world, seconds, error));
    mane_world_finish_step(world);
    return MANE_OK;
}
