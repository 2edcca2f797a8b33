// The shapes that a host gives a skin.
#include "sim/hair.h"

#include <string.h>

static const double farthest = 1e6;

mane_status mn_check_influences(const mane_body_def *def, uint32_t vertex_count,
                                mane_error *error) {
    MN_TRY(mn_check_range("bone_count", def->bone_count, 1, MANE_MAX_BONES, error));
    for (uint32_t i = 0; i < vertex_count; i++) {
        const mane_influence *influence = &def->influences[i];
        float sum = 0;
        for (int k = 0; k < 4; k++) {
            MN_TRY(mn_check_range("a bone's weight", influence->weights[k], 0, 1e6, error));
            if (influence->weights[k] > 0 && influence->bones[k] >= def->bone_count)
                return MN_FAIL(error, MANE_ERROR_ARGUMENT,
                               "vertex %u uses bone %u, and there are %u bones", i,
                               influence->bones[k], def->bone_count);
            sum += influence->weights[k];
        }
        if (sum < 1e-6f)
            return MN_FAIL(error, MANE_ERROR_ARGUMENT, "vertex %u has no weight on any bone", i);
    }
    return MANE_OK;
}

bool mn_copy_surface(mane_mesh *copy, const mane_mesh *mesh, const mane_allocator *allocator) {
    *copy =
        (mane_mesh){sizeof(mane_mesh), mesh->vertex_count, .triangle_count = mesh->triangle_count};
    copy->positions = mn_duplicate(allocator, mesh->positions, mesh->vertex_count, sizeof(vec3));
    copy->indices =
        mn_duplicate(allocator, mesh->indices, mesh->triangle_count, 3 * sizeof(uint32_t));
    return copy->positions && copy->indices;
}

bool mn_skin_reserve_field(const mane_body *body) {
    mane_world *world = body->world;
    mn_skin *skin = body->skin;
    if (!skin->field && mn_world_reserve(world, FIELD_SCRATCH, 0))
        skin->field = mn_field_create_deforming(body->field, &world->def.allocator);
    return skin->field;
}

static bool reserve_bones(mn_skin *skin, const mn_limbs *limbs, const mane_allocator *allocator) {
    uint32_t count = limbs->bone_count;
    affine *bones = skin->bones.start = MN_NEW(allocator, affine, 3 * (size_t)count);
    skin->limbs = MN_NEW(allocator, mn_posed_limb, limbs->count);
    skin->rooted.vertices = MN_NEW(allocator, uint32_t, skin->rest.vertex_count);
    skin->rooted.kinds = MN_NEW(allocator, uint8_t, skin->rest.vertex_count);
    if (!bones || !skin->limbs || !skin->rooted.vertices || !skin->rooted.kinds)
        return false;
    for (size_t i = 0; i < 3 * (size_t)count; i++)
        bones[i] = affine_identity();
    skin->bones = (mn_skin_bones){bones, bones + count, bones + 2 * (size_t)count};
    mn_pose_limbs(limbs, bones, 0, true, skin->limbs);
    return true;
}

bool mn_skin_create(mane_body *body, const mane_mesh *mesh) {
    const mane_allocator *allocator = &body->world->def.allocator;
    mn_skin *skin = body->skin = MN_NEW(allocator, mn_skin, 1);
    if (!skin)
        return false;
    uint32_t count = mesh->vertex_count;
    skin->start = MN_NEW(allocator, vec3, 4 * (size_t)count);
    if (!mn_copy_surface(&skin->rest, mesh, allocator) || !skin->start)
        return false;
    skin->goal = skin->start + count;
    skin->now = skin->goal + count;
    skin->spare = skin->now + count;
    skin->state.turn = q_identity();
    skin->state.bounds = body->field->bounds;
    skin->state.by_bones = body->field->limbs;
    skin->stale = true;
    if (skin->state.by_bones)
        return reserve_bones(skin, body->field->limbs, allocator) &&
               mn_skin_reserve_composed(body, box_empty());
    for (vec3 *shape = skin->start; shape < skin->spare; shape += count)
        memcpy(shape, mesh->positions, count * sizeof(vec3));
    return mn_skin_reserve_field(body);
}

