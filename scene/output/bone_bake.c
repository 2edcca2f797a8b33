// The keys of a clip that plays a whole scene: the body's own clip, its motion, and the hair's
// bones.
#include "skinning.h"

#include "scene/assets/clip.h"
#include "scene/assets/measures.h"
#include "scene/keys/motion.h"

#define JUMP_SHARE 0.01 // of the time between two keys, in which a body jumps

// The place for the next value of the next channel. Each key goes through the channels in the same
// order, and the first makes them.
static float *next_value(struct skinning *skinning, uint32_t node, mane_channel_property property,
                         uint32_t width) {
    mane_clip *clip = &skinning->skinned.clip;
    uint32_t index = skinning->next_channel++;
    if (index == clip->channel_count) {
        if (!(index & (index + 1)))
            clip->channels = arena_resize(skinning->arena, clip->channels, 2 * index + 1,
                                          sizeof *clip->channels);
        clip->channels[clip->channel_count++] = (mane_channel){node, property, .width = width};
    }
    mane_channel *channel = &clip->channels[index];
    size_t key = channel->key_count++;
    if (!(key & (key + 1)))
        channel->values = arena_resize(skinning->arena, (float *)channel->values, 2 * key + 1,
                                       width * sizeof(float));
    channel->times = skinning->times;
    return memset((float *)channel->values + key * width, 0, width * sizeof(float));
}

// Of a rotation's two signs it keeps the one nearer to the last key, for players that do not.
static void add_rotation(struct skinning *skinning, uint32_t node, quat turn) {
    float *value = next_value(skinning, node, MANE_CHANNEL_ROTATION, 4);
    quat last = turn;
    if (skinning->key_count)
        memcpy(&last, value - 4, sizeof last);
    if (q_dot(last, turn) < 0)
        turn = q_from(v3_scale(q_vector(turn), -1), -turn.w);
    memcpy(value, &turn, sizeof turn);
}

static void add_key(struct skinning *skinning, uint32_t node, mane_channel_property property,
                    mane_node_pose pose) {
    if (property == MANE_CHANNEL_ROTATION)
        add_rotation(skinning, node, pose.rotation);
    else
        memcpy(next_value(skinning, node, property, 3),
               property == MANE_CHANNEL_SCALE ? &pose.scale : &pose.translation, sizeof(vec3));
}

static void add_stance(struct skinning *skinning, uint32_t node, mane_node_pose pose) {
    for (int property = MANE_CHANNEL_TRANSLATION; property <= MANE_CHANNEL_SCALE; property++)
        add_key(skinning, node, (mane_channel_property)property, pose);
}

// ---- The body ----

static void add_played(struct skinning *skinning, const mane_clip *played, double time) {
    for (uint32_t i = 0; i < played->channel_count; i++) {
        const mane_channel *source = &played->channels[i];
        mane_node_pose pose = plain_stance();
        if (source->property == MANE_CHANNEL_MORPH_WEIGHTS) {
            channel_weigh(source, time,
                          next_value(skinning, source->node, source->property, source->width),
                          source->width);
        } else {
            channel_move(source, time, &pose);
            add_key(skinning, source->node, source->property, pose);
        }
    }
}

static mane_node_pose motion_of_model(const struct skinning *skinning, mane_pose pose) {
    const affine *to_metres = &skinning->skinned.to_metres;
    affine moved = pose_seen_from((mane_dvec3){0}, pose), back = affine_inverse(to_metres);
    moved = affine_mul(&moved, to_metres);
    moved = affine_mul(&back, &moved);
    return stance_of_affine(&moved);
}

// ---- The hair ----

// Strands stretch between joints as they curl, and modelled hair does not.
static void add_joints(struct skinning *skinning, mane_skeleton skeleton,
                       const mane_joint_pose *poses, bool stretches) {
    for (uint32_t i = 0; i < skeleton.joint_count; i++) {
        const mane_joint *joint = &skeleton.joints[i];
        if (joint->strand == MANE_NONE)
            continue;
        if (stretches || !joint->point)
            add_key(skinning, joint->node, MANE_CHANNEL_TRANSLATION,
                    (mane_node_pose){.translation = poses[i].translation});
        if (i + 1 < skeleton.joint_count && joint[1].parent == joint->node)
            add_rotation(skinning, joint->node, poses[i].rotation);
    }
}

// The strands as any other output has them, taken back to the body's space.
static const mane_strands *in_body_space(struct arena *arena, mane_strands strands,
                                         mane_pose pose) {
    affine to_world = pose_seen_from(pose.position, pose), to_body = affine_inverse(&to_world);
    vec3 *points = arena_allocate(arena, point_count(&strands), sizeof *points);
    for (uint32_t i = 0; i < point_count(&strands); i++)
        points[i] = affine_point(&to_body, strands.points[i]);
    strands.points = points;
    return memcpy(arena_allocate(arena, 1, sizeof strands), &strands, sizeof strands);
}

static mane_status add_chains(struct skinning *skinning, const struct simulation *simulation,
                              mane_pose pose, mane_error *error) {
    const struct scene *scene = simulation->scene;
    struct arena *arena = &skinning->scratch;
    mane_skeleton skeleton = skinning->skinned.skeleton;
    const mane_strands **posed = arena_allocate(arena, scene->hair.count, sizeof(mane_strands *));
    mane_joint_pose *poses = arena_allocate(arena, skeleton.joint_count, sizeof *poses);
    for (uint32_t i = 0, count = 0; i < scene->hair.count; i++)
        if (!is_modelled(&scene->hair.items[i]))
            posed[count++] = in_body_space(arena, simulation->hair[i].posed, pose);
    if (mane_chains_pose(skinning->chains, posed, poses, skeleton.joint_count, error))
        return error->status;
    add_joints(skinning, skeleton, poses, true);
    return MANE_OK;
}

