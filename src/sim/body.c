#include "base/ranges.h"
#include "sim/asset.h"

#include "base/digest.h"
#include "base/mesh.h"

MN_DEFINE_DEFAULT(mane_body_def, mane_default_body_def, .pose = mane_default_pose(),
                  MN_DEFAULTS(MN_BODY_DEF_FIELDS))
MN_DEFINE_CHECK(check_numbers, mane_body_def, MN_BODY_DEF_FIELDS, "")

mane_status mn_take_body_def(mane_body_def *def, mane_mesh *mesh, const mane_body_def *given,
                             mane_error *error) {
    *def = mane_default_body_def();
    *mesh = mane_default_mesh();
    MN_TRY(mn_take_def(def, given, "body_def", error));
    MN_TRY(mn_take_pose(&def->pose, &def->pose, error));
    MN_TRY(check_numbers(def, error));
    MN_TRY(mn_check_colliders(def->colliders, def->collider_count, error));
    def->deforms |= def->influences != NULL;
    if (def->deforms)
        MN_REQUIRE(def->mesh, error);
    if (!def->mesh)
        return MANE_OK;
    MN_TRY(mn_take_mesh(mesh, def->mesh, error));
    def->mesh = mesh;
    MN_TRY(mn_check_range("the mesh's vertex count", mesh->vertex_count, 1,
                          3.0 * MANE_MAX_TRIANGLES, error));
    if (def->influences)
        MN_TRY(mn_check_influences(def, mesh->vertex_count, error));
    box bounds = box_of(mesh->positions, mesh->vertex_count);
    MN_TRY(mn_check_vector("a corner of the mesh's box", bounds.low, 1e6, error));
    return mn_check_vector("a corner of the mesh's box", bounds.high, 1e6, error);
}

static mn_field *new_field(mane_world *world, const mane_body_def *def) {
    const mane_allocator *allocator = &world->def.allocator;
    return def->deforms ? mn_field_create_resting(def, &world->crew, world->def.simd, allocator)
                        : mn_field_create(def->mesh, def->mesh_detail, true, &world->crew,
                                          world->def.simd, allocator);
}

static bool borrows_field(const mane_body *body) {
    return body->asset && body->field == body->asset->field;
}

static mn_field *field_for(mane_world *world, const mane_body_def *def) {
    uint64_t digest = mn_field_digest(def->mesh, def->mesh_detail), boned = 0;
    if (def->influences)
        boned = mn_influences_digest(def->influences, def->mesh->vertex_count, def->bone_count);
    for (mane_body *other = world->bodies; other; other = other->next) {
        mn_field *its = other->field;
        if (its && !other->skin == !def->deforms && !borrows_field(other) &&
            its->digest == digest && (its->limbs ? its->limbs->digest : 0) == boned)
            return mn_field_share(its);
    }
    return new_field(world, def);
}

bool mn_body_spare(mane_body *body, box roots) {
    mane_world *world = body->world;
    const mane_allocator *allocator = &world->def.allocator;
    box was = body->field->spared, spared = box_union(was, roots);
    if (v3_distance(spared.low, was.low) == 0 && v3_distance(spared.high, was.high) == 0)
        return true;
    // An asset's field never changes, so that the body needs one of its own.
    mn_field *field =
        borrows_field(body) ? new_field(world, &body->asset->body) : mn_field_share(body->field);
    bool filled = field && (!mn_field_spare(field, spared) ||
                            mn_field_fill_all(field, &world->crew, world->def.simd, allocator));
    mn_field_release(filled ? body->field : field, allocator);
    if (!filled)
        return false;
    body->field = field;
    if (body->skin && field->limbs) { // whose grids may be others now
        mn_pose_limbs(field->limbs, body->skin->bones.now, 0, true, body->skin->limbs);
        body->skin->filled = false;
    }
    return true;
}

bool mn_spare_roots(mane_body *body, const mane_strands *strands) {
    return !body->field || mn_body_spare(body, mn_field_buried_roots(body->field, strands));
}

static uint32_t obstacle_count(const mane_body *body) {
    return body->colliders.count + (body->field != NULL);
}

static bool furnish(mane_body *body, const mane_body_def *def, mn_field *field) {
    mane_world *world = body->world;
    const mane_allocator *allocator = &world->def.allocator;
    if (!mn_colliders_create(&body->colliders, def, allocator))
        return false;
    if (def->mesh) {
        body->field = field ? mn_field_share(field) : field_for(world, def);
        if (!body->field || (def->deforms && !mn_skin_create(body, def->mesh)))
            return false;
    }
    if (body->skin)
        body->root_frame = &body->skin->state.path;
    return mn_roster_reserve(&world->roster, allocator) &&
           mn_world_reserve(world, 0, world->obstacle_count + obstacle_count(body));
}

