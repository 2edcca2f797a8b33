// Reading a frame back from a simulation.
#include "simulation.h"

#include "scene/assets/measures.h"
#include "scene/keys/motion.h"

static void scale_widths(struct arena *arena, struct simulated_hair *hair, const mane_look *look,
                         vec3 scale) {
    float size = size_of_scale(scale);
    hair->look.width = look->width * size;
    if (!hair->posed.widths)
        return;
    hair->widths = arena_resize(arena, hair->widths, point_count(&hair->posed), sizeof(float));
    for (uint32_t i = 0; i < point_count(&hair->posed); i++)
        hair->widths[i] = hair->posed.widths[i] * size;
    hair->posed.widths = hair->widths;
}

static mane_status read_accessories(struct arena *arena, struct simulated_hair *hair,
                                    const mane_pose *pose, mane_error *error) {
    size_t capacity = (size_t)2 * MANE_MAX_ACCESSORIES; // worn and fallen
    hair->accessories = arena_resize(arena, hair->accessories, capacity, sizeof *hair->accessories);
    return mane_salon_read_accessories(hair->salon, pose, hair->accessories, capacity,
                                       &hair->accessory_count, error);
}

static bool read_hair(struct simulation *simulation, mane_dvec3 origin, bool for_picture) {
    mane_pose pose = pose_at(&simulation->scene->body, simulation->time);
    pose.position = measured_from(origin, pose.position);
    for (uint32_t i = 0; i < simulation->scene->hair.count; i++) {
        struct simulated_hair *hair = &simulation->hair[i];
        if (!hair->hair) {
            if (!replay_read(&hair->replay, &simulation->scene->hair.items[i], simulation->time,
                             origin, &hair->posed))
                return false;
            continue;
        }
        hair->posed = mane_strands_copy(mane_hair_strands(hair->hair));
        scale_widths(simulation->scene->arena, hair, &simulation->scene->hair.items[i].look,
                     pose.scale);
        uint32_t count = point_count(&hair->posed);
        hair->posed.points = hair->points =
            arena_resize(simulation->scene->arena, hair->points, count, sizeof(vec3));
        mane_error error;
        if (mane_hair_read_points(hair->hair, &pose, hair->points, sizeof(vec3), count, &error) ||
            (for_picture && hair->salon &&
             read_accessories(simulation->scene->arena, hair, &pose, &error)))
            return fail_for_hair(&simulation->scene->hair.items[i], &error);
    }
    return true;
}

// In a picture, the look's own wetness is the least that a point is drawn with.
static mane_status read_wetness(struct arena *arena, struct simulated_hair *hair, bool for_picture,
                                mane_error *error) {
    const float *baked = hair->posed.wetness;
    if (hair->hair ? !mane_hair_is_wet(hair->hair) : !baked) {
        arena_release(hair->wetness);
        hair->posed.wetness = hair->wetness = NULL;
        return MANE_OK;
    }
    uint32_t count = point_count(&hair->posed);
    hair->posed.wetness = hair->wetness = arena_resize(arena, hair->wetness, count, sizeof(float));
    if (hair->hair &&
        mane_hair_read_wetness(hair->hair, hair->wetness, sizeof(float), count, error))
        return error->status;
    const float *water = hair->hair ? hair->wetness : baked;
    for (uint32_t i = 0; i < count; i++)
        hair->wetness[i] = f_clamp(water[i], for_picture ? hair->look.wetness : 0, 1);
    return MANE_OK;
}

static bool read_drops(struct simulation *simulation, mane_dvec3 origin) {
    uint32_t count = simulation->drop_count = mane_world_drop_count(simulation->world);
    if (!count)
        return true;
    simulation->drops =
        arena_resize(simulation->scene->arena, simulation->drops, count, sizeof *simulation->drops);
    mane_error error;
    return !mane_world_read_drops(simulation->world, origin, simulation->drops, count, &error) ||
           fail_for_scene(simulation->scene, &error);
}

