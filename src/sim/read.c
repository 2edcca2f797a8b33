#include "sim/read.h"

#include "sim/world.h"

mane_status mane_hair_read_points(mane_hair *hair, const mane_pose *pose, void *points,
                                  size_t stride, size_t capacity, mane_error *error) {
    MN_REQUIRE(hair, error);
    mane_world *world = hair->body->world;
    MN_TRY(mn_world_check(world, error));
    MN_REQUIRE(points, error);
    MN_TRY(mn_check_range("stride", (double)stride, sizeof(vec3), 1e6, error));
    mane_pose through = hair->body->pose;
    if (pose)
        MN_TRY(mn_take_pose(&through, pose, error));
    mn_reading reading = {
        .guides = &hair->guides,
        .offsets = mane_hair_strands(hair)->offsets,
        .share = world->def.interpolate ? (float)world->clock.pending : 1,
        .map = mn_pose_affine(&through),
        .points = points,
        .stride = stride,
        .capacity = capacity,
    };
    mn_crew_for(&world->crew, MN_WIDE_PICK(mn_read_batch, world->def.simd), &reading,
                hair->guides.batch_count);
    return MANE_OK;
}
