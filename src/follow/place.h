// Working out where a hair's points are, between two inner steps.
#ifndef MN_PLACE_H
#define MN_PLACE_H

#include "follow/brush.h"
#include "follow/clumps.h"
#include "solver/obstacle.h"

#include <mane/gpu.h>

typedef struct mn_placing {
    const mn_guides *guides;
    const mn_followers *followers;
    const mn_carrier *carriers;
    const mn_clumps *clumps; // NULL unless followers close in on their guides
    const vec3 *vertices;    // of the skin, or NULL
    float share;             // of the way from the last step but one to the last
    float metre;             // in the body's units
    // The caller's buffer.
    affine map;
    vec3 shift; // after the map, so that a point far out in the world is rounded only once
    const uint32_t *offsets; // of the strands' points
    const float *reaches;    // see mn_trim; NULL for whole strands
    char *points;
    size_t stride;
    bool halves; // each point is four half floats, and not three floats

    // Unless this is NULL, only strands that come near it are written, and flagged in `filled`.
    const mn_brush *near;
    bool *filled;
    const box *fence; // that no point may leave, before the map; or NULL
    uint32_t drawn;   // unless it is 0, only so many strands are needed: see mn_order
    bool frozen;      // they have not been stepped since their skin last turned
    bool bare;        // the guides are not kept out of skins
} mn_placing;

static inline size_t point_size(const mn_placing *placing) {
    return placing->halves ? 4 * sizeof(uint16_t) : sizeof(vec3);
}

// The working memory that placing needs.
static inline size_t placing_scratch(uint32_t most_segments) {
    return 4 * sizeof(wv) * (most_segments + 3);
}

// Writes a batch's sway to the table, if the hair has one, and its points if it is `shown`.
typedef void mn_place_batch_fn(const mn_placing *placing, uint32_t batch, bool shown,
                               const mn_solids *solids, void *scratch);
MN_WIDE_DECLARE(mn_place_batch_fn, mn_place_batch);

// Writes where eight strands' roots are. Those with no `anchor` are at `home`.
typedef void mn_write_roots_fn(const vec3 *vertices, const mn_anchor *anchor, const wv *home,
                               const uint32_t strands[LANES], mane_root *roots);
MN_WIDE_DECLARE(mn_write_roots_fn, mn_write_roots);

enum { MN_SLICES = 8 };

// How far some guides have gone, and may take their followers.
typedef struct mn_swing {
    float longest;       // of the strands
    float leverage;      // the most times as far as a guide that a longer strand goes
    box joints;          // of the guides themselves
    box moves;           // of their roots, from the groom
    box sway[MN_SLICES]; // of followers, up to each share of the way along them
} mn_swing;

// Widens the boxes for a batch of guides, or of rods.
typedef void mn_measure_swing_fn(const mn_placing *placing, uint32_t batch, mn_swing *swing,
                                 void *scratch);
MN_WIDE_DECLARE(mn_measure_swing_fn, mn_measure_swing);

// `next` is the packet that is likely to come after it.
typedef void mn_place_packet_fn(const mn_placing *placing, uint32_t packet, const mn_packet *next,
                                const mn_solids *solids, void *scratch);
MN_WIDE_DECLARE(mn_place_packet_fn, mn_place_packet);

// Sets a packet's clearances, from segment `first` on, by its body's own solids at rest.
typedef void mn_measure_clearances_fn(const mn_followers *followers, uint32_t packet,
                                      uint32_t first, const mn_solids *solids);
MN_WIDE_DECLARE(mn_measure_clearances_fn, mn_measure_clearances);

// That of a batch's segment i, at any size. One that has no pose goes on from its parent's.
WIDE wq placed_orientation(const mn_placing *placing, const mn_batch *batch, uint32_t i,
                           wq parent) {
    const mn_guides *guides = placing->guides;
    if (i >= batch->stepped)
        return wq_mul(parent, guides->links[batch->first_segment + i].rest);
    return orientation_at(&guides->segments[batch->first_segment + i], placing->share);
}

// Followers may look to any of a guide's segments, and without them only those that show matter.
WIDE uint32_t placed_segments(const mn_placing *placing, const mn_batch *batch) {
    return placing->reaches && !placing->followers->sway ? batch->segment_count
                                                         : batch->segment_capacity;
}

// A batch's joints, measured from its roots.
WIDE void walk_batch(const mn_placing *placing, const mn_batch *batch, wv root, wv *joints) {
    const mn_guides *guides = placing->guides;
    wq q = batch->root_turn;
    wv x = wv_zero();
    for (uint32_t i = 0, count = placed_segments(placing, batch); i < count; i++) {
        uint32_t at = batch->first_segment + i;
        q = wq_unit(placed_orientation(placing, batch, i, q));
        joints[i] = x =
            wv_step(x, wq_z_axis(q),
                    guides->trim.lengths ? guides->trim.lengths[at] : guides->links[at].length);
    }
    if (guides->anchors && batch->tied_count)
        take_up_slip(&guides->anchors[batch - guides->batches], root, joints,
                     placed_segments(placing, batch));
}

// `points` has room for the roots, and after them points that are measured from the roots.
WIDE void map_strands(const mn_placing *placing, wv root, wv *points, uint32_t segments) {
    affine map = placing->map;
    wv shift = wv_splat(placing->shift);
    for (uint32_t i = 1; placing->fence && i <= segments; i++)
        points[i] = wv_min(wv_max(points[i], wv_sub(wv_splat(placing->fence->low), root)),
                           wv_sub(wv_splat(placing->fence->high), root));
    root = wv_affine_point(&map, root);
    points[0] = wv_add(shift, root);
    for (uint32_t i = 1; i <= segments; i++)
        points[i] = wv_add(shift, wv_add(root, wv_affine_vector(&map, points[i])));
}

#endif
