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

mn_skin *mn_skin_create(const mane_body_def *def, const mane_allocator *allocator) {
    mn_skin *skin = MN_NEW(allocator, mn_skin, 1);
    if (!skin)
        return NULL;
    const mane_mesh *mesh = def->mesh;
    uint32_t count = mesh->vertex_count;
    skin->influences = mn_duplicate(allocator, def->influences, count, sizeof(mane_influence));
    skin->start = MN_NEW(allocator, vec3, 4 * (size_t)count);
    if (!mn_copy_surface(&skin->rest, mesh, allocator) || !skin->start ||
        (def->influences && !skin->influences)) {
        mn_skin_destroy(skin, allocator);
        return NULL;
    }
    skin->goal = skin->start + count;
    skin->now = skin->goal + count;
    skin->spare = skin->now + count;
    for (vec3 *shape = skin->start; shape < skin->spare; shape += count)
        memcpy(shape, mesh->positions, count * sizeof(vec3));
    skin->bone_count = def->bone_count;
    skin->state.turn = q_identity();
    skin->stale = true;
    return skin;
}

void mn_skin_destroy(mn_skin *skin, const mane_allocator *allocator) {
    if (!skin)
        return;
    mn_release(allocator, skin->rest.positions);
    mn_release(allocator, skin->rest.indices);
    mn_release(allocator, skin->influences);
    mn_release(allocator, skin->start);
    mn_release(allocator, skin);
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

// Makes `spare`, which is in the body's space, the goal.
static void take_shape(mane_body *body) {
    mn_skin *skin = body->skin;
    if (skin->has_probe)
        fit_root_frame(skin);
    affine root_frame = mn_root_frame_map(body), into = affine_inverse(&root_frame);
    bool changed = false;
    float squared = 0;
    for (uint32_t i = 0; i < skin->rest.vertex_count; i++) {
        vec3 last = skin->goal[i];
        vec3 p = skin->goal[i] = affine_point(&into, skin->spare[i]), was = skin->start[i];
        skin->filled &= p.x == last.x && p.y == last.y && p.z == last.z;
        changed |= p.x != was.x || p.y != was.y || p.z != was.z;
        squared = f_max(squared, v3_dot(v3_sub(p, was), v3_sub(p, was)));
    }
    skin->state.changed = changed;
    skin->state.stride = sqrtf(squared);
    body->state.stirred |= changed;
    mn_body_aim(body);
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
    memcpy(skin->spare, skin->goal, skin->rest.vertex_count * sizeof(vec3));
    take_shape(body);
    start_from_goal(body);
}

void mn_skin_jump(mane_body *body, const vec3 *shape) {
    mn_skin *skin = body->skin;
    memcpy(skin->now, shape, skin->rest.vertex_count * sizeof(vec3));
    skin->state.framed = false;
    skin->stale = true;
    for (mane_hair *hair = body->hair; hair; hair = hair->next) {
        mn_hair_reseat(hair, shape);
        hair->state.activity.bounds = mn_guides_measure(&hair->guides);
    }
    mn_world_survey(body->world);
}

void mn_skin_cut(mane_body *body) {
    mn_skin_end_frame(body->skin);
    mn_skin_jump(body, body->skin->goal);
}

static mane_status check_skin(const mane_body *body, mane_error *error) {
    MN_TRY(mn_body_check(body, error));
    if (!body->skin)
        return MN_FAIL(error, MANE_ERROR_ARGUMENT,
                       "the body was not made with a mesh that deforms");
    return MANE_OK;
}

static mane_status give_shape(mane_body *body, mane_error *error) {
    mn_skin *skin = body->skin;
    for (uint32_t i = 0; i < skin->rest.vertex_count; i++) {
        vec3 p = skin->spare[i];
        if (!(fabsf(p.x) + fabsf(p.y) + fabsf(p.z) <= farthest))
            return MN_FAIL(error, MANE_ERROR_ARGUMENT,
                           "vertex %u is NaN, or over %g m from the body's origin", i, farthest);
    }
    take_shape(body);
    if (!skin->state.given && !body->state.stepped && !body->state.settling)
        start_from_goal(body);
    skin->state.given = true;
    return MANE_OK;
}

mane_status mane_body_set_vertices(mane_body *body, const void *positions, size_t stride,
                                   uint32_t count, mane_error *error) {
    MN_TRY(check_skin(body, error));
    MN_REQUIRE(positions, error);
    MN_TRY(mn_check_range("stride", (double)stride, sizeof(vec3), 1e6, error));
    if (count != body->skin->rest.vertex_count)
        return MN_FAIL(error, MANE_ERROR_ARGUMENT, "there are %u vertices, and the mesh has %u",
                       count, body->skin->rest.vertex_count);
    for (uint32_t i = 0; i < count; i++)
        memcpy(&body->skin->spare[i], (const char *)positions + i * stride, sizeof(vec3));
    return give_shape(body, error);
}

mane_status mane_body_set_bones(mane_body *body, const mane_affine *bones, uint32_t count,
                                mane_error *error) {
    MN_TRY(check_skin(body, error));
    MN_REQUIRE(bones, error);
    const mn_skin *skin = body->skin;
    if (!skin->influences)
        return MN_FAIL(error, MANE_ERROR_ARGUMENT, "the body was made with no influences");
    if (count != skin->bone_count)
        return MN_FAIL(error, MANE_ERROR_ARGUMENT, "there are %u bones, and the body has %u", count,
                       skin->bone_count);
    for (uint32_t i = 0; i < skin->rest.vertex_count; i++) {
        const mane_influence *influence = &skin->influences[i];
        vec3 sum = v3(0, 0, 0);
        float total = 0;
        for (int k = 0; k < 4; k++)
            if (influence->weights[k] > 0) {
                sum =
                    v3_step(sum, affine_point(&bones[influence->bones[k]], skin->rest.positions[i]),
                            influence->weights[k]);
                total += influence->weights[k];
            }
        skin->spare[i] = v3_scale(sum, 1 / total);
    }
    return give_shape(body, error);
}
