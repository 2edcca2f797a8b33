// The inside of a salon.
//
// Its hair is made once, whole: with every segment that it could ever grow. A strand's `reach` is
// how many of its segments there are now, the last perhaps in part. Cutting and growing change only
// that, so that nothing is packed again, no array moves, and paint stays on its points.
//
// A tool remembers and changes what is *kept*, and then calls mn_salon_refresh, which works out all
// that is derived from it. All is in the hair's frame, which is its body's root frame.
#ifndef MN_SALON_H
#define MN_SALON_H

#include "groom/groom.h"
#include "salon/journal.h"
#include "salon/styling.h"
#include "sim/read.h"

#include <mane/salon.h>

// What the precision comb has hold of.
typedef struct mn_held_joint {
    uint32_t slot;
    uint32_t joint; // from 1, or 0 for none
    vec3 offset;    // from the brush
} mn_held_joint;

struct mane_salon {
    mane_hair *hair;
    mane_salon_def def; // with a unit plane, and its own copy of the fixed slots
    const mane_allocator *allocator;
    mn_kinship kinship;

    // Kept. The hair's segments, which are its pose, are remembered under `pose_marks`.
    mane_groom *whole; // the hair's own: its points, and its paint if the strands are not locks
    float *reaches;    // per strand
    mn_styled *styled;
    mn_styled_batch *styled_batches;
    mn_mark reach_mark;
    mn_mark *shape_marks, *paint_marks; // per strand
    mn_mark *style_marks, *pose_marks;  // per batch
    mn_journal journal;

    // Derived.
    mane_groom *shown;      // the whole, as far as each strand reaches
    float *shown_reaches;   // the reaches that it was made from
    wf *lengths, *firmness; // see mn_trim
    uint32_t *first_joints; // see mn_trim
    wf *rods;               // per batch: how far each guide is simulated, to lead its followers
    // Per strand: its batch × LANES + its lane. The packets are counted on from the last batch.
    uint32_t *strand_lanes;

    // Working memory.
    wf *needs;             // what `rods` are to be
    bool leads_tiers;      // those take in what guides that are not simulated need
    bool needs_known;      // from a cut until its refresh
    uint32_t *old_offsets; // of `shown`
    uint32_t *work_items;  // batches and packets
    vec3 *posed;           // see mn_salon_pose
    bool *filled;          // per strand: whether `posed` has it
    mn_held_joint held;
    vec3 comb_lag; // the part of this stroke that is too short to have been combed yet

    // Each of these has a file of its own.
    struct mn_lock_painter *lock_paint;
    struct mn_accessories *accessories;
    struct mn_clippings *clippings;
};

static inline bool is_guide(const mane_salon *salon, uint32_t strand) {
    return salon->strand_lanes[strand] < salon->hair->guides.batch_count * LANES;
}

// The strands that a tool meets lie all over memory, so loops ask for them this many ahead.
enum { AHEAD = 24 };

static inline void prefetch_shape(const mane_salon *salon, uint32_t strand) {
    const uint32_t *at = salon->whole->offsets + strand;
    wide_prefetch(salon->whole->points + at[0], (at[1] - at[0] + 4) * sizeof(vec3), true);
}

// Only as much of it as it shows.
static inline void prefetch_reach(const mane_salon *salon, uint32_t strand) {
    wide_prefetch(salon->whole->points + salon->whole->offsets[strand],
                  ((size_t)salon->reaches[strand] + 6) * sizeof(vec3), true);
}

// `points` are indexed as those of `shown` are.
static inline void prefetch_shown(const mane_salon *salon, const vec3 *points, uint32_t strand) {
    const uint32_t *at = salon->shown->offsets + strand;
    wide_prefetch(points + at[0], (at[1] - at[0] + 4) * sizeof(vec3), true);
}

// How many segments a strand shows, the last perhaps in part.
static inline uint32_t segments_within(float reach) {
    return (uint32_t)reach + (reach > (float)(uint32_t)reach);
}

// Refuses a salon that is NULL or whose world is in the middle of a step.
mane_status mn_salon_check(const mane_salon *salon, mane_error *error);
// Checks the salon too, and poses its idle guides for the tool. `given` may be NULL, for all the
// hair.
mane_status mn_take_brush(mn_brush *brush, const mane_salon *salon, const mane_brush *given,
                          mane_error *error);
