// Wet guides as their followers see them, a point after a point in the order of the guides.
#ifndef MN_LOCKS_H
#define MN_LOCKS_H

#include "follow/followers.h"

typedef struct mn_lock {
    uint32_t first, segments;
    float length;
} mn_lock;

// Two in a row are one wide float.
typedef struct mn_lock_point {
    vec3 position;
    float closing; // how far followers have closed in on it
} mn_lock_point;

typedef struct mn_locks {
    mn_lock *locks; // per guide
    mn_lock_point *points;
    float *wetness; // per point
    float spread;   // the mean distance from a follower's root to a leader's
} mn_locks;

// False if memory is out. Release them either way.
bool mn_locks_create(mn_locks *locks, const mn_guides *guides, const mn_followers *followers,
                     const mane_strands *strands, const mane_allocator *allocator);
void mn_locks_release(mn_locks *locks, const mane_allocator *allocator);

// The wetness of a flock's strands at their point i.
wf mn_flock_wetness(const mn_locks *locks, const mn_flock *flock, uint32_t i);

#endif
