// Draping: the hair settles on a copy of its body, in a world of its own with thick, still air.
#include "groom/groom.h"
#include "sim/hair.h"

enum { DRAPE_GUIDES = 2000, DRAPE_STEPS = 150, DRAPE_RATE = 60 };

static mane_status copy_body(mane_world *world, const mane_body *body, mane_body **copy,
                             mane_error *error) {
    mane_body_def def = mane_default_body_def();
    def.pose = body->state.pose;
    def.collider_count = body->colliders.count;
    def.colliders = body->colliders.rest;
    MN_TRY(mane_body_create(world, &def, copy, error));
    (*copy)->field = mn_field_share(body->field);
    world->obstacle_count += body->field != NULL;
    return mn_world_reserve(world, 0, world->obstacle_count) ? MANE_OK : MN_OUT_OF_MEMORY(error);
}

static mane_status settle(mane_world *world, mane_groom *groom, const mane_body *body,
                          mane_hair_def def, mane_error *error) {
    mane_air air = mane_default_air();
    air.drag = f_min(THICK_AIR / mn_fibre_drag(&def.material, 1, 1, 1).viscous, 1000);
    MN_TRY(mane_world_set_air(world, &air, error));
    mane_body *copy;
    MN_TRY(copy_body(world, body, &copy, error));
    def.strands = &groom->strands;
    def.guides = DRAPE_GUIDES;
    def.detail_levels = 1;
    def.drape = false;
    def.scatter = def.grip = 0;
    // The style is the same however it is directed to move.
    MN_TRY(mane_preset_apply(MANE_PRESET_NATURAL, &def, error));
    mane_hair *hair;
    MN_TRY(mane_hair_create(copy, &def, &hair, error));
    hair->state.conditions.crowding = 0; // this is when hair finds its volume
    for (int i = 0; i < DRAPE_STEPS; i++)
        MN_TRY(mane_world_step(world, 1.0 / DRAPE_RATE, error));
    mane_pose own_space = mane_default_pose();
    return mane_hair_read_points(hair, &own_space, groom->points, sizeof(vec3),
                                 mn_point_count(&groom->strands), error);
}

mane_status mn_drape(mane_groom *groom, const mane_body *body, const mane_hair_def *def,
                     mane_error *error) {
    mane_world_def world_def = body->world->def;
    world_def.step_rate = DRAPE_RATE;
    world_def.max_frame_time = 1;
    world_def.interpolate = false;
    world_def.sleep = true;
    world_def.tasks = body->world->crew.tasks;
    mane_world *world;
    MN_TRY(mane_world_create(&world_def, &world, error));
    mane_status status = settle(world, groom, body, *def, error);
    mane_world_destroy(world);
    return status;
}
