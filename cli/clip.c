#include "clip.h"

#include "text.h"

#include <string.h>

// FBX files name a clip after its armature too, as in Armature|Walk.
static bool is_named(const struct aiAnimation *clip, const char *name, bool whole) {
    const char *full = clip->mName.data, *bar = strrchr(full, '|');
    return strcmp(bar && !whole ? bar + 1 : full, name) == 0;
}

const struct aiAnimation *clip_find(const struct aiScene *file, const struct node *name) {
    unsigned count = file->mNumAnimations;
    for (int whole = 1; whole >= 0; whole--)
        for (unsigned i = 0; i < count; i++)
            if (is_named(file->mAnimations[i], name->text, whole))
                return file->mAnimations[i];
    double index;
    if (parse_number(name->text, &index) && index >= 0 && index < count && index == floor(index))
        return file->mAnimations[(unsigned)index];

    char clips[400] = "";
    for (unsigned i = 0; i < count; i++) {
        const char *own = file->mAnimations[i]->mName.data;
        list_choice(clips, sizeof clips,
                    arena_print(name->source->arena, *own ? "%u \"%s\"" : "%u%s", i, own), i,
                    count);
    }
    if (count)
        print_node_error(name, "must be the number or name of a clip, not \"%.60s\": %s",
                         name->text, clips);
    else
        print_node_error(name, "names a clip, and the mesh's file has none");
    return NULL;
}

const struct aiNodeAnim *clip_track(const struct aiAnimation *clip, const struct aiNode *node) {
    for (unsigned i = 0; i < clip->mNumChannels; i++)
        if (strcmp(clip->mChannels[i]->mNodeName.data, node->mName.data) == 0)
            return clip->mChannels[i];
    return NULL;
}

// From FBX they come with the node's name, a star and a number.
const struct aiMeshMorphAnim *clip_morphs(const struct aiAnimation *clip,
                                          const struct aiNode *node) {
    size_t length = strlen(node->mName.data);
    for (unsigned i = 0; i < clip->mNumMorphMeshChannels; i++) {
        const struct aiMeshMorphAnim *morphs = clip->mMorphMeshChannels[i];
        const char *name = morphs->mName.data;
        if (strncmp(name, node->mName.data, length) == 0 && strchr("*", name[length]) &&
            morphs->mNumKeys)
            return morphs;
    }
    return NULL;
}

// Two keys, and how far a time is from the one to the other.
struct span {
    unsigned from, to;
    float share;
};

// Every kind of key starts with its time.
static double time_of(const void *keys, size_t size, unsigned index) {
    double time;
    memcpy(&time, (const char *)keys + index * size, sizeof time);
    return time;
}

static struct span find_span(const void *keys, size_t size, unsigned count, double ticks) {
    unsigned from = 0, to = count - 1;
    while (to - from > 1) {
        unsigned middle = (from + to) / 2;
        *(time_of(keys, size, middle) <= ticks ? &from : &to) = middle;
    }
    double start = time_of(keys, size, from), length = time_of(keys, size, to) - start;
    return (struct span){from, to,
                         length > 0 ? f_clamp((float)((ticks - start) / length), 0, 1) : 0};
}

static vec3 vector_at(const struct aiVectorKey *keys, unsigned count, double ticks, float none) {
    if (!count)
        return v3_splat(none);
    struct span span = find_span(keys, sizeof *keys, count, ticks);
    return v3_lerp(vector_of(keys[span.from].mValue), vector_of(keys[span.to].mValue), span.share);
}

static quat quat_of(struct aiQuaternion q) { return q_unit((quat){q.x, q.y, q.z, q.w}); }

// At an even speed, the short way round.
static quat rotation_at(const struct aiQuatKey *keys, unsigned count, double ticks) {
    if (!count)
        return q_identity();
    struct span span = find_span(keys, sizeof *keys, count, ticks);
    quat from = quat_of(keys[span.from].mValue);
    quat turn = q_mul(q_inverse(from), quat_of(keys[span.to].mValue));
    vec3 axis = v3_scale(q_vector(turn), turn.w < 0 ? -1 : 1);
    float half_angle = span.share * atan2f(v3_length(axis), fabsf(turn.w));
    return q_mul(from, q_from(v3_scale(v3_unit(axis), sinf(half_angle)), cosf(half_angle)));
}

affine track_at(const struct aiNodeAnim *track, double ticks) {
    return affine_from(vector_at(track->mScalingKeys, track->mNumScalingKeys, ticks, 1),
                       rotation_at(track->mRotationKeys, track->mNumRotationKeys, ticks),
                       vector_at(track->mPositionKeys, track->mNumPositionKeys, ticks, 0));
}

static float weight_in(const struct aiMeshMorphKey *key, unsigned target) {
    for (unsigned i = 0; i < key->mNumValuesAndWeights; i++)
        if (key->mValues[i] == target)
            return (float)key->mWeights[i];
    return 0;
}

float morph_weight_at(const struct aiMeshMorphAnim *morphs, unsigned target, double ticks) {
    const struct aiMeshMorphKey *keys = morphs->mKeys;
    struct span span = find_span(keys, sizeof *keys, morphs->mNumKeys, ticks);
    return f_lerp(weight_in(&keys[span.from], target), weight_in(&keys[span.to], target),
                  span.share);
}