// They come after the body's own clip, and so take the place of any keys that it has for them.
static mane_status add_own_bones(struct skinning *skinning, const mane_modelled *made,
                                 mane_error *error) {
    uint32_t count = mane_modelled_node_count(made);
    mane_driven_node *nodes = arena_allocate(&skinning->scratch, count, sizeof *nodes);
    if (mane_modelled_read_nodes(made, nodes, count, error))
        return error->status;
    for (uint32_t i = 0; i < count; i++) {
        mane_node_pose pose =
            stance_of_affine(&skinning->skinned.body->nodes[nodes[i].node].transform);
        pose.rotation = q_unit(q_mul(nodes[i].turn, pose.rotation));
        add_stance(skinning, nodes[i].node, pose);
    }
    return MANE_OK;
}

static mane_status add_guides(struct skinning *skinning, const mane_modelled *made,
                              mane_skeleton skeleton, mane_error *error) {
    mane_joint_pose *poses =
        arena_allocate(&skinning->scratch, skeleton.joint_count, sizeof *poses);
    if (mane_modelled_read_joint_poses(made, poses, skeleton.joint_count, error))
        return error->status;
    add_joints(skinning, skeleton, poses, false);
    return MANE_OK;
}

static mane_status add_hair(struct skinning *skinning, const struct simulation *simulation,
                            mane_pose pose, mane_error *error) {
    if (skinning->chains && add_chains(skinning, simulation, pose, error))
        return error->status;
    const mane_skinned_mesh *mesh = skinning->skinned.meshes;
    for (uint32_t i = 0; i < simulation->scene->hair.count; i++) {
        const mane_modelled *made = simulation->assets->modelled[i].made;
        if (made &&
            (mane_modelled_node_count(made) ? add_own_bones(skinning, made, error)
                                            : add_guides(skinning, made, mesh++->skeleton, error)))
            return error->status;
    }
    return MANE_OK;
}

// Where the body is at a key.
struct moment {
    mane_pose pose;
    const mane_clip *played; // or NULL
    double clip_time;
};

// The hair is keyed on the body as that is now, which a jump does not change.
static bool add_moment(struct skinning *skinning, const struct simulation *simulation, double time,
                       struct moment moment) {
    const struct body *body = &simulation->scene->body;
    size_t key = skinning->key_count;
    if (!(key & (key + 1)))
        skinning->times =
            arena_resize(skinning->arena, skinning->times, 2 * key + 1, sizeof(float));
    skinning->skinned.clip.duration = time - skinning->start;
    skinning->times[key] = (float)(time - skinning->start);
    skinning->lap_time = simulation->time;
    skinning->next_channel = 0;
    if (moment.played)
        add_played(skinning, moment.played, moment.clip_time);
    if (body->motion.count)
        add_stance(skinning, MANE_NONE, motion_of_model(skinning, moment.pose));
    mane_error error;
    bool ok = !add_hair(skinning, simulation, pose_at(body, simulation->time), &error) ||
              fail_for_scene(simulation->scene, &error);
    arena_free(&skinning->scratch);
    skinning->key_count++;
    return ok;
}

// Whether the body has jumped in the `seconds` since `from`, which is a time within any lap. If so,
// takes `moment` back to just before that. A clip on the spot is smoother with no jump.
static bool undo_jumps(const struct simulation *simulation, double from, double seconds,
                       struct moment *moment) {
    const struct body *body = &simulation->scene->body;
    const struct playback *playback = simulation->assets->playback;
    double now = simulation->time;
    bool has_lapped = now < from + seconds - CLOCK_SNAP;
    now = has_lapped ? simulation->scene->duration : now;
    bool has_jumped =
        moment->played && playback_travels(playback) && playback_jumps(playback, from, now);
    if (has_jumped)
        moment->clip_time = moment->played->duration;
    bool is_lap_jump = has_lapped && poses_differ(pose_at(body, now), pose_at(body, 0));
    mane_pose before = is_lap_jump ? pose_at(body, now) : moment->pose;
    for (uint32_t i = keys_reached(body, now); i-- > u_max(keys_reached(body, from), 1);)
        if (body->motion.items[i].teleport)
            before = pose_of_key(body, &body->motion.items[i - 1]);
    has_jumped |= poses_differ(before, moment->pose);
    moment->pose = before;
    return has_jumped;
}

bool bake_key(struct skinning *skinning, struct simulation *simulation, double time) {
    struct moment now = {.pose = pose_at(&simulation->scene->body, simulation->time)};
    if (!simulation_read(simulation, now.pose.position, false))
        return false;
    if (body_deforms(simulation->assets)) {
        now.played = playback_clip(simulation->assets->playback, simulation->time, &now.clip_time);
        playback_pose(simulation->assets->playback, simulation->time);
    }
    mane_clip *clip = &skinning->skinned.clip;
    if (!skinning->key_count) {
        skinning->start = time;
        clip->name = now.played && *now.played->name
                         ? arena_print(skinning->arena, "%s_hair", now.played->name)
                         : "hair_motion";
        return add_moment(skinning, simulation, time, now);
    }
    // A jump gets a key just before it too, or a player would slide the body across.
    double seconds = time - skinning->start - clip->duration;
    struct moment before = now;
    return (!undo_jumps(simulation, skinning->lap_time, seconds, &before) ||
            add_moment(skinning, simulation, time - JUMP_SHARE * seconds, before)) &&
           add_moment(skinning, simulation, time, now);
}
