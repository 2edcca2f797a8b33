// Assimp's animations as clips. It gives only linear keys, and counts their times in ticks.
#include "assimp.h"

#include <string.h>

struct writer {
    struct arena *arena;
    mane_clip *clip;
    double tick_rate;
    float *times, *values; // of the last channel
};

static void add_channel(struct writer *writer, uint32_t node, mane_channel_property property,
                        uint32_t key_count, uint32_t width) {
    writer->times = arena_allocate(writer->arena, key_count, sizeof(float));
    writer->values = arena_allocate(writer->arena, key_count, width * sizeof(float));
    if (key_count)
        writer->clip->channels[writer->clip->channel_count++] = (mane_channel){
            node, property, MANE_KEYS_LINEAR, key_count, width, writer->times, writer->values};
}

static void add_vectors(struct writer *writer, uint32_t node, mane_channel_property property,
                        const struct aiVectorKey *keys, unsigned count) {
    add_channel(writer, node, property, count, 3);
    for (size_t i = 0; i < count; i++) {
        vec3 value = vector_of(keys[i].mValue);
        writer->times[i] = (float)(keys[i].mTime / writer->tick_rate);
        memcpy(writer->values + 3 * i, &value, sizeof value);
    }
}

static void add_track(struct writer *writer, uint32_t node, const struct aiNodeAnim *track) {
    add_vectors(writer, node, MANE_CHANNEL_TRANSLATION, track->mPositionKeys,
                track->mNumPositionKeys);
    add_vectors(writer, node, MANE_CHANNEL_SCALE, track->mScalingKeys, track->mNumScalingKeys);
    add_channel(writer, node, MANE_CHANNEL_ROTATION, track->mNumRotationKeys, 4);
    for (size_t i = 0; i < track->mNumRotationKeys; i++) {
        struct aiQuaternion q = track->mRotationKeys[i].mValue;
        writer->times[i] = (float)(track->mRotationKeys[i].mTime / writer->tick_rate);
        memcpy(writer->values + 4 * i, &(quat){q.x, q.y, q.z, q.w}, sizeof(quat));
    }
}

static void add_morphs(struct writer *writer, uint32_t node, uint32_t width,
                       const struct aiMeshMorphAnim *morphs) {
    add_channel(writer, node, MANE_CHANNEL_MORPH_WEIGHTS, morphs->mNumKeys, width);
    for (size_t i = 0; i < morphs->mNumKeys; i++) {
        const struct aiMeshMorphKey *key = &morphs->mKeys[i];
        writer->times[i] = (float)(key->mTime / writer->tick_rate);
        for (unsigned k = 0; k < key->mNumValuesAndWeights; k++)
            if (key->mValues[k] < width)
                writer->values[i * width + key->mValues[k]] = (float)key->mWeights[k];
    }
}

// From FBX, morphs come with their node's name, a star and a number.
static uint32_t find_morphed_node(const struct import *import, struct aiString name) {
    char *star = strrchr(name.data, '*');
    if (star && import_find_node(import, name.data) == MANE_NONE)
        *star = '\0';
    return import_find_node(import, name.data);
}

static uint32_t count_targets(const struct import *import, uint32_t node) {
    uint32_t most = 0;
    for (unsigned i = 0; node != MANE_NONE && i < import->nodes[node]->mNumMeshes; i++)
        most = u_max(most, import->scene->mMeshes[import->nodes[node]->mMeshes[i]]->mNumAnimMeshes);
    return most;
}

static void read_clip(const struct import *import, const struct aiAnimation *stored,
                      mane_clip *clip) {
    struct arena *arena = import->file->arena;
    // 25 is what Assimp's own viewer takes.
    struct writer writer = {.arena = arena,
                            .clip = clip,
                            .tick_rate =
                                stored->mTicksPerSecond > 0 ? stored->mTicksPerSecond : 25};
    clip->name = arena_print(arena, "%s", stored->mName.data);
    clip->duration = stored->mDuration / writer.tick_rate;
    clip->duration = isfinite(clip->duration) ? fmax(clip->duration, 0) : 0;
    clip->channels =
        arena_allocate(arena, 3 * (size_t)stored->mNumChannels + stored->mNumMorphMeshChannels,
                       sizeof *clip->channels);
    for (unsigned i = 0; i < stored->mNumChannels; i++) {
        uint32_t node = import_find_node(import, stored->mChannels[i]->mNodeName.data);
        if (node != MANE_NONE)
            add_track(&writer, node, stored->mChannels[i]);
    }
    for (unsigned i = 0; i < stored->mNumMorphMeshChannels; i++) {
        uint32_t node = find_morphed_node(import, stored->mMorphMeshChannels[i]->mName);
        uint32_t width = count_targets(import, node);
        if (width)
            add_morphs(&writer, node, width, stored->mMorphMeshChannels[i]);
    }
}

void import_clips(const struct import *import) {
    struct mesh_file *file = import->file;
    file->clip_count = import->scene->mNumAnimations;
    file->clips = arena_allocate(file->arena, file->clip_count, sizeof *file->clips);
    for (uint32_t i = 0; i < file->clip_count; i++)
        read_clip(import, import->scene->mAnimations[i], &file->clips[i]);
}
