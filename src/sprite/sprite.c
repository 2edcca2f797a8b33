// A sprite's life and its clock.
#include "sprite/sprite.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/simd.h"

MN_DEFINE_DEFAULT(mane_sprite_def, mane_default_sprite_def, .threads = mn_processor_count())

mane_status mane_sprite_create(const mane_sprite_def *given, mane_sprite **made,
                               mane_error *error) {
    MN_REQUIRE(made, error);
    mane_sprite_def def = mane_default_sprite_def();
    MN_TRY(mn_take_def(&def, given, "sprite_def", error));
    if (def.loop != 0)
        MN_TRY(mn_check_range("loop", def.loop, 0.01, MANE_MAX_LOOP, error));
    MN_TRY(mn_take_simd(&def.simd, def.simd, error));
    mane_allocator allocator;
    MN_TRY(mn_take_allocator(&allocator, &def.allocator, error));
    mane_sprite *sprite = MN_NEW(&allocator, mane_sprite, 1);
    if (!sprite)
        return MN_OUT_OF_MEMORY(error);
    sprite->def = def;
    sprite->def.allocator = allocator;
    sprite->wind = v2(2, 0);
    sprite->target_count = 1;
    mane_status status =
        mn_crew_init(&sprite->crew, def.threads, &def.tasks, &sprite->def.allocator, error);
    if (!status)
        status = mn_mover_init(&sprite->mover, &def.motion, &allocator, error);
    if (status)
        mane_sprite_destroy(sprite);
    else
        *made = sprite;
    return status;
}

void mane_sprite_destroy(mane_sprite *sprite) {
    if (!sprite)
        return;
    const mane_allocator *allocator = &sprite->def.allocator;
    mn_crew_release(&sprite->crew);
    for (uint32_t i = 0; i < sprite->layer_count; i++)
        mn_layer_destroy(sprite->layers[i], allocator);
    mn_release(allocator, sprite->mover.motion.keys);
    mn_release(allocator, sprite->passes);
    mn_release(allocator, sprite->pass_locks);
    mn_release(allocator, sprite->sky.bodies.planes);
    mn_release(allocator, sprite->sky.billows.planes);
    mn_release(allocator, sprite->bands);
    mn_release(allocator, sprite);
}

mane_status mane_sprite_set_wind(mane_sprite *sprite, mane_vec2 wind, float gust,
                                 mane_error *error) {
    MN_REQUIRE(sprite, error);
    MN_TRY(mn_check_vector("wind", (mane_vec3){wind.x, wind.y, 0}, 100, error));
    MN_TRY(mn_check_range("gust", gust, 0, 2, error));
    sprite->wind = wind;
    sprite->gust = gust;
    return MANE_OK;
}

// Times that differ by whole loops give the same bits, however they were rounded.
static double within_loop(double seconds, double loop) {
    const double ticks = 0x1p24;
    double tick = round((seconds / loop - floor(seconds / loop)) * ticks);
    return tick < ticks ? tick / ticks * loop : 0;
}

mane_status mane_sprite_set_time(mane_sprite *sprite, double seconds, mane_error *error) {
    MN_REQUIRE(sprite, error);
    MN_TRY(mn_check_range("seconds", seconds, -1e9, 1e9, error));
    sprite->time = sprite->def.loop > 0 ? within_loop(seconds, sprite->def.loop) : seconds;
    for (uint32_t i = 0; i < sprite->layer_count; i++) {
        if (sprite->layers[i]->physics)
            mn_physics_pose(sprite, sprite->layers[i]);
        mn_layer_pose(sprite, sprite->layers[i]);
    }
    mn_drift_clouds(sprite);
    return MANE_OK;
}

void mane_sprite_bounds(const mane_sprite *sprite, mane_vec2 *low, mane_vec2 *high) {
    vec2 least = v2(INFINITY, INFINITY), most = v2(-INFINITY, -INFINITY);
    for (uint32_t i = 0; sprite && i < sprite->pass_count; i++)
        for (uint32_t k = 0; k < sprite->passes[i].vertex_count; k++) {
            least = v2_min(least, sprite->passes[i].positions[k]);
            most = v2_max(most, sprite->passes[i].positions[k]);
        }
    if (low)
        *low = least.x <= most.x ? least : v2(0, 0);
    if (high)
        *high = least.x <= most.x ? most : v2(0, 0);
}
