// Clips, and their values between keys, as glTF defines them.
#ifndef SCENE_ASSETS_CLIP_H
#define SCENE_ASSETS_CLIP_H

#include "scene/base/tree.h"

#include "scene/base/node_pose.h"

// The clip with that name or number, or NULL after failing with a list of those that there are.
const mane_clip *clip_find(const mane_clip *clips, uint32_t count, const struct node *name);

// Changes the one property of the stance that the channel has.
void channel_move(const mane_channel *channel, double time, mane_node_pose *stance);

// Writes as many of `count` morph weights as the channel has.
void channel_weigh(const mane_channel *channel, double time, float *weights, uint32_t count);

#endif
