// Simulated strands, eight to a batch and a strand to a lane.
//
// All is in the frame of the hair's body, and per inner step: a velocity is a distance a step, and
// a force is h² times the real one. Masses are lengths, since one hair has one mass per length.
#ifndef MN_BATCH_H
#define MN_BATCH_H

#include "base/wide_vector.h"

// What is fixed about a segment and the joint at its near end. A lane whose strand is shorter than
// its batch's longest goes on in segments of no length and no mass.
typedef struct mn_link {
    wq rest;      // the segment's orientation within its parent's
    wv hold;      // the force that keeps the style, before the root's turn
    wf length;    //
    wf mass;      // lumped at the far end
    wf stiffness; // 1 / the length of strand that the joint stands for
    wf chase;     // how much to turn, per distance that the near end fell short of the solve
} mn_link;

// What moves. The velocities are the far end's, against the world.
typedef struct mn_segment {
    wq orientation; // takes Z along the segment
    wq previous;    // the orientation a step ago
    wv velocity;
    wv acceleration;
    wf pressure; // with which it pressed on an obstacle in the last step

    wf allowance; // how deep in obstacles it may still lie
    wv jostling;  // the force per mass of other hair, when that was last felt
    wf shelter;   // and the share of the wind that it kept off
    wv shear;     // how far static friction has let it slip
    wf density;   // of the hair around it, as groomed
} mn_segment;

// At any size, `share` of the way through the last step. Orientations are blended, and not points,
// which would shorten the segments.
WIDE wq orientation_at(const mn_segment *segment, float share) {
    wq a = segment->previous, b = segment->orientation;
    return (wq){wv_lerp(a.v, b.v, wf_splat(share)), wf_lerp(a.w, b.w, wf_splat(share))};
}

typedef struct mn_batch {
    wv root;
    wq root_turn;  // of the skin under the root, from its rest
    wf root_depth; // inside the obstacles, when they were last surveyed
    wf emergence;  // how fast the allowance shrinks, m/s
    // What follows never changes, but in a salon.
    wf length; // of the whole strand
    wv groomed_root;
    uint32_t strand[LANES], guide[LANES]; // its place among the hair's strands, and its guides
    uint32_t first_joint[LANES]; // among those of all guides, in the order of their strands
    uint32_t lane_count;         // lanes beyond this repeat the last strand
    uint32_t first_segment;      // in the hair's links and segments
    uint32_t segment_count;      // that are simulated
    uint32_t segment_capacity;   // that there are
    uint32_t stepped;            // that have a pose; those that have grown since are yet to wake
    uint32_t tied_count;         // of segments, up to the last whose far end is tied in any lane
    uint32_t carried_count;      // of those, that are tied from the root on in every lane
    uint32_t tier;
} mn_batch;

// Where some hair was when its last step began, and how far it went.
typedef struct mn_activity {
    box bounds;
    float motion; // of its fastest joint, against the body
} mn_activity;

static inline mn_activity activity_union(mn_activity a, mn_activity b) {
    return (mn_activity){box_union(a.bounds, b.bounds), f_max(a.motion, b.motion)};
}

#endif