void mn_skin_destroy(mn_skin *skin, const mane_allocator *allocator) {
    if (!skin)
        return;
    mn_field_release(skin->field, allocator);
    mn_field_release(skin->composed, allocator);
    const void *arrays[] = {
        skin->rest.positions,  skin->rest.indices, skin->start, skin->bones.start,
        skin->rooted.vertices, skin->rooted.kinds, skin->limbs, skin};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++)
        mn_release(allocator, arrays[i]);
}

static vec3 center_of(const wv *points) {
    vec3 sum = v3(0, 0, 0);
    for (uint32_t lane = 0; lane < LANES; lane++)
        sum = v3_add(sum, wv_lane(points, lane));
    return v3_scale(sum, 1.0f / LANES);
}

// The mean move of the probe's roots. It is exact for a head, and need only be smooth elsewhere.
static void fit_root_frame(mn_skin *skin) {
    footing probe = mn_footing_of(&skin->probe.roots, 0, skin->spare, &(wv){0});
    wq turns = mn_footing_turn(&probe);
    quat sum = {0, 0, 0, 0};
    for (uint32_t lane = 0; lane < LANES; lane++) {
        quat turn = wq_lane(&turns, lane);
        float side = q_dot(turn, sum) < 0 ? -1 : 1;
        sum = q_from(v3_step(q_vector(sum), q_vector(turn), side), sum.w + turn.w * side);
    }
    skin->state.turn = q_unit(sum);
    skin->state.shift =
        v3_sub(center_of(&probe.root), q_rotate(skin->state.turn, skin->probe.center));
}

mn_space mn_root_frame_space(const mn_skin *skin, const mane_pose *pose, vec3 pivot) {
    quat turn = skin->state.turn;
    mn_space space = mn_pose_space(pose, v3_add(q_rotate(turn, pivot), skin->state.shift));
    vec3 m = space.mirror, mirrored = v3_scale(v3_mul(q_vector(turn), m), m.x * m.y * m.z);
    space.frame.rotation = q_mul(space.frame.rotation, q_from(mirrored, turn.w));
    space.pivot = pivot;
    return space;
}

// Fits the root frame to the vertices in `spare`, and returns the map into it from the body's
// space.
static affine aim_root_frame(const mane_body *body) {
    if (body->skin->has_probe)
        fit_root_frame(body->skin);
    affine root_frame = mn_root_frame_map(body);
    return affine_inverse(&root_frame);
}

static bool differ(vec3 a, vec3 b) { return a.x != b.x || a.y != b.y || a.z != b.z; }

static void note_shape(mane_body *body, bool changed, float stride, box bounds) {
    mn_skin_state *state = &body->skin->state;
    state->changed = changed;
    state->stride = stride;
    state->bounds = bounds;
    body->state.stirred |= changed;
    mn_body_aim(body);
}

// Makes `spare`, which is in the body's space, the goal.
static void take_shape(mane_body *body) {
    mn_skin *skin = body->skin;
    affine into = aim_root_frame(body);
    bool changed = false;
    float squared = 0;
    box bounds = box_empty();
    for (uint32_t i = 0; i < skin->rest.vertex_count; i++) {
        vec3 p = affine_point(&into, skin->spare[i]), was = skin->start[i];
        skin->filled &= !differ(p, skin->goal[i]);
        skin->goal[i] = p;
        changed |= differ(p, was);
        squared = f_max(squared, v3_dot(v3_sub(p, was), v3_sub(p, was)));
        bounds = box_with(bounds, p);
    }
    note_shape(body, changed, sqrtf(squared), bounds);
}

// The box that a map takes a bone's sphere into.
static box sphere_mapped(const mn_bone_sphere *sphere, const affine *map) {
    vec3 center = affine_point(map, sphere->center);
    vec3 squares =
        v3_add(v3_add(v3_mul(map->x, map->x), v3_mul(map->y, map->y)), v3_mul(map->z, map->z));
    return box_padded((box){center, center}, sphere->radius * sqrtf(v3_largest(squares)));
}

