// Snapshots, for an engine that draws one frame while the next is simulated, or that needs motion
// vectors. Each step then ends by placing the hair's points, on the world's own threads:
//
//     mane_hair_keep_snapshots(hair, true, NULL); // once
//
//     mane_world_start_step(world, frame_seconds, NULL);
//     const mane_snapshot *last = mane_hair_snapshot(hair); // draw this meanwhile
//     mane_world_finish_step(world);
#ifndef MANE_SNAPSHOT_H
#define MANE_SNAPSHOT_H

#include "detail.h"

// A hair as a step left it. In the world, point i is at origin + map(points[i]). A frame earlier it
// was at origin + previous_map(previous[i]). A teleport or a cut in the animation counts as no
// move.
typedef struct mane_snapshot {
    const mane_vec3 *points; // in the order of mane_hair_strands, m
    // The same as `points` where the strands have no past: they are new, have just been cut or
    // grown, or were not drawn.
    const mane_vec3 *previous;
    uint32_t point_count; // of each
    uint32_t revision;    // of the hair, as mane_hair_revision gave it
    mane_dvec3 origin;    // m
    mane_affine map, previous_map;
    mane_vec3 low, high; // a box round `points`, before the map, m
    mane_detail detail;  // only the strands that this says to draw have been placed
} mane_snapshot;

// Takes a first snapshot at once, and one at the end of every step. They take 36 bytes a point,
// which false gives back.
MANE_API mane_status mane_hair_keep_snapshots(mane_hair *hair, bool keep, mane_error *error);

// That of the last step that has been finished, or NULL if the hair keeps none. Any thread may call
// this while a step runs. The result stays as it is until the next step has been finished.
MANE_API const mane_snapshot *mane_hair_snapshot(const mane_hair *hair);

#endif