static void release(mane_body *body) {
    const mane_allocator *allocator = &body->world->def.allocator;
    mn_skin_destroy(body->skin, allocator);
    mn_field_release(body->field, allocator);
    mane_asset_destroy(body->asset);
    mn_volume_release(&body->volume, allocator);
    mn_colliders_release(&body->colliders, allocator);
    mn_release(allocator, body);
}

static void start_paths(mane_body *body, const mane_body_def *def) {
    box solids =
        box_union(body->colliders.state.bounds, body->field ? body->field->bounds : box_empty());
    mn_space space =
        mn_pose_space(&def->pose, box_is_empty(solids) ? v3(0, 0, 0) : box_center(solids));
    mn_path *path = &body->state.path;
    mn_path_place(path, &space);
    path->travel_watch.limit = def->teleport_distance;
    path->turn_watch.limit = turn_limit(def->teleport_angle);
    *body->root_frame = *path;
}

mane_status mn_body_create(mane_world *world, const mane_body_def *def, mn_field *field,
                           mane_body **body, mane_error *error) {
    mane_body *made = MN_NEW(&world->def.allocator, mane_body, 1);
    if (!made)
        return MN_OUT_OF_MEMORY(error);
    made->world = world;
    made->root_frame = &made->state.path;
    made->state.pose = def->pose;
    made->state.stirred = true;
    made->state.pace = (mn_pace){1, 1, 0, 1, .felt = 1};
    if (!furnish(made, def, field)) {
        release(made);
        return MN_OUT_OF_MEMORY(error);
    }
    start_paths(made, def);
    made->link = world->last_link;
    *made->link = made;
    world->last_link = &made->next;
    made->serial = world->made_count++;
    world->obstacle_count += obstacle_count(made);
    mn_roster_add(&world->roster, made);
    mn_survey_around(made);
    *body = made;
    return MANE_OK;
}

mane_status mane_body_create(mane_world *world, const mane_body_def *given, mane_body **body,
                             mane_error *error) {
    MN_TRY(mn_world_check(world, error));
    MN_REQUIRE(body, error);
    mane_body_def def;
    mane_mesh mesh;
    MN_TRY(mn_take_body_def(&def, &mesh, given, error));
    return mn_body_create(world, &def, NULL, body, error);
}

void mane_body_destroy(mane_body *body) {
    if (!body)
        return;
    mane_world *world = body->world;
    mane_world_finish_step(world);
    while (body->hair)
        mane_hair_destroy(body->hair);
    mn_wake_around(body);
    *body->link = body->next;
    *(body->next ? &body->next->link : &world->last_link) = body->link;
    world->obstacle_count -= obstacle_count(body);
    mn_roster_remove(&world->roster, body);
    release(body);
}

static mn_space root_frame_space(const mane_body *body) {
    vec3 pivot = body->root_frame->goal.pivot;
    return body->skin ? mn_root_frame_space(body->skin, &body->state.pose, pivot)
                      : mn_pose_space(&body->state.pose, pivot);
}

affine mn_root_frame_map(const mane_body *body) {
    const mn_skin *skin = body->skin;
    return skin ? affine_from(v3_splat(1), skin->state.turn, skin->state.shift) : affine_identity();
}

static bool same_space(const mn_space *a, const mn_space *b) {
    return digest_bytes(DIGEST_START, &a->frame, sizeof a->frame) ==
               digest_bytes(DIGEST_START, &b->frame, sizeof b->frame) &&
           a->scale == b->scale && v3_distance(a->mirror, b->mirror) == 0;
}

void mn_body_aim(mane_body *body) {
    mn_space root_frame = root_frame_space(body);
    body->state.stirred |= !same_space(&root_frame, &body->root_frame->goal);
    body->state.path.goal = mn_pose_space(&body->state.pose, body->state.path.goal.pivot);
    body->root_frame->goal = root_frame;
    mn_body_moved(body);
}

mane_status mn_body_check(const mane_body *body, mane_error *error) {
    MN_REQUIRE(body, error);
    return mn_world_check(body->world, error);
}

