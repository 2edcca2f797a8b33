// The limits of a picture's drops and pools.
#include "render/scene.h"

#include "base/error.h"

static mane_status check_drop(const mane_drop *drop, mane_error *error) {
    MN_TRY(mn_check_vector("a drop's position", drop->position, MANE_MAX_PICTURE_REACH, error));
    MN_TRY(mn_check_vector("a drop's velocity", drop->velocity, MANE_MAX_PICTURE_REACH, error));
    MN_TRY(mn_check_range("a drop's radius", drop->radius, 0, 1, error));
    return mn_check_range("a drop's mass", drop->mass, 0, 1e9, error);
}

static mane_status check_pool(const mane_pool *pool, mane_error *error) {
    const double center[] = {pool->center.x, pool->center.y, pool->center.z};
    for (int i = 0; i < 3; i++)
        MN_TRY(mn_check_range("a pool's center", center[i], -MANE_MAX_PICTURE_REACH,
                              MANE_MAX_PICTURE_REACH, error));
    MN_TRY(mn_check_range("a pool's radius", pool->radius, 0, MANE_MAX_PICTURE_REACH, error));
    return mn_check_range("a pool's depth", pool->depth, 0, MANE_MAX_PICTURE_REACH, error);
}

mane_status mn_take_drawn_water(mn_drawn_water *water, const mane_picture_def *picture,
                                mane_error *error) {
    *water = (mn_drawn_water){picture->drop_count, picture->pool_count, picture->drops,
                              picture->pools,      picture->shutter,    picture->pool_color};
    MN_TRY(mn_check_range("drop_count", picture->drop_count, 0, MANE_MAX_DROPS, error));
    MN_TRY(mn_check_range("pool_count", picture->pool_count, 0, MANE_MAX_POOLS, error));
    MN_TRY(mn_check_range("shutter", picture->shutter, 0, 1, error));
    for (uint32_t i = 0; i < picture->drop_count; i++) {
        MN_REQUIRE(picture->drops, error);
        MN_TRY(check_drop(&picture->drops[i], error));
    }
    for (uint32_t i = 0; i < picture->pool_count; i++) {
        MN_REQUIRE(picture->pools, error);
        MN_TRY(check_pool(&picture->pools[i], error));
    }
    return mn_check_color("pool_color", picture->pool_color, 1, error);
}
