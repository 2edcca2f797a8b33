#include "base/ranges.h"
#include "sim/hair.h"

#include "base/digest.h"

MN_DEFINE_DEFAULT(mane_world_def, mane_default_world_def, .gravity = {0, -9.81f, 0},
                  .interpolate = true, .sleep = true, .threads = mn_processor_count(),
                  MN_DEFAULTS(MN_WORLD_DEF_FIELDS))
MN_DEFINE_CHECK(check_numbers, mane_world_def, MN_WORLD_DEF_FIELDS, "")

static const double most_gravity = 1e4;

mane_status mane_world_create(const mane_world_def *given, mane_world **world, mane_error *error) {
    MN_REQUIRE(world, error);
    mane_world_def def = mane_default_world_def();
    MN_TRY(mn_take_def(&def, given, "world_def", error));
    MN_TRY(mn_check_vector("gravity", def.gravity, most_gravity, error));
    MN_TRY(check_numbers(&def, error));
    MN_TRY(mn_take_simd(&def.simd, def.simd, error));
    MN_TRY(mn_take_allocator(&def.allocator, &def.allocator, error));

    mane_world *made = MN_NEW(&def.allocator, mane_world, 1);
    if (!made)
        return MN_OUT_OF_MEMORY(error);
    made->def = def;
    made->last_link = &made->bodies;
    made->clock.step = 1.0 / def.step_rate;
    made->detail.budget = FLT_MAX;
    mn_weather_set(&made->weather, NULL, NULL);
    mane_status status = mn_crew_init(&made->crew, def.threads, &def.tasks, &def.allocator, error);
    if (status == MANE_OK) {
        made->workers = MN_NEW(&def.allocator, mn_worker, def.threads);
        status = made->workers ? MANE_OK : MN_OUT_OF_MEMORY(error);
    }
    if (status == MANE_OK)
        *world = made;
    else
        mane_world_destroy(made);
    return status;
}

void mane_world_destroy(mane_world *world) {
    if (!world)
        return;
    mane_world_finish_step(world);
    while (world->bodies)
        mane_body_destroy(world->bodies);
    const mane_allocator *allocator = &world->def.allocator;
    mn_release(allocator, world->worker_memory.block);
    mn_release(allocator, world->workers);
    mn_roster_release(&world->roster, allocator);
    mn_drops_release(&world->water.drops, allocator);
    mn_crew_release(&world->crew);
    mn_release(allocator, world);
}

mane_status mn_world_check(const mane_world *world, mane_error *error) {
    MN_REQUIRE(world, error);
    if (world->step.running)
        return MN_FAIL(error, MANE_ERROR_BUSY, "a step has been started and not finished");
    return MANE_OK;
}

void mn_take_turn(mane_world *world) {
    while (atomic_exchange(&world->reading, true))
        mn_yield();
}

void mn_end_turn(mane_world *world) { world->reading = false; }

static size_t in_whole_lines(size_t size) { return (size + 63) / 64 * 64; }

bool mn_world_reserve(mane_world *world, size_t scratch_size, uint32_t obstacles) {
    if (scratch_size <= world->worker_memory.scratch_size &&
        obstacles <= world->worker_memory.obstacle_capacity)
        return true;
    scratch_size = scratch_size > world->worker_memory.scratch_size
                       ? scratch_size
                       : world->worker_memory.scratch_size;
    uint32_t had = world->worker_memory.obstacle_capacity;
    obstacles = obstacles > had ? u_max(obstacles, had + had / 2) : had;
    // A processor fetches far past the end of a sweep, and would take the next worker's lines away.
    size_t gap = world->def.threads > 1 ? 32768 : 0;
    size_t near = gap + in_whole_lines(obstacles * sizeof(mn_obstacle));
    size_t met = near + in_whole_lines(obstacles * sizeof(void *));
    size_t scratch = met + in_whole_lines(obstacles * sizeof(mn_seat));
    size_t size = scratch + in_whole_lines(scratch_size);
    char *block = mn_allocate(&world->def.allocator, world->def.threads, size);
    if (!block)
        return false;
    mn_release(&world->def.allocator, world->worker_memory.block);
    world->worker_memory.block = block;
    world->worker_memory.scratch_size = in_whole_lines(scratch_size);
    world->worker_memory.obstacle_capacity = obstacles;
    for (uint32_t i = 0; i < world->def.threads; i++, block += size)
        world->workers[i] =
            (mn_worker){.scratch = block + scratch,
                        .met = (void *)(block + met),
                        .solids = {.all = (void *)(block + gap), .near = (void *)(block + near)}};
    return true;
}

void mn_world_brief_workers(mane_world *world) {
    for (uint32_t i = 0; i < world->def.threads; i++)
        world->workers[i].surrounded = NULL;
}

void mn_world_wake(mane_world *world) {
    for (mane_body *body = world->bodies; body; body = body->next)
        wake_body(body);
}

MN_DEFINE_DEFAULT(mane_profile, mane_default_profile, .skin = 0)

void mane_world_profile_into(mane_world *world, mane_profile *profile) {
    mane_world_finish_step(world);
    if (world && profile && profile->size >= sizeof profile->size)
        mn_give_def(profile, profile->size, &world->profiler.profile,
                    sizeof world->profiler.profile);
}

mane_status mane_world_set_gravity(mane_world *world, mane_vec3 gravity, mane_error *error) {
    MN_TRY(mn_world_check(world, error));
    MN_TRY(mn_check_vector("gravity", gravity, most_gravity, error));
    if (v3_distance(gravity, world->def.gravity) > 0)
        mn_world_wake(world);
    world->def.gravity = gravity;
    return MANE_OK;
}

mane_status mane_world_set_air(mane_world *world, const mane_air *air, mane_error *error) {
    MN_TRY(mn_world_check(world, error));
    uint64_t before = digest_bytes(DIGEST_START, &world->weather, sizeof world->weather);
    MN_TRY(mn_weather_set(&world->weather, air, error));
    if (digest_bytes(DIGEST_START, &world->weather, sizeof world->weather) != before)
        mn_world_wake(world);
    return MANE_OK;
}
