// A picture's cartoon locks, as ribbons in the order that they are drawn.
#ifndef MN_LOCKS_H
#define MN_LOCKS_H

#include "render/scene.h"

#include <mane/geometry.h>

enum { MN_LOCK_PIECES = 8 }; // to a segment

typedef struct mn_lock_set {
    mane_drawn_locks drawn; // `strands` and `look` here take the place of its own
    mane_strands strands;
    mane_lock_look look;
    mane_lock_ribbons_def ribbons;
} mn_lock_set;

typedef struct mn_lock {
    const mn_lock_set *set;
    uint32_t strand;
    bool front;
    float height; // of its root, the way that it faces
    float width;
    const mane_lock_vertex *vertices; // with their positions in view
    uint32_t vertex_count;
    box pixels;
} mn_lock;

typedef struct mn_locks {
    size_t count;
    mn_lock *locks; // the topmost first
} mn_locks;

mane_status mn_gather_locks(mn_locks *all, const mn_scene *scene, mn_workspace *workspace,
                            mane_error *error);

// A place on a lock.
typedef struct mn_lock_spot {
    float across, along, tip, fade; // as in mane_lock_vertex
    float joint;                    // 2.5 is midway from point 2 to point 3
    float pixel;                    // its size there, m
} mn_lock_spot;

// Returns the lock's opacity there. `from_srgb` is from mn_fill_linear_table.
float mn_color_lock(const mn_lock *lock, const mn_lock_spot *spot, const float *from_srgb,
                    vec3 *color);

#endif
