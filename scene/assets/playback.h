// A character through time: in its clip, or else as its file poses it, with the colliders on its
// bones.
#ifndef SCENE_ASSETS_PLAYBACK_H
#define SCENE_ASSETS_PLAYBACK_H

#include "rig.h"

struct playback;

// NULL after failing. It borrows both, and the rig must keep its character.
struct playback *playback_create(const struct rig *rig, const struct body *body);

// Whether the character is ever out of its bind pose.
bool playback_deforms(const struct playback *playback);

// Of its clip, in seconds, and the farthest that a vertex ends that from where it starts. Both are
// 0 if it has none.
double playback_duration(const struct playback *playback);
float playback_gap(const struct playback *playback);
// Whether the clip takes the whole character somewhere.
bool playback_travels(const struct playback *playback);

// The body's colliders in the bind pose.
const mane_collider *playback_colliders(const struct playback *playback);

// Gives a body the character's shape and colliders at a time.
mane_status playback_move(struct playback *playback, double time, mane_body *body,
                          mane_error *error);

// Whether the clip starts again between two times, and from elsewhere than it ended.
bool playback_jumps(const struct playback *playback, double from, double to);
// Gives a body what it has at the first time, moved by that jump.
mane_status playback_jump(struct playback *playback, double from, double to, mane_body *body,
                          mane_error *error);

// Where a node has turned a direction at a time, from the bind pose.
vec3 playback_turn(struct playback *playback, double time, uint32_t node, vec3 direction);

// The clip, or NULL, and its own time at a time of the scene.
const mane_clip *playback_clip(const struct playback *playback, double time, double *own_time);
// Gives the character its pose at a time.
void playback_pose(struct playback *playback, double time);

// Writes the vertices at a time. `normals` may be NULL.
void playback_read(struct playback *playback, double time, vec3 *positions, vec3 *normals);

#endif
