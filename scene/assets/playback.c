#include "playback.h"
#include "clip.h"

#include <string.h>

#define SEAMLESS 1e-4f   // metres: a loop whose ends are nearer than this needs no cut
#define ROOT_MOTION 0.1f // of a character's height: a clip that takes it less far is on the spot

struct pose {
    affine *transforms; // of the nodes
    float *weights;     // of the morph targets
};

struct playback {
    const struct rig *rig;
    const struct body *body;
    const mane_clip *clip; // or NULL

    uint32_t *bones; // the node of each collider, or MANE_NONE
    bool has_bones;
    float gap;             // the farthest that a vertex ends from where it starts
    vec3 drift;            // and the mean of those moves
    mane_collider *bound;  // the colliders in the bind pose
    mane_collider *placed; // and in the pose in hand
    size_t weight_count;
    struct pose now, start, end;
    mane_node_pose *stances;
    const mane_channel **morphs; // of each node, or NULL
};

static void pose_nodes(const struct playback *playback, double time, const struct pose *pose) {
    const mane_mesh_file *file = &playback->rig->file;
    const mane_channel *first = playback->clip->channels;
    const mane_channel *end = first + playback->clip->channel_count;
    for (const mane_channel *channel = first; channel < end; channel++)
        if (channel->property != MANE_CHANNEL_MORPH_WEIGHTS)
            channel_move(channel, time, &playback->stances[channel->node]);
    for (const mane_channel *channel = first; channel < end; channel++)
        if (channel->property != MANE_CHANNEL_MORPH_WEIGHTS)
            pose->transforms[channel->node] = affine_of_stance(playback->stances[channel->node]);
    float *weights = pose->weights;
    for (const mane_part *part = file->parts; part < file->parts + file->part_count; part++) {
        if (playback->morphs[part->node])
            channel_weigh(playback->morphs[part->node], time, weights, part->morph_count);
        weights += part->morph_count;
    }
}

static mane_status place_colliders(const struct playback *playback, bool in_bind_pose,
                                   mane_collider *placed, mane_error *error) {
    for (uint32_t i = 0; i < playback->body->colliders.count; i++) {
        const mane_collider *own = &playback->body->colliders.items[i];
        placed[i] = *own;
        if (playback->bones[i] != MANE_NONE &&
            mane_character_place_collider(playback->rig->character, playback->bones[i],
                                          in_bind_pose, own, &placed[i], error))
            return error->status;
    }
    return MANE_OK;
}

// `time` is the clip's own.
static mane_status pose(const struct playback *playback, double time, mane_error *error) {
    if (!playback->clip)
        return MANE_OK;
    pose_nodes(playback, time, &playback->now);
    return mane_character_pose(playback->rig->character, playback->now.transforms,
                               playback->now.weights, error);
}

// In a scene that loops, the clip has always been playing. Rounding must not keep it from starting
// again at the end of the period.
static double seconds_played(const struct playback *playback, double time) {
    double since = time - playback->body->animation_start, speed = playback->body->looped_speed;
    return speed > 0 ? since * speed + 1e-9 : fmax(since, 0);
}

double playback_duration(const struct playback *playback) {
    return playback->clip ? playback->clip->duration : 0;
}

float playback_gap(const struct playback *playback) { return playback->gap; }

bool playback_travels(const struct playback *playback) {
    return v3_length(playback->drift) > ROOT_MOTION * playback->rig->findings.height;
}

static double loops_by(const struct playback *playback, double time) {
    double duration = playback_duration(playback);
    return duration > 0 ? floor(seconds_played(playback, time) / duration) : 0;
}

static double clip_time(const struct playback *playback, double time) {
    double duration = playback_duration(playback);
    return seconds_played(playback, time) - loops_by(playback, time) * duration;
}

bool playback_deforms(const struct playback *playback) {
    return playback->clip || playback->rig->findings.is_posed;
}

const mane_collider *playback_colliders(const struct playback *playback) { return playback->bound; }

// In the character's present pose.
static mane_status give_shape(const struct playback *playback, mane_body *body, mane_error *error) {
    if (mane_character_move(playback->rig->character, body, error) ||
        place_colliders(playback, false, playback->placed, error))
        return error->status;
    return playback->has_bones ? mane_body_set_colliders(body, playback->placed,
                                                         playback->body->colliders.count, error)
                               : MANE_OK;
}

mane_status playback_move(struct playback *playback, double time, mane_body *body,
                          mane_error *error) {
    return pose(playback, clip_time(playback, time), error) ? error->status
                                                            : give_shape(playback, body, error);
}

bool playback_jumps(const struct playback *playback, double from, double to) {
    return playback->gap > SEAMLESS && loops_by(playback, from) != loops_by(playback, to);
}

// Adds to the pose in hand so many times the way from the clip's end to its start.
static void add_jumps(const struct playback *playback, float loops) {
    const struct pose *now = &playback->now, *start = &playback->start, *end = &playback->end;
    for (uint32_t i = 0; i < playback->rig->file.node_count; i++) {
        affine jump = affine_less(start->transforms[i], end->transforms[i]),
               *own = &now->transforms[i];
        *own = (affine){v3_step(own->x, jump.x, loops), v3_step(own->y, jump.y, loops),
                        v3_step(own->z, jump.z, loops), v3_step(own->origin, jump.origin, loops)};
    }
    for (size_t i = 0; i < playback->weight_count; i++)
        now->weights[i] += loops * (start->weights[i] - end->weights[i]);
}

mane_status playback_jump(struct playback *playback, double from, double to, mane_body *body,
                          mane_error *error) {
    pose_nodes(playback, clip_time(playback, from), &playback->now);
    add_jumps(playback, (float)(loops_by(playback, to) - loops_by(playback, from)));
    if (mane_character_pose(playback->rig->character, playback->now.transforms,
                            playback->now.weights, error))
        return error->status;
    return give_shape(playback, body, error);
}