// About the farthest that a bone's vertices are apart in two of its poses.
static float gap_between(const mn_bone_sphere *sphere, const affine *a, const affine *b) {
    affine gap = affine_less(*a, *b);
    box moves = sphere_mapped(sphere, &gap);
    return v3_largest(v3_max(v3_abs(moves.low), moves.high));
}

// Sets what is added to the rooted vertices. True if that differs from the frame's start.
static bool displace(const mane_body *body, const affine *into, const vec3 *exact) {
    mn_skin *skin = body->skin;
    bool changed = false;
    skin->state.displaced |= exact != NULL;
    for (uint32_t i = 0; skin->state.displaced && i < skin->rooted.count; i++) {
        uint32_t v = skin->rooted.vertices[i];
        skin->goal[v] =
            exact ? v3_sub(affine_point(into, exact[v]), mn_skinned(body, skin->bones.goal, v))
                  : v3_splat(0);
        changed |= differ(skin->goal[v], skin->start[v]);
    }
    return changed;
}

// Makes bones, which are in the body's space, the goal. It must cost next to nothing, since the
// body may not be stepped at all.
static void take_bones(mane_body *body, const affine *bones, const vec3 *exact) {
    mn_skin *skin = body->skin;
    const mn_limbs *limbs = body->field->limbs;
    for (uint32_t i = 0; skin->has_probe && i < 3 * LANES; i++) {
        uint32_t v = (uint32_t)skin->probe.roots.corners[i / LANES].lane[i % LANES] / sizeof(vec3);
        skin->spare[v] = exact ? exact[v] : mn_skinned(body, bones, v);
    }
    affine into = aim_root_frame(body);
    float stride = 0;
    box bounds = box_empty();
    for (uint32_t i = 0; i < limbs->bone_count; i++) {
        const mn_bone_sphere *sphere = &limbs->spheres[i];
        if (sphere->radius < 0)
            continue;
        affine bone = affine_mul(&into, &bones[i]), *goal = &skin->bones.goal[i];
        skin->filled = skin->filled && gap_between(sphere, &bone, goal) == 0;
        *goal = bone;
        stride = f_max(stride, gap_between(sphere, &bone, &skin->bones.start[i]));
        bounds = box_union(bounds, sphere_mapped(sphere, &bone));
    }
    skin->skinned = false;
    note_shape(body, displace(body, &into, exact) || stride > 0, stride, bounds);
}

bool mn_skin_has_moved(const mane_body *body, float least) {
    const mn_skin *skin = body->skin;
    const mn_limbs *limbs = body->field->limbs;
    affine unmoved = affine_identity();
    bool moved = false;
    for (uint32_t i = 0; skin->state.by_bones && i < limbs->bone_count; i++)
        moved |= limbs->spheres[i].radius >= 0 &&
                 gap_between(&limbs->spheres[i], &skin->bones.goal[i], &unmoved) > least;
    for (uint32_t i = 0; !skin->state.by_bones && i < skin->rest.vertex_count; i++)
        moved |= v3_distance(skin->rest.positions[i], skin->goal[i]) > least;
    return moved;
}

static void start_from_goal(mane_body *body) {
    mn_path_place(body->root_frame, &body->root_frame->goal);
    mn_skin_cut(body);
}

static float height_of(const mane_strands *strands, uint32_t strand, vec3 up) {
    return v3_dot(strands->points[strands->offsets[strand]], up);
}

void mn_bind_probe(mn_probe *probe, const mn_binder *binder, const mane_strands *strands, vec3 up) {
    float low = FLT_MAX, high = -FLT_MAX;
    for (uint32_t i = 0; i < strands->count; i++) {
        low = f_min(low, height_of(strands, i, up));
        high = f_max(high, height_of(strands, i, up));
    }
    wv roots;
    uint32_t picked[LANES];
    for (uint32_t lane = 0; lane < LANES; lane++) {
        picked[lane] = (uint32_t)((uint64_t)strands->count * (2 * lane + 1) / (2 * LANES));
        while (height_of(strands, picked[lane], up) < (low + high) / 2)
            picked[lane] = picked[lane] + 1 < strands->count ? picked[lane] + 1 : 0;
        wv_set_lane(&roots, lane, strands->points[strands->offsets[picked[lane]]]);
    }
    mn_bind(binder, picked, &roots, true, &probe->roots);
    probe->center = center_of(&roots);
}

