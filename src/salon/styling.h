// The salon's kernels, which each work on one batch of guides.
#ifndef MN_STYLING_H
#define MN_STYLING_H

#include "follow/brush.h"
#include "solver/guides.h"
#include "solver/obstacle.h"

// A guide's joint within its parent.
typedef struct mn_styled {
    wq rest; // as groomed
    wq set;  // as gel, a band or the scissors left it
} mn_styled;

typedef struct mn_styled_batch {
    wf gel;
    wf tied; // how many segments a band holds
    wf band; // which, from 1
} mn_styled_batch;

typedef struct mn_styling {
    mn_batch *batch;
    mn_link *links;
    mn_segment *segments;
    mn_styled *styled;
    const wf *lengths; // of whole segments
    const mn_styled_batch *style;
    mn_fastening *fastenings; // NULL if the groom ties none of them
} mn_styling;

// The lanes in which the groom ties the far end of segment i.
WIDE wm fastened_at(const mn_styling *own, uint32_t i) {
    return own->fastenings ? is_fastened(&own->fastenings[i]) : wf_less(wf_one(), wf_zero());
}

// Works out the links of guides that are simulated for `rod` segments, and puts those in gel where
// it has them. `gravity` is in the units of batch.h, and `roots` are as groomed.
typedef void mn_relink_fn(const mn_styling *own, const wf *rod, vec3 gravity, float hold,
                          const mn_scalp_grip *grip, const wv *roots);
MN_WIDE_DECLARE(mn_relink_fn, mn_relink);

// Works out the groomed joints, and the lengths, from each segment's groomed edge.
typedef void mn_rest_guides_fn(const mn_styling *own, const wv *edges, wf *lengths);
MN_WIDE_DECLARE(mn_rest_guides_fn, mn_rest_guides);

// Leaves each segment of `lanes` as far from its groomed direction as it was from the old one.
typedef void mn_repose_guides_fn(const mn_styling *own, const wv *old_edges, const wv *edges,
                                 const wf *rods, const wf *lanes);
MN_WIDE_DECLARE(mn_repose_guides_fn, mn_repose_guides);

// Of the joints from `first` up to `end`, sets those between `rod` and `old_rod` as they are now.
typedef void mn_freeze_fn(const mn_styling *own, const wf *rod, const wf *old_rod, uint32_t first,
                          uint32_t end);
MN_WIDE_DECLARE(mn_freeze_fn, mn_freeze);

typedef struct mn_stroke_def {
    wf lanes; // 1 for each strand that is to be set as it is, or whose joint is `held`
    mn_brush brush;
    vec3 stride;
    uint32_t strides;
    uint32_t held; // the one joint that is moved, to the brush's centre, counted from 1; or 0
    vec3 plane;
    float cos_limit, metre;
    bool pivot;
} mn_stroke_def;

// Whether a stroke could pick up any joint.
typedef bool mn_combs_fn(const mn_styling *own, const mn_stroke_def *stroke);
MN_WIDE_DECLARE(mn_combs_fn, mn_combs);

typedef void mn_comb_fn(const mn_styling *own, const mn_stroke_def *stroke, const mn_solids *solids,
                        void *scratch);
MN_WIDE_DECLARE(mn_comb_fn, mn_comb_batch);

typedef struct mn_band {
    vec3 place, direction;
    float radius, gather, metre;
    vec3 plane;
} mn_band;

// The way that each strand takes through a band, as a direction for each segment. `tied` gets how
// many of those the band holds, which is none for a strand that it does not gather.
typedef void mn_thread_fn(const mn_styling *own, const mn_band *band, const mn_solids *solids,
                          wv *directions, wf *tied);
MN_WIDE_DECLARE(mn_thread_fn, mn_thread);

// Turns the strands in `lanes` to these directions, at rest, and sets them so.
typedef void mn_arrange_fn(const mn_styling *own, const wv *directions, const wf *lanes);
MN_WIDE_DECLARE(mn_arrange_fn, mn_arrange);

// Goes on from eight tips for `count` segments, drooping and keeping clear of the solids. A tip
// with no direction is a bare root, and starts out of the nearest solid, or else `outward`.
typedef struct mn_growth {
    wv tip, direction, outward;
    vec3 droop, plane; // the first is added to the direction at each joint
    float spacing, gap;
    uint32_t count;
} mn_growth;
typedef void mn_extend_fn(const mn_growth *growth, const mn_solids *solids, wv *points);
MN_WIDE_DECLARE(mn_extend_fn, mn_extend);

#endif
