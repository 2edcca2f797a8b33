// Modelled hair that has no bones of its own, as a skin: a joint on the head, and one at each point
// of the guides.
#include "modelled/modelled.h"

#include <mane/chains.h>

static mane_status check_skin(const mane_modelled *m, size_t capacity, mane_error *error) {
    MN_REQUIRE(m, error);
    if (m->driven)
        return MN_FAIL(error, MANE_ERROR_ARGUMENT, "the hair has bones of its own");
    return mn_check_capacity("joints", 1 + mn_point_count(&m->guides), capacity, error);
}

// On no node, it stands at the top of the model.
static affine bind_of_head(const mane_modelled *m) {
    if (!m->character)
        return affine_identity();
    const mn_rig *rig = &m->character->rig;
    return m->head_node == MANE_NONE ? rig->from_model : rig->nodes[m->head_node].bind;
}

mane_status mane_modelled_read_joints(const mane_modelled *m, uint32_t first_node,
                                      mane_joint *joints, size_t capacity, mane_error *error) {
    MN_TRY(check_skin(m, capacity, error));
    MN_REQUIRE(joints, error);
    bool is_joint = m->head_node != MANE_NONE && m->character->rig.nodes[m->head_node].is_joint;
    const mane_joint head = joints[0] = (mane_joint){is_joint ? m->head_node : first_node++,
                                                     is_joint ? MANE_NONE : m->head_node,
                                                     {v3_splat(0), q_identity()},
                                                     bind_of_head(m),
                                                     .strand = MANE_NONE};
    affine to_head = affine_inverse(&head.bind);
    for (uint32_t guide = 0; guide < m->guides.count; guide++)
        for (uint32_t i = m->offsets[guide]; i < m->offsets[guide + 1]; i++) {
            const mane_joint *parent = i == m->offsets[guide] ? joints : &joints[i];
            vec3 step = affine_vector(&to_head, v3_sub(m->points[i], parent->bind.origin));
            joints[1 + i] = (mane_joint){first_node++, parent->node, {step, q_identity()},
                                         head.bind,    guide,        i - m->offsets[guide]};
            joints[1 + i].bind.origin = m->points[i];
        }
    return MANE_OK;
}

mane_status mane_modelled_read_joint_poses(const mane_modelled *m, mane_joint_pose *poses,
                                           size_t capacity, mane_error *error) {
    MN_TRY(check_skin(m, capacity, error));
    MN_REQUIRE(poses, error);
    affine bind = bind_of_head(m), head = affine_mul(&m->bones[head_bone_of(m)], &bind);
    poses[0] = (mane_joint_pose){v3_splat(0), q_identity()};
    for (uint32_t guide = 0; guide < m->guides.count; guide++) {
        affine parent = head;
        for (uint32_t i = m->offsets[guide], tip = m->offsets[guide + 1] - 1; i <= tip; i++) {
            bind.origin = m->points[i];
            affine own = affine_mul(&m->bones[u_min(i, tip - 1) - guide], &bind);
            affine back = affine_inverse(&parent), local = affine_mul(&back, &own);
            poses[1 + i] =
                affine_is_finite(&local)
                    ? (mane_joint_pose){local.origin, q_of_axes(v3_unit(local.x), v3_unit(local.y),
                                                                v3_unit(local.z))}
                    : poses[0];
            parent = own;
        }
    }
    return MANE_OK;
}

// A bone's joint comes after the head's, and after the tips of the guides before its own.
static uint16_t joint_of(const mane_modelled *m, uint32_t bone) {
    uint32_t low = 0, high = m->guides.count;
    while (high - low > 1) {
        uint32_t middle = (low + high) / 2;
        *(m->offsets[middle] - middle <= bone ? &low : &high) = middle;
    }
    return (uint16_t)(bone == head_bone_of(m) ? 0 : 1 + bone + low);
}

mane_status mane_modelled_read_skin(const mane_modelled *m, uint32_t part,
                                    mane_influence *influences, size_t capacity,
                                    mane_affine *to_body, mane_error *error) {
    MN_TRY(check_skin(m, SIZE_MAX, error));
    MN_REQUIRE(influences, error);
    MN_REQUIRE(to_body, error);
    uint32_t first = 0, count = m->mesh.vertex_count;
    if (m->is_own) {
        MN_TRY(mn_check_range("part", part, 0, m->character->part_count - 1, error));
        first = m->character->parts[part].found.first_vertex;
        count = m->character->parts[part].found.vertex_count;
    }
    const mn_rig_vertex *vertices = m->is_own && count ? m->rig.vertices + first : NULL;
    MN_TRY(mn_check_capacity("vertices", vertices ? vertices[count - 1].given + 1 : count, capacity,
                             error));
    for (size_t i = 0; i < capacity; i++)
        influences[i] = (mane_influence){.weights = {1}};
    for (uint32_t i = 0; i < count; i++) {
        mane_influence *own = &influences[vertices ? vertices[i].given : i];
        *own = m->influences[first + i];
        for (int k = 0; k < 4; k++)
            own->bones[k] = own->weights[k] > 0 ? joint_of(m, own->bones[k]) : 0;
    }
    const mn_rig_bone *bone =
        vertices ? &m->rig.bones[m->rig.links[vertices->first_link].joint] : NULL;
    *to_body =
        bone ? affine_mul(&m->rig.nodes[bone->node].bind, &bone->inverse_bind) : affine_identity();
    return MANE_OK;
}