void mn_skin_fit_root_frame(mane_body *body, const mn_probe *probe) {
    mn_skin *skin = body->skin;
    skin->probe = *probe;
    skin->has_probe = true;
    if (skin->state.by_bones)
        take_bones(body, skin->bones.goal, NULL);
    else {
        memcpy(skin->spare, skin->goal, skin->rest.vertex_count * sizeof(vec3));
        take_shape(body);
    }
    start_from_goal(body);
}

static vec3 between(vec3 from, vec3 to, float share) {
    return share == 1 ? to : v3_lerp(from, to, share);
}

static void advance(const mane_body *body, bool from_rest, float share) {
    const mn_skin *skin = body->skin;
    if (!skin->state.by_bones) {
        const vec3 *from = from_rest ? skin->rest.positions : skin->start;
        for (uint32_t i = 0; i < skin->rest.vertex_count; i++)
            skin->now[i] = between(from[i], skin->goal[i], share);
        return;
    }
    for (uint32_t i = 0; i < body->field->limbs->bone_count; i++) {
        affine a = from_rest ? affine_identity() : skin->bones.start[i], b = skin->bones.goal[i];
        skin->bones.now[i] = (affine){between(a.x, b.x, share), between(a.y, b.y, share),
                                      between(a.z, b.z, share), between(a.origin, b.origin, share)};
    }
    for (uint32_t i = 0; i < skin->rooted.guide_count; i++) {
        uint32_t v = skin->rooted.vertices[i];
        skin->now[v] = mn_skinned(body, skin->bones.now, v);
        if (skin->state.displaced)
            skin->now[v] = v3_add(skin->now[v], between(from_rest ? v3_splat(0) : skin->start[v],
                                                        skin->goal[v], share));
    }
}

void mn_skin_advance(const mane_body *body, float share) {
    advance(body, body->world->step.settling, share);
}

void mn_skin_end_frame(const mane_body *body) {
    mn_skin *skin = body->skin;
    if (skin->state.changed && !skin->state.by_bones)
        memcpy(skin->start, skin->goal, skin->rest.vertex_count * sizeof(vec3));
    else if (skin->state.changed) {
        memcpy(skin->bones.start, skin->bones.goal,
               body->field->limbs->bone_count * sizeof(affine));
        for (uint32_t i = 0; skin->state.displaced && i < skin->rooted.count; i++)
            skin->start[skin->rooted.vertices[i]] = skin->goal[skin->rooted.vertices[i]];
    }
    skin->state.changed = false;
    skin->state.stride = 0;
}

void mn_skin_jump(mane_body *body, bool to_rest) {
    mn_skin *skin = body->skin;
    advance(body, true, to_rest ? 0 : 1);
    skin->state.framed = false;
    skin->state.missed = 0;
    skin->stale = true;
    for (mane_hair *hair = body->hair; hair; hair = hair->next) {
        mn_hair_reseat(hair, skin->now);
        hair->state.activity.bounds = mn_guides_measure(&hair->guides);
    }
    mn_survey_around(body);
}

void mn_skin_cut(mane_body *body) {
    mn_skin_end_frame(body);
    mn_skin_jump(body, false);
}

static mane_status check_skin(const mane_body *body, mane_error *error) {
    MN_TRY(mn_body_check(body, error));
    if (!body->skin)
        return MN_FAIL(error, MANE_ERROR_ARGUMENT,
                       "the body was not made with a mesh that deforms");
    return MANE_OK;
}

static mane_status check_place(vec3 p, uint32_t vertex, mane_error *error) {
    if (!(fabsf(p.x) + fabsf(p.y) + fabsf(p.z) <= farthest))
        return MN_FAIL(error, MANE_ERROR_ARGUMENT,
                       "vertex %u is NaN, or over %g m from the body's origin", vertex, farthest);
    return MANE_OK;
}