static bool read_now(struct simulation *simulation, mane_dvec3 origin, bool for_picture) {
    if (!read_hair(simulation, origin, for_picture))
        return false;
    mane_error error;
    for (uint32_t i = 0; i < simulation->scene->hair.count; i++)
        if (read_wetness(simulation->scene->arena, &simulation->hair[i], for_picture, &error))
            return fail_for_hair(&simulation->scene->hair.items[i], &error);
    return !for_picture || read_drops(simulation, origin);
}

// Takes the clock `seconds` past its last step, and the skin to the frame's own time. The world is
// then rolled back, so that no later step can tell.
static bool read_aside(struct simulation *simulation, double seconds, mane_dvec3 origin,
                       bool for_picture) {
    mane_world *world = simulation->world;
    size_t size = mane_world_state_size(world);
    simulation->saved = arena_resize(simulation->scene->arena, simulation->saved, size, 1);
    mane_error error;
    if (mane_world_save_state(world, simulation->saved, size, &error) ||
        (seconds > CLOCK_SNAP && mane_world_step(world, seconds, &error)))
        return fail_for_scene(simulation->scene, &error);
    return pose_skin(simulation) && read_now(simulation, origin, for_picture) &&
           (!mane_world_restore_state(world, simulation->saved, size, &error) ||
            fail_for_scene(simulation->scene, &error));
}

// It goes by the guides as they were read, so that whatever was done to those carries over.
static bool pose_modelled(struct simulation *simulation, uint32_t index, affine to_body) {
    const struct simulated_hair *hair = &simulation->hair[index];
    uint32_t count = point_count(&hair->posed);
    vec3 *points = arena_allocate(simulation->scene->arena, count, sizeof *points);
    for (uint32_t i = 0; i < count; i++)
        points[i] = affine_point(&to_body, hair->posed.points[i]);
    if (body_deforms(simulation->assets))
        playback_pose(simulation->assets->playback, simulation->time);
    mane_error error;
    bool ok =
        !mane_modelled_pose(simulation->assets->modelled[index].made, points, count, &error) ||
        fail_for_hair(&simulation->scene->hair.items[index], &error);
    arena_release(points);
    return ok;
}

bool simulation_read(struct simulation *simulation, mane_dvec3 origin, bool for_picture) {
    double past = seconds_past_step(simulation) - simulation->lead;
    bool ok = past > CLOCK_SNAP || body_deforms(simulation->assets)
                  ? read_aside(simulation, past, origin, for_picture)
                  : read_now(simulation, origin, for_picture);
    affine to_view = pose_seen_from(origin, pose_at(&simulation->scene->body, simulation->time));
    for (uint32_t i = 0; ok && i < simulation->scene->hair.count; i++)
        ok = !simulation->assets->modelled[i].made ||
             pose_modelled(simulation, i, affine_inverse(&to_view));
    return ok;
}

// No GPU poses a mesh from its guides, so they are read here, in the body's space.
static bool read_modelled(struct simulation *simulation, uint32_t index) {
    struct simulated_hair *hair = &simulation->hair[index];
    uint32_t count = point_count(&hair->posed);
    hair->posed.points = hair->points =
        arena_resize(simulation->scene->arena, hair->points, count, sizeof(vec3));
    mane_pose unmoved = mane_default_pose();
    mane_error error;
    if (mane_hair_read_points(hair->hair, &unmoved, hair->points, sizeof(vec3), count, &error))
        return fail_for_hair(&simulation->scene->hair.items[index], &error);
    return pose_modelled(simulation, index, affine_identity());
}

bool simulation_read_unposed(struct simulation *simulation, mane_dvec3 origin) {
    for (uint32_t i = 0; i < simulation->scene->hair.count; i++) {
        struct simulated_hair *hair = &simulation->hair[i];
        if (hair->hair)
            hair->posed = mane_strands_copy(mane_hair_strands(hair->hair));
        if (simulation->assets->modelled[i].made && !read_modelled(simulation, i))
            return false;
        hair->look = simulation->scene->hair.items[i].look;
        arena_release(hair->wetness);
        hair->posed.wetness = hair->wetness = NULL;
    }
    return read_drops(simulation, origin);
}
