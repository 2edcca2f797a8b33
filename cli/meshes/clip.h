// Clips, and their values between keys, as glTF defines them.
#ifndef CLI_CLIP_H
#define CLI_CLIP_H

#include "../document.h"

#include "base/vector.h"

// A node's place in its parent's space: scaled, then turned, then moved.
struct stance {
    vec3 translation;
    quat rotation;
    vec3 scale;
};

static inline struct stance plain_stance(void) {
    return (struct stance){v3_splat(0), q_identity(), v3_splat(1)};
}

static inline affine affine_of_stance(struct stance stance) {
    return affine_from(stance.scale, stance.rotation, stance.translation);
}

enum property { TRANSLATION, ROTATION, SCALE, MORPH_WEIGHTS };
enum interpolation { LINEAR, STEP, CUBIC };

// The keys of one property of one node.
struct channel {
    uint32_t node;
    enum property property;
    enum interpolation interpolation;
    uint32_t key_count; // at least 1
    uint32_t width;     // the numbers in a value
    const float *times; // seconds
    // One for each key. A cubic key has three: its slope in, its value and its slope out.
    const float *values;
};

struct clip {
    const char *name; // may be empty
    double duration;  // seconds
    struct channel *channels;
    uint32_t channel_count;
};

// The clip with that name or number, or NULL after failing with a list of those that there are.
const struct clip *clip_find(const struct clip *clips, uint32_t count, const struct node *name);

// Changes the one property of the stance that the channel has.
void channel_move(const struct channel *channel, double time, struct stance *stance);

// Writes as many of `count` morph weights as the channel has.
void channel_weigh(const struct channel *channel, double time, float *weights, uint32_t count);

#endif
