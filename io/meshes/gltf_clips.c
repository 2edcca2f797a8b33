// The animations of a glTF file.
#include "gltf.h"

#include "scene/base/text.h"

// False for one that moves nothing of Mane's, or after failing.
static bool read_channel(struct gltf *gltf, const json_t *stored, const json_t *samplers,
                         mane_channel *channel) {
    static const char *const paths[] = {"translation", "rotation", "scale", "weights", NULL};
    static const char *const joins[] = {"LINEAR", "STEP", "CUBICSPLINE", NULL};
    static const uint32_t widths[] = {3, 4, 3, 1};
    const json_t *target = json_object_get(stored, "target");
    uint32_t node = gltf_index(gltf, "nodes", json_object_get(target, "node"));
    int property = find_word(paths, gltf_text(target, "path"));
    if (node == MANE_NONE || property < 0)
        return false;
    const json_t *sampler =
        json_array_get(samplers, gltf_whole(gltf, stored, "sampler", MANE_NONE));
    const char *join = gltf_text(sampler, "interpolation");
    int interpolation = *join ? find_word(joins, join) : MANE_KEYS_LINEAR;
    if (interpolation < 0)
        return gltf_fail(gltf, "a clip has the unknown interpolation \"%.60s\"", join);
    struct array times =
        gltf_strict_array(gltf, json_object_get(sampler, "input"), 1, "a key's time");
    struct array values = gltf_strict_array(gltf, json_object_get(sampler, "output"),
                                            widths[property], "a key's value");
    if (!times.count || !values.values)
        return false;
    uint64_t needed = (uint64_t)times.count * (interpolation == MANE_KEYS_CUBIC ? 3 : 1);
    if (values.count < needed)
        return gltf_fail(gltf, "a clip has %u keys, and too few values for them", times.count);
    *channel = (mane_channel){.node = gltf->node_places[node],
                              .property = (mane_channel_property)property,
                              .interpolation = (mane_interpolation)interpolation,
                              .key_count = times.count,
                              .width = property == MANE_CHANNEL_MORPH_WEIGHTS
                                           ? (uint32_t)(values.count / needed)
                                           : values.width,
                              .times = times.values,
                              .values = values.values};
    return true;
}

static void read_clip(struct gltf *gltf, const json_t *stored, mane_clip *clip) {
    const json_t *channels = json_object_get(stored, "channels");
    clip->name = gltf_name(gltf, stored);
    clip->channels = gltf_allocate(gltf, json_array_size(channels), sizeof *clip->channels);
    for (size_t i = 0; !gltf->failed && i < json_array_size(channels); i++) {
        mane_channel *channel = &clip->channels[clip->channel_count];
        if (!read_channel(gltf, json_array_get(channels, i), json_object_get(stored, "samplers"),
                          channel))
            continue;
        clip->channel_count++;
        clip->duration = fmax(clip->duration, channel->times[channel->key_count - 1]);
    }
}

void gltf_read_clips(struct gltf *gltf) {
    struct mesh_file *file = gltf->file;
    file->clip_count = gltf_length(gltf, "animations");
    file->clips = gltf_allocate(gltf, file->clip_count, sizeof *file->clips);
    for (uint32_t i = 0; !gltf->failed && i < file->clip_count; i++)
        read_clip(gltf, gltf_item(gltf, "animations", i), &file->clips[i]);
}