const mane_clip *playback_clip(const struct playback *playback, double time, double *own_time) {
    *own_time = clip_time(playback, time);
    return playback->clip;
}

// A pose that the library refuses leaves the last one. The simulation reports it.
void playback_pose(struct playback *playback, double time) {
    (void)pose(playback, clip_time(playback, time), NULL);
}

void playback_read(struct playback *playback, double time, vec3 *positions, vec3 *normals) {
    playback_pose(playback, time);
    (void)mane_character_read_vertices(playback->rig->character, positions, normals, NULL);
}

vec3 playback_turn(struct playback *playback, double time, uint32_t node, vec3 direction) {
    const mane_character *character = playback->rig->character;
    playback_pose(playback, time);
    vec3 turned = v3_splat(0);
    for (int axis = AXIS_X; axis <= AXIS_Z; axis++) {
        mane_collider own = mane_plane(v3_splat(0), axis_vector(axis)), bound = own, posed = own;
        (void)mane_character_place_collider(character, node, true, &own, &bound, NULL);
        (void)mane_character_place_collider(character, node, false, &own, &posed, NULL);
        turned = v3_step(turned, posed.b, v3_dot(direction, bound.b));
    }
    return turned;
}

// What the clip does not move stays as the file has it.
static struct pose make_pose(const struct playback *playback) {
    const mane_mesh_file *file = &playback->rig->file;
    struct arena *arena = playback->rig->arena;
    struct pose made = {arena_allocate(arena, file->node_count, sizeof(affine)),
                        arena_allocate(arena, playback->weight_count, sizeof(float))};
    for (uint32_t i = 0; i < file->node_count; i++)
        made.transforms[i] = file->nodes[i].transform;
    float *weights = made.weights;
    for (const mane_part *part = file->parts; part < file->parts + file->part_count; part++) {
        if (part->morph_weights)
            memcpy(weights, part->morph_weights, part->morph_count * sizeof *weights);
        weights += part->morph_count;
    }
    return made;
}

static void start_poses(struct playback *playback) {
    const mane_mesh_file *file = &playback->rig->file;
    struct arena *arena = playback->rig->arena;
    playback->stances = arena_allocate(arena, file->node_count, sizeof *playback->stances);
    playback->morphs = arena_allocate(arena, file->node_count, sizeof(const mane_channel *));
    memcpy(playback->stances, file->stances, file->node_count * sizeof *playback->stances);
    for (uint32_t i = 0; i < playback->clip->channel_count; i++)
        if (playback->clip->channels[i].property == MANE_CHANNEL_MORPH_WEIGHTS)
            playback->morphs[playback->clip->channels[i].node] = &playback->clip->channels[i];
    for (uint32_t i = 0; i < file->part_count; i++)
        playback->weight_count += file->parts[i].morph_count;
    playback->start = make_pose(playback);
    playback->end = make_pose(playback);
    pose_nodes(playback, 0, &playback->start);
    pose_nodes(playback, playback->clip->duration, &playback->end);
}

static mane_status read_shape(const struct playback *playback, double time, vec3 *vertices,
                              mane_error *error) {
    return pose(playback, time, error)
               ? error->status
               : mane_character_read_vertices(playback->rig->character, vertices, NULL, error);
}

static bool start_clip(struct playback *playback) {
    const mane_mesh_file *file = &playback->rig->file;
    playback->clip = clip_find(file->clips, file->clip_count, playback->body->animation);
    if (!playback->clip)
        return false;
    start_poses(playback);
    playback->now = make_pose(playback);
    uint32_t count = mane_character_mesh(playback->rig->character)->vertex_count;
    vec3 *start = arena_allocate(playback->rig->arena, 2 * (size_t)count, sizeof(vec3)),
         *end = start + count;
    mane_error error;
    if (read_shape(playback, 0, start, &error) ||
        read_shape(playback, playback->clip->duration, end, &error))
        return fail_about(playback->rig->arena, playback->rig->path, &error);
    for (uint32_t i = 0; i < count; i++) {
        vec3 move = v3_sub(end[i], start[i]);
        playback->gap = f_max(playback->gap, v3_length(move));
        playback->drift = v3_step(playback->drift, move, 1 / (float)count);
    }
    arena_release(start);
    return true;
}

static bool find_bones(struct playback *playback) {
    const struct body *body = playback->body;
    playback->bones = arena_allocate(playback->rig->arena, body->colliders.count, sizeof(uint32_t));
    playback->bound =
        arena_allocate(playback->rig->arena, body->colliders.count, sizeof(mane_collider));
    mane_error error;
    for (uint32_t i = 0; i < body->colliders.count; i++) {
        const struct node *name = body->collider_bones[i];
        playback->bones[i] = MANE_NONE;
        playback->has_bones |= name != NULL;
        if (name && mane_character_find_node(playback->rig->character, name->text,
                                             &playback->bones[i], &error))
            return fail_at(name, "must name a bone: %s", error.message);
    }
    return !place_colliders(playback, true, playback->bound, &error) ||
           fail_about(playback->rig->arena, playback->rig->path, &error);
}

struct playback *playback_create(const struct rig *rig, const struct body *body) {
    struct playback *playback = arena_allocate(rig->arena, 1, sizeof *playback);
    playback->rig = rig;
    playback->body = body;
    playback->placed = arena_allocate(rig->arena, body->colliders.count, sizeof(mane_collider));
    return find_bones(playback) && (!body->animation || start_clip(playback)) ? playback : NULL;
}
