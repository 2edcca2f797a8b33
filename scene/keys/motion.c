#include "motion.h"

mane_dvec3 blend_places(mane_dvec3 a, mane_dvec3 b, double t) {
    return (mane_dvec3){a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t, a.z + (b.z - a.z) * t};
}

mane_pose pose_of_key(const struct body *body, const struct motion_key *key) {
    mane_pose pose = mane_default_pose();
    pose.rotation = turn_of(key->rotation);
    pose.scale = key->scale;
    vec3 turned = q_rotate(pose.rotation, v3_mul(body->pivot, pose.scale));
    pose.position = offset_by(key->position, v3_sub(body->pivot, turned));
    return pose;
}

bool poses_differ(mane_pose a, mane_pose b) {
    return v3_length(seen_from(a.position, b.position)) + v3_distance(a.scale, b.scale) +
               v3_length(q_vector(q_mul(a.rotation, q_inverse(b.rotation)))) >
           1e-5f;
}

uint32_t count_reached(const void *items, uint32_t count, size_t size, double time) {
    uint32_t low = 0, high = count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        const void *item = (const char *)items + middle * size;
        if (*(const double *)item <= time)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

uint32_t keys_reached(const struct body *body, double time) {
    return count_reached(body->motion.items, body->motion.count, sizeof(struct motion_key), time);
}

mane_pose pose_at(const struct body *body, double time) {
    if (!body->motion.count)
        return mane_default_pose();
    uint32_t reached = keys_reached(body, time);
    if (!reached)
        return pose_of_key(body, body->motion.items);
    const struct motion_key *from = &body->motion.items[reached - 1], *to = from + 1;
    if (reached == body->motion.count || to->teleport)
        return pose_of_key(body, from);
    double t = (time - from->time) / (to->time - from->time);
    if (to->ease)
        t = t * t * (3 - 2 * t);
    return pose_of_key(body, &(struct motion_key){
                                 .position = blend_places(from->position, to->position, t),
                                 .rotation = blend_places(from->rotation, to->rotation, t),
                                 .scale = v3_lerp(from->scale, to->scale, (float)t),
                             });
}
