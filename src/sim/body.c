#include "sim/world.h"

#include "base/mesh.h"

MN_DEFINE_DEFAULT(mane_body_def, mane_default_body_def, .pose = mane_default_pose(),
                  .teleport_distance = 0.5f, .teleport_angle = (float)(MN_PI / 2))

enum { MOST_COLLIDERS = 100000 };

static mane_status check_body(mane_body_def *def, mane_mesh *mesh, mane_error *error) {
    MN_TRY(mn_take_pose(&def->pose, &def->pose, error));
    MN_TRY(mn_check_range("teleport_distance", def->teleport_distance, 0, FLT_MAX, error));
    MN_TRY(mn_check_range("teleport_angle", def->teleport_angle, 0, MN_PI, error));
    MN_TRY(mn_check_range("collider_count", def->collider_count, 0, MOST_COLLIDERS, error));
    if (def->collider_count)
        MN_REQUIRE(def->colliders, error);
    for (uint32_t i = 0; i < def->collider_count; i++)
        MN_TRY(mn_check_collider(&def->colliders[i], error));
    if (!def->mesh)
        return MANE_OK;
    MN_TRY(mn_take_mesh(mesh, def->mesh, error));
    box bounds = box_of(mesh->positions, mesh->vertex_count);
    MN_TRY(mn_check_vector("a corner of the mesh's box", bounds.low, 1e6, error));
    return mn_check_vector("a corner of the mesh's box", bounds.high, 1e6, error);
}

static mn_field *share_field(mane_world *world, const mane_mesh *mesh) {
    uint64_t digest = mn_field_digest(mesh);
    mn_field *field = NULL;
    for (mane_body *other = world->bodies; other && !field; other = other->next)
        if (other->field && other->field->digest == digest)
            field = other->field;
    if (!field)
        field = mn_field_create(mesh, &world->crew, world->def.simd, &world->def.allocator);
    if (field) {
        field->digest = digest;
        field->users++;
    }
    return field;
}

static bool furnish(mane_body *body, const mane_body_def *def, const mane_mesh *mesh) {
    mane_world *world = body->world;
    body->bounds = box_empty();
    if (def->collider_count) {
        body->colliders = mn_duplicate(&world->def.allocator, def->colliders, def->collider_count,
                                       sizeof *def->colliders);
        if (!body->colliders)
            return false;
        body->collider_count = def->collider_count;
    }
    for (uint32_t i = 0; i < body->collider_count; i++)
        body->bounds = box_union(body->bounds, mn_collider_bounds(&body->colliders[i]));
    if (def->mesh) {
        body->field = share_field(world, mesh);
        if (!body->field)
            return false;
        body->bounds = box_union(body->bounds, body->field->bounds);
    }
    uint32_t obstacles = 0;
    for (const mane_body *each = world->bodies; each; each = each->next)
        obstacles += each->collider_count + (each->field != NULL);
    return mn_world_reserve(world, 0, obstacles);
}

mane_status mane_body_create(mane_world *world, const mane_body_def *given, mane_body **body,
                             mane_error *error) {
    MN_TRY(mn_world_check(world, error));
    MN_REQUIRE(body, error);
    mane_body_def def = mane_default_body_def();
    mane_mesh mesh = mane_default_mesh();
    MN_TRY(mn_take_def(&def, given, "body_def", error));
    MN_TRY(check_body(&def, &mesh, error));

    mane_body *made = MN_NEW(&world->def.allocator, mane_body, 1), **last = &world->bodies;
    if (!made)
        return MN_OUT_OF_MEMORY(error);
    while (*last)
        last = &(*last)->next;
    *last = made;
    made->world = world;
    made->pose = def.pose;
    if (!furnish(made, &def, &mesh)) {
        mane_body_destroy(made);
        return MN_OUT_OF_MEMORY(error);
    }
    bool solid = made->collider_count || made->field;
    mn_space space = mn_pose_space(&def.pose, solid ? box_center(made->bounds) : v3(0, 0, 0));
    mn_path_place(&made->path, &space);
    made->path.teleport_distance = def.teleport_distance;
    made->path.teleport_angle = def.teleport_angle;
    mn_world_survey(world);
    *body = made;
    return MANE_OK;
}

void mane_body_destroy(mane_body *body) {
    if (!body)
        return;
    mane_world *world = body->world;
    mane_world_finish_step(world);
    for (mane_hair *hair = world->hair, *next; hair; hair = next) {
        next = hair->next;
        if (hair->body == body)
            mane_hair_destroy(hair);
    }
    mane_body **link = &world->bodies;
    while (*link != body)
        link = &(*link)->next;
    *link = body->next;
    if (body->field && --body->field->users == 0)
        mn_field_destroy(body->field, &world->def.allocator);
    mn_release(&world->def.allocator, body->colliders);
    mn_release(&world->def.allocator, body);
}

static mane_status take_pose(mane_body *body, const mane_pose *pose, mn_space *space,
                             mane_error *error) {
    MN_REQUIRE(body, error);
    MN_TRY(mn_world_check(body->world, error));
    MN_REQUIRE(pose, error);
    MN_TRY(mn_take_pose(&body->pose, pose, error));
    *space = mn_pose_space(&body->pose, body->path.goal.pivot);
    return MANE_OK;
}

mane_status mane_body_set_pose(mane_body *body, const mane_pose *pose, mane_error *error) {
    mn_space space;
    MN_TRY(take_pose(body, pose, &space, error));
    body->path.goal = space;
    body->path.posed = true;
    return MANE_OK;
}

mane_status mane_body_teleport(mane_body *body, const mane_pose *pose, mane_error *error) {
    mn_space space;
    MN_TRY(take_pose(body, pose, &space, error));
    mn_path_teleport(&body->path, &space);
    return MANE_OK;
}
