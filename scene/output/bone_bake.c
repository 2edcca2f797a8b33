// The keys of a clip that plays a whole scene: the body's own clip, its motion, and the hair's
// bones.
#include "skinning.h"

#include "scene/assets/clip.h"
#include "scene/assets/measures.h"
#include "scene/keys/motion.h"

static void add_channel(mane_clip *clip, uint32_t node, int property, uint32_t width) {
    clip->channels[clip->channel_count++] =
        (mane_channel){node, (mane_channel_property)property, .width = width};
}

static void start_clip(struct skinning *skinning, const struct simulation *simulation,
                       const mane_clip *played) {
    mane_clip *clip = &skinning->skinned.clip;
    mane_skeleton skeleton = skinning->skinned.skeleton;
    skinning->body_channels = played ? played->channel_count : 0;
    skinning->motion_channels = simulation->scene->body.motion.count ? 3 : 0;
    clip->name = played && *played->name ? arena_print(skinning->arena, "%s_hair", played->name)
                                         : "hair_motion";
    clip->channels = arena_allocate(skinning->arena,
                                    skinning->body_channels + 3 + 2 * (size_t)skeleton.joint_count,
                                    sizeof *clip->channels);
    for (uint32_t i = 0; played && i < played->channel_count; i++)
        add_channel(clip, played->channels[i].node, played->channels[i].property,
                    played->channels[i].width);
    for (uint32_t i = 0; i < skinning->motion_channels; i++)
        add_channel(clip, MANE_NONE, (int)i, i == MANE_CHANNEL_ROTATION ? 4 : 3);
    for (uint32_t i = 0; i < skeleton.joint_count; i++)
        if (skeleton.joints[i].strand != MANE_NONE) {
            add_channel(clip, skeleton.joints[i].node, MANE_CHANNEL_TRANSLATION, 3);
            add_channel(clip, skeleton.joints[i].node, MANE_CHANNEL_ROTATION, 4);
        }
    skinning->poses =
        arena_allocate(skinning->arena, skeleton.joint_count, sizeof *skinning->poses);
    skinning->posed = arena_allocate(skinning->arena, simulation->scene->hair.count,
                                     sizeof(const mane_strands *));
}

static void make_room(struct skinning *skinning) {
    mane_clip *clip = &skinning->skinned.clip;
    size_t room = skinning->key_room = 2 * skinning->key_room + 64;
    skinning->times = arena_resize(skinning->arena, skinning->times, room, sizeof(float));
    for (mane_channel *channel = clip->channels; channel < clip->channels + clip->channel_count;
         channel++) {
        channel->times = skinning->times;
        channel->values = arena_resize(skinning->arena, (float *)channel->values, room,
                                       channel->width * sizeof(float));
    }
}

static float *next_value(mane_channel *channel) {
    return (float *)channel->values + (size_t)channel->key_count++ * channel->width;
}

// Of a rotation's two signs it keeps the one nearer to the last key, for players that do not.
static void add_key(mane_channel *channel, mane_node_pose pose) {
    float *value = next_value(channel);
    if (channel->property != MANE_CHANNEL_ROTATION) {
        memcpy(value, channel->property == MANE_CHANNEL_SCALE ? &pose.scale : &pose.translation,
               sizeof(vec3));
        return;
    }
    quat turn = pose.rotation, last = turn;
    if (channel->key_count > 1)
        memcpy(&last, value - 4, sizeof last);
    if (q_dot(last, turn) < 0)
        turn = q_from(v3_scale(q_vector(turn), -1), -turn.w);
    memcpy(value, &turn, sizeof turn);
}

static void add_body_keys(mane_channel *channels, const mane_clip *played, double time) {
    for (uint32_t i = 0; i < played->channel_count; i++) {
        const mane_channel *source = &played->channels[i];
        mane_node_pose pose = plain_stance();
        if (source->property == MANE_CHANNEL_MORPH_WEIGHTS) {
            channel_weigh(source, time, next_value(&channels[i]), source->width);
        } else {
            channel_move(source, time, &pose);
            add_key(&channels[i], pose);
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

// Reads the hair as any other output has it, and takes that back to the body's space.
static bool read_in_body_space(struct skinning *skinning, struct simulation *simulation,
                               mane_pose pose, struct arena *arena) {
    if (!simulation_read(simulation, pose.position, false))
        return false;
    affine to_world = pose_seen_from(pose.position, pose), to_body = affine_inverse(&to_world);
    for (uint32_t h = 0; h < simulation->scene->hair.count; h++) {
        mane_strands *strands = arena_allocate(arena, 1, sizeof *strands);
        *strands = simulation->hair[h].posed;
        vec3 *points = arena_allocate(arena, point_count(strands), sizeof *points);
        for (uint32_t i = 0; i < point_count(strands); i++)
            points[i] = affine_point(&to_body, strands->points[i]);
        strands->points = points;
        skinning->posed[h] = strands;
    }
    return true;
}

static bool pose_joints(struct skinning *skinning, struct simulation *simulation, mane_pose pose) {
    if (!read_in_body_space(skinning, simulation, pose, skinning->arena))
        return false;
    if (simulation->assets->playback)
        playback_pose(simulation->assets->playback, simulation->time);
    mane_error error;
    bool ok = !mane_chains_pose(skinning->chains, skinning->posed, skinning->poses,
                                skinning->skinned.skeleton.joint_count, &error) ||
              fail_for_scene(simulation->scene, &error);
    for (uint32_t h = 0; h < simulation->scene->hair.count; h++) {
        arena_release((void *)skinning->posed[h]->points);
        arena_release((void *)skinning->posed[h]);
    }
    return ok;
}

bool bake_key(struct skinning *skinning, struct simulation *simulation, double time) {
    struct playback *playback = simulation->assets->playback;
    double clip_time = 0;
    const mane_clip *played = playback && body_deforms(simulation->assets)
                                  ? playback_clip(playback, simulation->time, &clip_time)
                                  : NULL;
    if (!skinning->key_count) {
        start_clip(skinning, simulation, played);
        skinning->start = time;
    }
    mane_pose pose = pose_at(&simulation->scene->body, simulation->time);
    if (!pose_joints(skinning, simulation, pose))
        return false;
    if (skinning->key_count == skinning->key_room)
        make_room(skinning);
    mane_clip *clip = &skinning->skinned.clip;
    clip->duration = time - skinning->start;
    skinning->times[skinning->key_count++] = (float)clip->duration;
    if (played)
        add_body_keys(clip->channels, played, clip_time);
    mane_channel *channel = clip->channels + skinning->body_channels;
    for (uint32_t i = 0; i < skinning->motion_channels; i++)
        add_key(channel++, motion_of_model(skinning, pose));
    mane_skeleton skeleton = skinning->skinned.skeleton;
    for (uint32_t i = 0; i < skeleton.joint_count; i++)
        for (int k = 0; k < 2 && skeleton.joints[i].strand != MANE_NONE; k++)
            add_key(channel++, (mane_node_pose){skinning->poses[i].translation,
                                                skinning->poses[i].rotation, v3_splat(1)});
    return true;
}
