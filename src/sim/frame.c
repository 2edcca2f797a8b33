#include "sim/frame.h"

#include "base/error.h"

mane_pose mane_default_pose(void) { return (mane_pose){{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}}; }

mane_status mn_take_pose(mane_pose *pose, const mane_pose *given, mane_error *error) {
    MN_REQUIRE(given, error);
    const double position[] = {given->position.x, given->position.y, given->position.z};
    const float scale[] = {given->scale.x, given->scale.y, given->scale.z};
    for (int i = 0; i < 3; i++) {
        MN_TRY(mn_check_range("the pose's position", position[i], -1e12, 1e12, error));
        MN_TRY(mn_check_range("the size of the pose's scale", fabsf(scale[i]), 1e-4, 1e4, error));
    }
    MN_TRY(mn_check_range("the length of the pose's rotation",
                          sqrtf(q_dot(given->rotation, given->rotation)), 0.9, 1.1, error));
    *pose = (mane_pose){given->position, q_unit(given->rotation), given->scale};
    return MANE_OK;
}

affine mn_pose_affine(const mane_pose *pose) {
    mane_dvec3 p = pose->position;
    return affine_from(pose->scale, pose->rotation, v3((float)p.x, (float)p.y, (float)p.z));
}

mn_space mn_pose_space(const mane_pose *pose, vec3 pivot) {
    vec3 s = pose->scale;
    return (mn_space){
        .frame = {mn_moved(pose->position, q_rotate(pose->rotation, v3_mul(s, pivot))),
                  pose->rotation},
        .pivot = pivot,
        .mirror = {s.x < 0 ? -1.0f : 1.0f, s.y < 0 ? -1.0f : 1.0f, s.z < 0 ? -1.0f : 1.0f},
        .scale = (float)mn_cube_root(fabs((double)s.x * s.y * s.z)),
    };
}

// To a tenth of a micrometre, which hides the rounding of far places: hair in contact would amplify
// even that. Floats often lie halfway, so the tie is put a little to one side.
static float apart(double from, double to) {
    return (float)copysign(floor(fabs(to - from) * 0x1p23 + 0.49) * 0x1p-23, to - from) + 0.0f;
}

vec3 mn_frame_travel(const mn_frame *a, const mn_frame *b) {
    return v3(apart(a->position.x, b->position.x), apart(a->position.y, b->position.y),
              apart(a->position.z, b->position.z));
}

mn_frame mn_frame_between(const mn_frame *a, const mn_frame *b, double share) {
    if (share == 1)
        return *b;
    quat turn = q_mul(b->rotation, q_inverse(a->rotation));
    float t = (float)share, toward = turn.w < 0 ? -t : t;
    quat part = q_unit(q_from(v3_scale(q_vector(turn), toward), 1 - t + turn.w * toward));
    return (mn_frame){mn_moved(a->position, v3_scale(mn_frame_travel(a, b), t)),
                      q_mul(part, a->rotation)};
}

mn_frame mn_frame_carried(const mn_frame *frame, const mn_frame *from, const mn_frame *to) {
    quat jump = q_unit(q_mul(to->rotation, q_inverse(from->rotation)));
    return (mn_frame){mn_moved(to->position, q_rotate(jump, mn_frame_travel(from, frame))),
                      q_mul(jump, frame->rotation)};
}

vec3 mn_space_vector(const mn_space *space, vec3 vector) {
    return v3_mul(q_rotate(q_inverse(space->frame.rotation), vector),
                  v3_scale(space->mirror, 1 / space->scale));
}

affine mn_space_map(const mn_space *from, const mn_space *to) {
    quat turn = q_unit(q_mul(q_inverse(to->frame.rotation), from->frame.rotation));
    affine turned = affine_from(v3_scale(from->mirror, from->scale / to->scale), turn, v3(0, 0, 0));
    affine map = {v3_mul(turned.x, to->mirror), v3_mul(turned.y, to->mirror),
                  v3_mul(turned.z, to->mirror), v3(0, 0, 0)};
    map.origin = v3_add(v3_sub(to->pivot, affine_vector(&map, from->pivot)),
                        mn_space_vector(to, mn_frame_travel(&to->frame, &from->frame)));
    return map;
}
