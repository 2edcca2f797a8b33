#include "clip.h"

#include "scene/base/text.h"

#include <string.h>

// FBX files name a clip after its armature too, as in Armature|Walk.
static const char *own_name(const mane_clip *clip) {
    const char *bar = strrchr(clip->name, '|');
    return bar ? bar + 1 : clip->name;
}

static bool is_named(const mane_clip *clip, const char *name, bool exactly) {
    return exactly ? strcmp(clip->name, name) == 0
                   : starts_alike(clip->name, name, SIZE_MAX) ||
                         starts_alike(own_name(clip), name, SIZE_MAX);
}

const mane_clip *clip_find(const mane_clip *clips, uint32_t count, const struct node *name) {
    for (int exactly = 1; exactly >= 0; exactly--)
        for (uint32_t i = 0; i < count; i++)
            if (is_named(&clips[i], name->text, exactly))
                return &clips[i];
    double index;
    if (parse_number(name->text, &index) && index >= 0 && index < count && index == floor(index))
        return &clips[(uint32_t)index];

    char list[400] = "";
    const char *nearest = NULL;
    for (uint32_t i = 0; i < count; i++) {
        const char *own = clips[i].name;
        list_choice(list, sizeof list,
                    arena_print(name->source->arena, *own ? "%u \"%s\"" : "%u%s", i, own), i,
                    count);
        nearest = nearer_name(name->text, nearest, own);
    }
    for (uint32_t i = count; i-- > 0;) // Running_A is nearer to Run than its spelling says.
        if (starts_alike(own_name(&clips[i]), name->text, strlen(name->text)))
            nearest = clips[i].name;
    if (!count)
        report_at(name, "names a clip, and the mesh's file has none");
    else if (strlen(list) + 1 < sizeof list)
        report_at(name, "must be the number or name of a clip, not \"%.60s\": %s", name->text,
                  list);
    else
        report_at(name,
                  "must be the number or name of a clip, not \"%.60s\"; the nearest is "
                  "\"%.60s\", and mane info --head lists all %u",
                  name->text, nearest, count);
    return NULL;
}

// Two keys, the seconds between them, and how far a time is from the one to the other.
struct span_of_keys {
    size_t from, to;
    float seconds, share;
};

static struct span_of_keys find_span(const mane_channel *channel, double time) {
    size_t from = 0, to = channel->key_count - 1;
    while (to - from > 1) {
        size_t middle = (from + to) / 2;
        *(channel->times[middle] <= (float)time ? &from : &to) = middle;
    }
    float seconds = channel->times[to] - channel->times[from];
    if ((float)time >= channel->times[to])
        return (struct span_of_keys){to, to, 0, 0};
    if (channel->interpolation == MANE_KEYS_STEP || time <= channel->times[from])
        return (struct span_of_keys){from, from, 0, 0};
    return (struct span_of_keys){from, to, seconds,
                                 (float)((time - channel->times[from]) / seconds)};
}

static float number_at(const mane_channel *channel, struct span_of_keys span, uint32_t index) {
    const float *values = channel->values + index;
    size_t width = channel->width;
    float t = span.share, rest = 1 - t;
    if (channel->interpolation != MANE_KEYS_CUBIC)
        return f_lerp(values[span.from * width], values[span.to * width], t);
    const float *from = values + 3 * span.from * width, *to = values + 3 * span.to * width;
    return f_lerp(from[width], to[width], t * t * (3 - 2 * t)) +
           span.seconds * t * rest * (rest * from[2 * width] - t * to[0]);
}

static vec3 vector_at(const mane_channel *channel, struct span_of_keys span) {
    return v3(number_at(channel, span, 0), number_at(channel, span, 1),
              number_at(channel, span, 2));
}

static quat quat_at(const mane_channel *channel, struct span_of_keys span) {
    quat q = q_from(vector_at(channel, span), number_at(channel, span, 3));
    return q_dot(q, q) > 0 ? q_unit(q) : q_identity();
}

// Linear keys turn at an even speed, the short way round.
static quat rotation_at(const mane_channel *channel, struct span_of_keys span) {
    if (channel->interpolation != MANE_KEYS_LINEAR)
        return quat_at(channel, span);
    quat from = quat_at(channel, (struct span_of_keys){span.from, span.from, 0, 0});
    quat to = quat_at(channel, (struct span_of_keys){span.to, span.to, 0, 0});
    quat turn = q_mul(q_inverse(from), to);
    vec3 axis = v3_scale(q_vector(turn), turn.w < 0 ? -1 : 1);
    float half_angle = span.share * atan2f(v3_length(axis), fabsf(turn.w));
    return q_mul(from, q_from(v3_scale(v3_unit(axis), sinf(half_angle)), cosf(half_angle)));
}

void channel_move(const mane_channel *channel, double time, mane_node_pose *stance) {
    struct span_of_keys span = find_span(channel, time);
    if (channel->property == MANE_CHANNEL_ROTATION)
        stance->rotation = rotation_at(channel, span);
    else
        *(channel->property == MANE_CHANNEL_SCALE ? &stance->scale : &stance->translation) =
            vector_at(channel, span);
}

void channel_weigh(const mane_channel *channel, double time, float *weights, uint32_t count) {
    struct span_of_keys span = find_span(channel, time);
    for (uint32_t i = 0; i < u_min(count, channel->width); i++)
        weights[i] = number_at(channel, span, i);
}