static void jump_to(mane_body *body, const mane_pose *pose) {
    body->state.pose = *pose;
    mn_space space = mn_pose_space(pose, body->state.path.goal.pivot),
             root_frame = root_frame_space(body);
    mn_path_teleport(&body->state.path, &space);
    if (body->skin)
        mn_path_teleport(body->root_frame, &root_frame);
    mn_body_moved(body);
    body->state.stirred = true;
}

mane_status mane_body_set_pose(mane_body *body, const mane_pose *pose, mane_error *error) {
    MN_TRY(mn_body_check(body, error));
    mane_pose next, last = body->state.pose;
    MN_TRY(mn_take_pose(&next, pose, error));
    // A change of scale moves the head, but is no motion.
    if (v3_distance(next.scale, last.scale) > 0)
        jump_to(body, &(mane_pose){last.position, last.rotation, next.scale});
    body->state.pose = next;
    mn_body_aim(body);
    body->state.path.posed = body->root_frame->posed = true;
    return MANE_OK;
}

mane_status mane_body_teleport(mane_body *body, const mane_pose *pose, mane_error *error) {
    MN_TRY(mn_body_check(body, error));
    if (!pose) {
        body->state.path.cut = body->root_frame->cut = true;
        return MANE_OK;
    }
    mane_pose landing;
    MN_TRY(mn_take_pose(&landing, pose, error));
    jump_to(body, &landing);
    return MANE_OK;
}

// From the root frame to the body's space, as the host's frame starts.
static affine root_frame_at_start(const mane_body *body) {
    const mn_path *path = &body->state.path;
    mn_space root_frame = mn_path_space(body->root_frame, &body->root_frame->start),
             own = mn_path_space(path, &path->start);
    return mn_space_map(&root_frame, &own);
}

// Only a body with hair is keen to notice a jump: a finger that sets off must push what it meets.
static bool begin_paths(mane_body *body, double seconds, double share) {
    if (!body->skin)
        return mn_path_begin(body->root_frame, seconds, share, body->hair);
    affine before = root_frame_at_start(body);
    bool jumped = mn_path_begin(body->root_frame, seconds, share, body->hair);
    jumped |= mn_path_begin(&body->state.path, seconds, share, body->root_frame->noticed);
    if (body->root_frame->noticed && !body->state.settling) {
        affine back = affine_inverse(&before), after = root_frame_at_start(body),
               jump = affine_mul(&after, &back);
        mn_colliders_carry(&body->colliders, &jump);
    }
    return jumped;
}

bool mn_body_begin_frame(mane_body *body, double seconds, double share) {
    bool jumped = begin_paths(body, seconds, share);
    if (body->state.settling)
        return jumped;
    const mn_path *root_frame = body->root_frame;
    float limit = root_frame->travel_watch.limit,
          stride = mn_colliders_stride(&body->colliders) * root_frame->goal.scale;
    float farthest =
        f_max(stride, body->skin ? body->skin->state.stride * root_frame->goal.scale : 0);
    // Limbs that keep their pace through a jump go on pushing the hair.
    bool paced = root_frame->noticed &&
                 farthest < 2 * body->state.stride + least_travel_break(seconds) * limit;
    bool cut = root_frame->coasts && !paced;
    if (!cut)
        body->state.stride = farthest;
    if (cut && body->skin && body->skin->state.changed)
        mn_skin_cut(body);
    if (!body->colliders.state.changed || !(cut || stride > limit))
        return jumped;
    mn_colliders_cut(&body->colliders);
    return true;
}

void mn_body_hold_still(mane_body *body) {
    mn_path_place(&body->state.path, &body->state.path.goal);
    mn_path_place(body->root_frame, &body->root_frame->goal);
    mn_body_moved(body);
}

void mn_body_stand(mane_body *body) {
    mn_body_hold_still(body);
    mn_colliders_cut(&body->colliders);
    if (body->skin)
        mn_skin_cut(body);
    body->state.stirred = true;
    mn_survey_around(body);
}

mane_status mane_body_reset(mane_body *body, mane_error *error) {
    MN_TRY(mn_body_check(body, error));
    body->state.settling = 0;
    mn_body_stand(body);
    for (mane_hair *hair = body->hair; hair; hair = hair->next) {
        mn_hair_reset(hair);
        mn_hair_start(hair);
    }
    return MANE_OK;
}

mn_activity mn_body_activity(const mane_body *body) {
    mn_activity all = {box_empty(), 0};
    for (const mane_hair *hair = body->hair; hair; hair = hair->next) {
        mn_activity own = hair->state.activity;
        own.bounds = box_padded(own.bounds, hair->cladding ? hair->cladding->reach : 0);
        all = activity_union(all, own);
    }
    return all;
}