// A first shape is no move.
static void note_given(mane_body *body) {
    if (!body->skin->state.given && !body->state.stepped && !body->state.settling)
        start_from_goal(body);
    body->skin->state.given = true;
}

static void change_way(mn_skin *skin, bool by_bones) {
    skin->state.by_bones = by_bones;
    skin->state.framed = skin->state.displaced = skin->filled = false;
    skin->stale = true;
}

static void leave_bones(const mane_body *body) {
    mn_skin *skin = body->skin;
    for (uint32_t i = 0; i < skin->rest.vertex_count; i++) {
        skin->start[i] = v3_add(skin->start[i], mn_skinned(body, skin->bones.start, i));
        skin->now[i] = mn_skinned(body, skin->bones.now, i);
    }
    change_way(skin, false);
}

mane_status mane_body_set_vertices(mane_body *body, const void *positions, size_t stride,
                                   uint32_t count, mane_error *error) {
    MN_TRY(check_skin(body, error));
    MN_REQUIRE(positions, error);
    MN_TRY(mn_check_range("stride", (double)stride, sizeof(vec3), 1e6, error));
    if (count != body->skin->rest.vertex_count)
        return MN_FAIL(error, MANE_ERROR_ARGUMENT, "there are %u vertices, and the mesh has %u",
                       count, body->skin->rest.vertex_count);
    mn_skin *skin = body->skin;
    skin->skinned = false;
    for (uint32_t i = 0; i < count; i++) {
        memcpy(&skin->spare[i], (const char *)positions + i * stride, sizeof(vec3));
        MN_TRY(check_place(skin->spare[i], i, error));
    }
    if (!mn_skin_reserve_field(body))
        return MN_OUT_OF_MEMORY(error);
    if (skin->state.by_bones)
        leave_bones(body);
    take_shape(body);
    note_given(body);
    return MANE_OK;
}

mane_status mn_skin_give_bones(mane_body *body, const affine *bones, const vec3 *exact,
                               mane_error *error) {
    mn_skin *skin = body->skin;
    const mn_limbs *limbs = body->field->limbs;
    for (uint32_t i = 0; i < limbs->bone_count; i++) {
        const mn_bone_sphere *sphere = &limbs->spheres[i];
        const affine *bone = &bones[i];
        vec3 axes = v3_add(v3_add(v3_abs(bone->x), v3_abs(bone->y)), v3_abs(bone->z));
        if (sphere->radius >= 0)
            MN_TRY(check_place(
                v3_step(v3_abs(affine_point(bone, sphere->center)), axes, sphere->radius / 3),
                sphere->vertex, error));
    }
    for (uint32_t i = 0; exact && i < skin->rooted.count; i++)
        MN_TRY(check_place(exact[skin->rooted.vertices[i]], skin->rooted.vertices[i], error));
    bool returns = !skin->state.by_bones;
    if (returns) {
        memset(skin->start, 0, (size_t)(skin->now - skin->start) * sizeof(vec3));
        change_way(skin, true);
    }
    take_bones(body, bones, exact);
    // No bones are known for the shapes before, so that the limbs keep still in this frame.
    if (returns) {
        skin->state.changed = body->state.stirred = true;
        mn_skin_end_frame(body);
        advance(body, false, 1);
    }
    note_given(body);
    return MANE_OK;
}

mane_status mane_body_set_bones(mane_body *body, const mane_affine *bones, uint32_t count,
                                mane_error *error) {
    MN_TRY(check_skin(body, error));
    MN_REQUIRE(bones, error);
    const mn_limbs *limbs = body->field->limbs;
    if (!limbs)
        return MN_FAIL(error, MANE_ERROR_ARGUMENT, "the body was made with no influences");
    if (count != limbs->bone_count)
        return MN_FAIL(error, MANE_ERROR_ARGUMENT, "there are %u bones, and the body has %u", count,
                       limbs->bone_count);
    return mn_skin_give_bones(body, bones, NULL, error);
}
