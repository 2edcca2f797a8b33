// A clip as a glTF animation.
#include "glb.h"

#include <string.h>

struct animation {
    struct glb *glb;
    json_t *samplers, *channels;
    json_t *taken; // a key for each property of a node that has a channel
    // The times of the last channel that had all its keys and of the last that had two, to share.
    struct shared_times {
        float *times;
        uint32_t count;
        json_int_t accessor;
    } last[2];
};

static json_int_t times_accessor(struct animation *animation, float *times, uint32_t count) {
    struct shared_times *last = &animation->last[count <= 2];
    if (last->times && last->count == count &&
        memcmp(last->times, times, count * sizeof *times) == 0) {
        arena_release(times);
        return last->accessor;
    }
    arena_release(last->times);
    json_t *reference = glb_floats(animation->glb, times, count, 1, WITH_BOUNDS);
    *last = (struct shared_times){times, count, json_integer_value(reference)};
    json_decref(reference);
    return last->accessor;
}

static bool is_constant(const mane_channel *channel) {
    for (size_t i = channel->width; i < (size_t)channel->key_count * channel->width; i++)
        if (channel->values[i] != channel->values[i % channel->width])
            return false;
    return true;
}

static void copy_value(float *value, const mane_channel *channel, size_t key, uint32_t width) {
    memcpy(value, channel->values + key * channel->width,
           u_min(width, channel->width) * sizeof *value);
    if (channel->property != MANE_CHANNEL_ROTATION)
        return;
    quat turn;
    memcpy(&turn, value, sizeof turn);
    float square = q_dot(turn, turn);
    turn = square > 0 && isfinite(square) ? q_unit(turn) : q_identity();
    memcpy(value, &turn, sizeof turn);
}

// Keys that do not come after the last are left out, and so are those between ends that are alike.
// No clip that Mane bakes, or reads from another format, has cubic keys.
static json_t *sampler_of(struct animation *animation, const mane_channel *channel,
                          uint32_t width) {
    struct glb *glb = animation->glb;
    float *times = arena_allocate(glb->arena, channel->key_count, sizeof *times);
    float *values = arena_allocate(glb->arena, channel->key_count, width * sizeof *values);
    uint32_t count = 0, stride = is_constant(channel) ? u_max(channel->key_count - 1, 1) : 1;
    for (uint32_t key = 0; key < channel->key_count; key += stride) {
        float time = isfinite(channel->times[key]) ? f_max(channel->times[key], 0) : 0;
        count -= count && time <= 0 && times[count - 1] <= 0;
        if (count && time <= times[count - 1])
            continue;
        copy_value(values + (size_t)count * width, channel, key, width);
        times[count++] = time;
    }
    bool is_morph = channel->property == MANE_CHANNEL_MORPH_WEIGHTS;
    json_t *output =
        glb_floats(glb, values, is_morph ? (size_t)count * width : count, is_morph ? 1 : width, 0);
    arena_release(values);
    return json_pack("{sI so}", "input", times_accessor(animation, times, count), "output", output);
}

static uint32_t morph_count(const struct glb *glb, uint32_t node) {
    const json_t *mesh = json_object_get(glb_item(glb, "nodes", node), "mesh");
    const json_t *primitives =
        json_object_get(glb_item(glb, "meshes", (uint32_t)json_number_value(mesh)), "primitives");
    const json_t *targets = json_object_get(json_array_get(primitives, 0), "targets");
    return mesh ? (uint32_t)json_array_size(targets) : 0;
}

static void add_channel(struct animation *animation, const mane_channel *channel, uint32_t node) {
    static const char *const paths[] = {"translation", "rotation", "scale", "weights"};
    struct glb *glb = animation->glb;
    uint32_t width =
        channel->property == MANE_CHANNEL_MORPH_WEIGHTS ? morph_count(glb, node) : channel->width;
    char key[32];
    (void)snprintf(key, sizeof key, "%u %d", node, (int)channel->property);
    if (node == MANE_NONE || !width || json_object_get(animation->taken, key))
        return;
    glb_set(glb, animation->taken, key, json_true());
    glb_split_matrix(glb, node);
    json_int_t sampler =
        glb_append(glb, animation->samplers, sampler_of(animation, channel, width));
    glb_append(glb, animation->channels,
               json_pack("{sI s{sI ss}}", "sampler", sampler, "target", "node", (json_int_t)node,
                         "path", paths[channel->property]));
}

void glb_add_clip(struct glb *glb, const mane_clip *clip, json_t *name) {
    struct animation animation = {glb, json_array(), json_array(), .taken = json_object()};
    // Of two channels for one property the later wins, as it does when Mane plays them.
    for (uint32_t i = clip->channel_count; i-- > 0;) {
        const mane_channel *channel = &clip->channels[i];
        const json_t *morphed = json_array_get(glb->morphed, channel->node);
        if (channel->property != MANE_CHANNEL_MORPH_WEIGHTS || !glb->morphed)
            add_channel(&animation, channel,
                        channel->node == MANE_NONE ? glb->mover : glb->nodes[channel->node]);
        else
            for (size_t k = 0; k < json_array_size(morphed); k++)
                add_channel(&animation, channel,
                            (uint32_t)json_integer_value(json_array_get(morphed, k)));
    }
    bool is_empty = !json_array_size(animation.channels);
    json_t *whole = json_pack("{so so so}", "name", name, "channels", animation.channels,
                              "samplers", animation.samplers);
    if (is_empty)
        json_decref(whole);
    else
        glb_add(glb, "animations", whole);
    json_decref(animation.taken);
}