// The map from the hair's frame to the world, measured from `origin`.
affine mn_salon_map(const mane_salon *salon, mane_dvec3 origin);

// Fills `posed`, which `shown`'s offsets index, with where the points now are. With a brush, it may
// pass over strands that are nowhere near that. Returns a flag per strand, set on those it filled.
const bool *mn_salon_pose(mane_salon *salon, const mn_brush *near);

// Whether any point that it filled for a strand is in the brush.
bool mn_passes_through(const mane_salon *salon, const mn_brush *brush, uint32_t strand);

void mn_salon_refresh(mane_salon *salon);
// Has every batch take the hair's hold again.
void mn_salon_relink(mane_salon *salon);
// The salon's part of a saved state.
void mn_visit_salon(mane_salon *salon, struct visit *v);
// Fills `work_items` with the batches and packets that have a strand whose shape is marked as
// changed.
uint32_t mn_list_reshaped(mane_salon *salon);
// Those of a batch, with zeros past each strand's end.
void mn_groomed_edges(const mane_salon *salon, uint32_t batch, wv *edges);
// Has `leads_tiers` be as the hair's level of detail needs.
void mn_match_detail(mane_salon *salon);
// Fills `needs` from the reaches.
void mn_measure_needs(mane_salon *salon);

mn_styling mn_styling_of(const mane_salon *salon, uint32_t batch);
void mn_remember_style(mane_salon *salon, uint32_t batch);
// Remembers a batch's style and pose, and wakes it, ready to be moved.
mn_styling mn_begin_moving(mane_salon *salon, uint32_t batch);
// Sets these lanes as they are, but within the limit of their gel.
void mn_set_guides(mane_salon *salon, uint32_t batch, wm lanes);

// Each remembers what it is about to change.
void mn_set_reach(mane_salon *salon, uint32_t strand, float reach);
mane_rgba *mn_paint_to_change(mane_salon *salon, uint32_t strand);
// Lets the guides go as far as the reaches have been lowered.
void mn_release_guides(mane_salon *salon);

// ---- Making one, in steps that loading shares ----

mane_status mn_take_salon_def(mane_salon_def *def, const mane_salon_def *given, mane_error *error);

// Makes a salon whose hair is `hair_def`'s strands, taken as whole, at rest in their groomed shape.
// `hair_def` and `def` have been checked, and no more draping is done. The kinship is worked out
// from its likeness if it has one, and else is copied. Set what else is kept, mark it changed, and
// refresh.
mane_status mn_salon_build(mane_body *body, const mane_hair_def *hair_def,
                           const mane_salon_def *def, const float *reaches,
                           const mn_kinship *kinship, mane_salon **salon, mane_error *error);

// ---- Bands ----

// Draws each guide that passes within `gather` of a place, and can reach it, taut through it toward
// `direction`, and holds it there as the band with that number. Neither refreshes.
void mn_tie(mane_salon *salon, vec3 place, vec3 direction, float radius, float gather,
            uint32_t number);
void mn_untie(mane_salon *salon, uint32_t number);

// ---- What the other files do when the hair changes ----

// Each makes or releases its member of the salon. False if memory is out.
bool mn_lock_paint_create(mane_salon *salon);
void mn_lock_paint_release(mane_salon *salon);
bool mn_accessories_create(mane_salon *salon);
void mn_accessories_release(mane_salon *salon);
bool mn_clippings_create(mane_salon *salon);
void mn_clippings_release(mane_salon *salon);

// Moves what has fallen, as a part of the world's step.
void mn_step_clippings(mane_salon *salon, double seconds);

// A strand is about to grow to `reach`: takes the old paint off what that will show.
void mn_clear_new_paint(mane_salon *salon, uint32_t strand, float reach);

// `reaches` have been lowered by a cut, while `shown`, `shown_reaches` and `posed` are still as
// they were. The pieces between the two fall, and so do the accessories on them.
void mn_drop_clippings(mane_salon *salon);
void mn_drop_accessories(mane_salon *salon);

#endif
